//! The items of an array as numbers.

use npyz::half::f16;
use npyz::{DType, Deserialize, TypeChar, TypeRead};

/// Turns the bytes of whole items into numbers, at the end of a list.
pub(super) type Decode = Box<dyn Fn(&[u8], &mut Vec<f64>) + Send + Sync>;

/// The decoder for a type, if that is a real number or a truth value.
pub(super) fn decoder(dtype: &DType) -> Option<Decode> {
    let DType::Plain(kind) = dtype else { return None };
    match (kind.type_char(), kind.size_field()) {
        (TypeChar::Bool | TypeChar::Uint, 1) => Some(Box::new(|bytes, numbers| {
            numbers.extend(bytes.iter().map(|&byte| f64::from(byte)))
        })),
        (TypeChar::Uint, 2) => typed::<u16>(dtype, f64::from),
        (TypeChar::Uint, 4) => typed::<u32>(dtype, f64::from),
        (TypeChar::Uint, 8) => typed::<u64>(dtype, |number| number as f64),
        (TypeChar::Int, 1) => typed::<i8>(dtype, f64::from),
        (TypeChar::Int, 2) => typed::<i16>(dtype, f64::from),
        (TypeChar::Int, 4) => typed::<i32>(dtype, f64::from),
        (TypeChar::Int, 8) => typed::<i64>(dtype, |number| number as f64),
        (TypeChar::Float, 2) => typed::<f16>(dtype, f64::from),
        // Its shortest decimal is the label that a user would type for it.
        (TypeChar::Float, 4) => typed::<f32>(dtype, |number| match number.fract() {
            0.0 => number.into(),
            _ => number.to_string().parse().unwrap_or(f64::NAN),
        }),
        (TypeChar::Float, 8) => typed::<f64>(dtype, |number| number),
        _ => None,
    }
}

fn typed<T>(dtype: &DType, widen: impl Fn(T) -> f64 + Send + Sync + 'static) -> Option<Decode>
where
    T: Deserialize<TypeReader: Send + Sync + 'static>,
{
    let reader = T::reader(dtype).ok()?;
    Some(Box::new(move |bytes, numbers| {
        let read = |item: &[u8]| widen(reader.read_one(item).expect("the item is whole"));
        numbers.extend(bytes.chunks_exact(size_of::<T>()).map(read));
    }))
}
