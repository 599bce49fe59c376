//! Numbers and users' text, for people to read.

/// A number with commas between its thousands.
///
/// ```
/// assert_eq!(fleetgen_core::text::grouped(30_093_975_536u64), "30,093,975,536");
/// ```
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A size in decimal units.
///
/// ```
/// use fleetgen_core::text::human_bytes;
///
/// assert_eq!(human_bytes(999), "999 B");
/// assert_eq!(human_bytes(542_000_000), "542.0 MB");
/// assert_eq!(human_bytes(16_260_000_000_000), "16.26 TB");
/// ```
pub fn human_bytes(bytes: u64) -> String {
    let mut size = bytes as f64;
    let mut text = format!("{bytes} B");
    for unit in ["kB", "MB", "GB", "TB", "PB", "EB"] {
        if size < 999.5 {
            break;
        }
        size /= 1000.0;
        let decimals = if size < 99.95 { 2 } else { 1 };
        text = format!("{size:.decimals$} {unit}");
    }
    text
}

/// Whether a character is invisible, or controls how other text is displayed.
///
/// The joiners, variation selectors and tags are not among these, since ordinary words and emoji
/// need them.
pub fn is_hidden(c: char) -> bool {
    let reorders = matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}'
    );
    let breaks_the_line = matches!(c, '\u{2028}' | '\u{2029}');
    let is_invisible =
        matches!(c, '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}');
    c.is_control() || reorders || breaks_the_line || is_invisible
}

/// A text on one line, with an escape in place of each character that [`is_hidden`].
///
/// ```
/// assert_eq!(fleetgen_core::text::inert("Æ\u{202e}gir\n"), r"Æ\u{202e}gir\n");
/// ```
pub fn inert(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Compact JSON with the same meaning, and with no character that [`is_hidden`]. Writers of JSON
/// escape only the first 32 of those.
///
/// ```
/// assert_eq!(fleetgen_core::text::inert_json("[\"a\u{202e}\"]"), r#"["a\u202e"]"#);
/// ```
pub fn inert_json(json: &str) -> String {
    let mut shown = String::with_capacity(json.len());
    for c in json.chars() {
        if is_hidden(c) {
            shown.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            shown.push(c);
        }
    }
    shown
}
