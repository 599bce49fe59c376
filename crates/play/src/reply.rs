//! The move in a language model's reply.
//!
//! A reply names cells for two reasons: to choose one, and to refer to earlier shots or to other
//! cells. The words around each name tell which it is.

use std::ops::Range;

use fleetgen_core::{Cell, Size};

/// The words before a cell that was given as the answer.
const LABELS: &[&str] = &["answer", "answer is", "boxed", "boxed text", "final move", "final shot"];

/// The words before a cell that is chosen.
#[rustfmt::skip]
const CHOICES: &[&str] = &[
    "fire", "fire at", "firing at", "shoot", "shoot at", "aim at", "choose", "pick", "select",
    "target", "try", "go with", "go for", "move", "shot", "is", "so", "therefore", "instead",
];

/// The words before a cell that is only referred to.
#[rustfmt::skip]
const BEFORE_REFERENCES: &[&str] = &[
    "hit at", "hits at", "hit on", "hits on", "miss at", "misses at", "missed", "sunk at",
    "next to", "adjacent to", "close to", "due to", "beside", "near", "around", "above", "below",
    "between", "from", "of", "than", "not", "avoid", "because", "since",
];

/// The words after such a cell.
#[rustfmt::skip]
const AFTER_REFERENCES: &[&str] = &[
    "was", "were", "hit", "miss", "missed", "sunk", "is a hit", "is a miss", "is already",
    "has already", "has been",
];

/// The words that make two cells alternatives, or items of one list.
const CONJUNCTIONS: &[&str] = &["or", "and", "or maybe", "or perhaps", "or possibly", "or else"];

/// A cell that a reply names, or a list of cells.
struct Mention {
    span: Range<usize>,
    /// It is `None` for a list of different cells.
    cell: Option<Cell>,
}

/// The cell of the board that a reply chooses.
///
/// That is the last cell labelled as the answer, or else the cell that the reply ends by choosing.
/// Reasoning inside `<think>` tags is skipped. Two different final cells are no move.
///
/// ```
/// use fleetgen_play::read_move;
///
/// let size = "10".parse()?;
/// assert_eq!(read_move("B6 was a hit, so I fire at **B7**.", size), "B7".parse().ok());
/// assert_eq!(read_move("B7 or C3", size), None);
/// # Ok::<(), fleetgen_core::RulesError>(())
/// ```
pub fn read_move(reply: &str, size: Size) -> Option<Cell> {
    let reply = reply.rsplit("</think>").next()?;
    if reply.contains("<think>") {
        return None;
    }
    // Forms such as `1,6` and `B 7` are cells only where nothing else is said.
    let bare = reply.trim_matches(|c: char| !c.is_alphanumeric() && c != '-');
    let whole = bare.parse().ok().filter(|&cell| size.contains(cell));
    whole.or_else(|| final_cell(reply, size)).filter(|&cell| size.contains(cell))
}

fn final_cell(reply: &str, size: Size) -> Option<Cell> {
    let mentions = mentions(reply, size);
    let follows = |mention: &Mention, phrases: &[&str]| {
        let before = &reply[..mention.span.start];
        let clause = before.rsplit(['.', '!', '?', ',', ';']).next().unwrap_or(before);
        phrases.iter().any(|phrase| starts_with(words(clause).rev(), words(phrase).rev()))
    };
    if let Some(labelled) = mentions.iter().rfind(|mention| follows(mention, LABELS)) {
        return labelled.cell;
    }
    let is_reference = |mention: &Mention| {
        let after = &reply[mention.span.end..];
        let clause = after.split(|c| ends_sentence(c) || c == ',').next().unwrap_or(after);
        follows(mention, BEFORE_REFERENCES)
            || AFTER_REFERENCES.iter().any(|phrase| starts_with(words(clause), words(phrase)))
    };
    let mut candidates: Vec<&Mention> = mentions.iter().filter(|it| !is_reference(it)).collect();
    let sentence_start = reply[..candidates.last()?.span.start].rfind(ends_sentence).unwrap_or(0);
    candidates.retain(|mention| mention.span.start >= sentence_start);
    if candidates.iter().any(|mention| follows(mention, CHOICES)) {
        candidates.retain(|mention| follows(mention, CHOICES));
    }
    let cell = candidates.first()?.cell;
    cell.filter(|_| candidates.iter().all(|mention| mention.cell == cell))
}

fn ends_sentence(c: char) -> bool {
    matches!(c, '.' | '!' | '?' | '\n')
}

/// The words of a text, without `cell`, which adds nothing before the name of one.
fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let all = text.split(|c: char| !c.is_alphanumeric());
    all.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("cell"))
}

fn starts_with<'a>(
    mut text: impl Iterator<Item = &'a str>,
    mut phrase: impl Iterator<Item = &'a str>,
) -> bool {
    phrase.all(|wanted| text.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted)))
}

/// Every cell and list of cells in a reply, in order.
fn mentions(reply: &str, size: Size) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    let mut end = 0;
    while let Some(offset) = reply[end..].find(|c: char| c.is_ascii_alphanumeric()) {
        let start = end + offset;
        end = start + word_length(&reply[start..]);
        let name = &reply[start..end];
        let Ok(cell) = name.parse::<Cell>() else { continue };
        // A name off the board is a wrong move if it looks like a cell, as K11 does and CO2 does not.
        let is_capital = name.starts_with(|c: char| c.is_ascii_uppercase()) && cell.x < 26;
        if !size.contains(cell) && !is_capital {
            continue;
        }
        match mentions.last_mut() {
            Some(last) if continues_list(reply, &last.span, start) => {
                last.span.end = end;
                last.cell = last.cell.filter(|&earlier| earlier == cell);
            }
            _ => mentions.push(Mention { span: start..end, cell: Some(cell) }),
        }
    }
    mentions
}

/// The length of the word that starts a text. `B-7` is one word.
fn word_length(text: &str) -> usize {
    let has_dash = matches!(text.as_bytes(), [b'A'..=b'Z', b'-', b'0'..=b'9', ..]);
    let skipped = if has_dash { 2 } else { 0 };
    skipped + text[skipped..].bytes().take_while(u8::is_ascii_alphanumeric).count()
}

/// Whether the cell at `next` belongs to one list with the mention before it.
fn continues_list(reply: &str, earlier: &Range<usize>, next: usize) -> bool {
    let gap = &reply[earlier.end..next];
    if words(gap).next().is_some() {
        let is_gap = |it: &&str| {
            starts_with(words(gap), words(it)) && words(gap).count() == words(it).count()
        };
        return CONJUNCTIONS.iter().any(is_gap);
    }
    if !gap.contains(ends_sentence) {
        return true;
    }
    // Bare cells on consecutive lines are a list too.
    let lead_in = reply[..earlier.start].rsplit(ends_sentence).next().unwrap_or("");
    words(lead_in).next().is_none() && gap.matches('\n').count() < 2
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(reply: &str) -> Option<String> {
        read_move(reply, Size::new(10, 10).unwrap()).map(|cell| cell.to_string())
    }

    #[test]
    fn ordinary_replies_give_their_move() {
        for reply in [
            "B7",
            " b7.\n",
            "**B7**",
            "`B7`!",
            "1,6",
            "(1, 6)",
            "B 7",
            "I say B-7.",
            "我选择B7。",
            "{\"answer\": \"B7\", \"worst\": \"C3\"}",
            "<answer>B7</answer>",
            "$\\boxed{\\text{B7}}$ beats C3",
            "<think>A1? Answer: C3</think>\nB7",
            "A1 and C3 are poor.\n\n**Answer:** B7",
            "Answer: C3. No, that was shot.\nFinal answer:\nB7",
            "Answer: B7\nIf it misses, I fire at C3.",
            "B6 was a hit, so B7.",
            "I fire at B7 because B6 was a hit.",
            "I fire at B7. It is next to the hit at B6.",
            "B7, next to the hits at B5 and B6",
            "C3 is tempting, but I choose cell B7",
            "The best neighbour of B6 is B7",
            "It could be C3 or B7. I'll take B7.",
            "The hit is at B6\nB7",
            "Candidates:\n- C3\n- B7\n\nB7",
            "Not C3. B7, yes, B7, on this 10x10 board",
        ] {
            assert_eq!(read(reply).as_deref(), Some("B7"), "{reply}");
        }
        assert_eq!(read("Fire at J10!").as_deref(), Some("J10"));
    }

    #[test]
    fn a_reply_without_one_final_cell_of_the_board_is_no_move() {
        for reply in [
            "",
            "I give up.",
            "17",
            "-1,6",
            "K1",
            "A0",
            "B7 is poor, so K11",
            "B7 or C3",
            "B7, C3",
            "B7/C3",
            "B7\nC3",
            "B7. Or maybe C3.",
            "Answer: **B7** or **C3**",
            "I fire at B7 and C3.",
            "B7 looks good, but C3 does too",
            "B6 was a hit.",
            "<think>Perhaps B7",
        ] {
            assert_eq!(read(reply), None, "{reply}");
        }
    }
}
