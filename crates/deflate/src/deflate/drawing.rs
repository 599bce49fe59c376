//! Tokens as pictures, with which the tests check the worked examples in the module comments.

use super::Token;
use super::tokens::Unpacked;

/// Each line of a text, above a drawing of its tokens and the distances of its matches.
///
/// A literal is drawn as `.` and a match as `<--->`. Each distance stands under its match's start.
pub fn draw(text: &[u8], tokens: &[Token]) -> String {
    let mut spans = String::new();
    let mut distances = String::new();
    for &token in tokens {
        match Unpacked::from(token) {
            Unpacked::Literal(_) => spans.push('.'),
            Unpacked::Match { length, distance } => {
                distances = format!("{distances:<start$}{distance}", start = spans.len());
                spans += &format!("<{}>", "-".repeat(length - 2));
            }
        }
    }
    assert!(inflate(tokens) == text, "the tokens stand for another text");
    let distances = format!("{distances:<end$}", end = text.len());

    let mut drawing = String::new();
    let mut start = 0;
    for line in str::from_utf8(text).unwrap().split_inclusive('\n') {
        let columns = start..start + line.len();
        start = columns.end;
        for row in [&line.replace('\n', "$"), &spans[columns.clone()], &distances[columns]] {
            if !row.trim().is_empty() {
                drawing += row.trim_end();
                drawing += "\n";
            }
        }
        drawing += "\n";
    }
    drawing
}

fn inflate(tokens: &[Token]) -> Vec<u8> {
    let mut text = Vec::new();
    for &token in tokens {
        match Unpacked::from(token) {
            Unpacked::Literal(byte) => text.push(byte),
            Unpacked::Match { length, distance } => {
                for _ in 0..length {
                    text.push(text[text.len() - distance]);
                }
            }
        }
    }
    text
}

/// Checks that a source file's module comment has a `text` block that is exactly `figure`.
#[track_caller]
pub fn assert_shows(source: &str, figure: &str) {
    let mut comment = String::new();
    for line in format!("```text\n{}\n```", figure.trim_end()).lines() {
        comment += format!("//! {line}").trim_end();
        comment += "\n";
    }
    assert!(source.replace('\r', "").contains(&comment), "the example should show:\n{comment}");
}
