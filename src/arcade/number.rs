//! Reading a number as people type it.

use std::ops::RangeInclusive;

use super::{
    refusal::Refusal,
    text::{grouped, quoted},
};

/// Reads a whole number within `range`, also written `10,000` or `10_000`. The refusal names the
/// cause and the limits.
pub fn parse_number(text: &str, range: RangeInclusive<u64>) -> Result<u64, Refusal> {
    let text = text.trim();
    let refuse = |code, cause: &str| {
        let (low, high) = (grouped(*range.start()), grouped(*range.end()));
        let subject = if text.is_empty() { "An empty answer".to_owned() } else { quoted(text) };
        Refusal::new(code, format!("{subject} {cause}; give a whole number from {low} to {high}."))
    };
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let digits = unsigned.replace([',', '_'], "");
    // "1,5" is a fraction in much of the world, so commas must stand between thousands.
    let commas_fit = unsigned.split(',').skip(1).all(|group| group.len() == 3);
    let starts_with_digit = unsigned.starts_with(|first: char| first.is_ascii_digit());
    if !(starts_with_digit && commas_fit && digits.bytes().all(|byte| byte.is_ascii_digit())) {
        return Err(refuse("bad_number", "is not a whole number"));
    }
    match digits.parse::<u64>() {
        _ if text.starts_with('-') => Err(refuse("out_of_range", "is negative")),
        Ok(number) if range.contains(&number) => Ok(number),
        Ok(number) if number < *range.start() => Err(refuse("out_of_range", "is too small")),
        // This includes digits that do not fit in a `u64`.
        _ => Err(refuse("out_of_range", "is too large")),
    }
}
