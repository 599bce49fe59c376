//! Settings whose value is one of a few words.

use strum::{EnumMessage, VariantArray};

use crate::error::SpecError;

/// The choice that a word stands for, in any of its spellings and in any letter case.
pub(crate) fn choose<T>(what: &'static str, text: &str) -> Result<T, SpecError>
where
    T: Copy + VariantArray + EnumMessage + Into<&'static str>,
{
    let word = text.trim().trim_start_matches('.').to_ascii_lowercase();
    let found = T::VARIANTS.iter().find(|choice| choice.get_serializations().contains(&&*word));
    found.copied().ok_or_else(|| {
        let names: Vec<&str> = T::VARIANTS.iter().map(|&choice| choice.into()).collect();
        SpecError::Choice { what, given: text.into(), choices: names.join(", ") }
    })
}
