//! The least and greatest value of a column in each row group, by which queries skip row groups.

use fleetgen_core::cpu;
use parquet::data_type::ByteArray;
use parquet::file::statistics::{Statistics, ValueStatistics};

use crate::container::PageSummary;
use crate::form::{Column, ValueType};

impl PageSummary {
    /// Summarises values as `Values::bytes` holds them. `levels` also counts nulls and empty lists.
    pub(super) fn of_values(column: &Column, bytes: &[u8], levels: usize) -> Self {
        if column.range.is_some() {
            return Self::of_bytes(bytes, levels);
        }
        // No column has negative floats, and the others sort as their bits do.
        let number = |value: &[u8]| value.iter().rev().fold(0, |sum, &it| sum << 8 | u64::from(it));
        let key = |number: u64| number.to_be_bytes().to_vec();
        let (present, bounds) = match column.value_type {
            ValueType::Text => {
                let bounds = texts(bytes).min().zip(texts(bytes).max());
                (texts(bytes).count(), bounds.map(|both| <[_; 2]>::from(both).map(Vec::from)))
            }
            ValueType::U64 => {
                let numbers = bytes.chunks_exact(8).map(number);
                (numbers.len(), bounds_of(numbers).map(|both| both.map(key)))
            }
            ValueType::U8 | ValueType::U16 | ValueType::F32 => {
                let numbers = bytes.as_chunks().0.iter().map(|&value| u32::from_le_bytes(value));
                (numbers.len(), bounds_of(numbers).map(|both| both.map(|it| key(it.into()))))
            }
        };
        Self { levels: levels as u64, nulls: (levels - present) as u64, bounds }
    }

    fn of_bytes(bytes: &[u8], levels: usize) -> Self {
        let bounds = bounds_of(bytes.iter().copied());
        Self { nulls: (levels - bytes.len()) as u64, ..Self::of_bounds(bounds, levels) }
    }

    /// The summary of some bytes with no nulls, from the least and the greatest of them.
    pub(super) fn of_bounds(bounds: Option<[u8; 2]>, count: usize) -> Self {
        let bounds = bounds.map(|both| both.map(|byte| vec![byte]));
        Self { levels: count as u64, nulls: 0, bounds }
    }

    /// Extends the summary to another page of its column.
    pub(super) fn add(&mut self, page: Self) {
        self.levels += page.levels;
        self.nulls += page.nulls;
        self.bounds = match (self.bounds.take(), page.bounds) {
            (Some([least, greatest]), Some([low, high])) => {
                Some([least.min(low), greatest.max(high)])
            }
            (ours, theirs) => ours.or(theirs),
        };
    }

    pub(super) fn into_statistics(self, value_type: ValueType) -> Statistics {
        let nulls = Some(self.nulls);
        let keys = self.bounds.map_or([None, None], |both| both.map(Some));
        let number = |key: &Vec<u8>| key.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
        let numbers = keys.each_ref().map(|key| key.as_ref().map(number));
        match value_type {
            ValueType::U8 | ValueType::U16 => {
                let [least, greatest] = numbers.map(|number| Some(number? as i32));
                Statistics::int32(least, greatest, None, nulls, false)
            }
            ValueType::U64 => {
                let [least, greatest] = numbers.map(|number| Some(number? as i64));
                Statistics::int64(least, greatest, None, nulls, false)
            }
            ValueType::F32 => {
                let [least, greatest] = numbers.map(|bits| Some(f32::from_bits(bits? as u32)));
                let floats = ValueStatistics::new(least, greatest, None, nulls, false);
                Statistics::Float(floats.with_nan_count(Some(0)))
            }
            ValueType::Text => {
                let [least, greatest] = keys.map(|key| key.map(ByteArray::from));
                Statistics::byte_array(least, greatest, None, nulls, false)
            }
        }
    }
}

/// The least and the greatest of some numbers.
pub(super) fn bounds_of<T: Copy + Ord>(numbers: impl Iterator<Item = T> + Clone) -> Option<[T; 2]> {
    let first = numbers.clone().next()?;
    // The compiler makes vector loops of two passes, and a scalar loop of one pass that finds both.
    Some(cpu::tuned(
        #[inline(always)]
        || [numbers.clone().fold(first, T::min), numbers.fold(first, T::max)],
    ))
}

/// The strings of a plain page, each of which follows its length.
fn texts(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = u32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?);
        bytes.split_off(..length as usize)
    })
}
