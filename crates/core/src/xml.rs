//! Users' text inside the pictures that other crates draw.

/// Text as the content of an XML element, without the characters that XML cannot hold.
pub fn escaped(text: &str) -> String {
    let legal = text.chars().filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'));
    legal.collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
