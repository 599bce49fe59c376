//! A line as an edit of an earlier line, its *source*.
//!
//! Both have the same separators, so the line is a copy of its source with some names left out and
//! some put in. Each of those ends a match, and changes the distance of the next by its length.

use super::{LineLayout, Mark, OPEN, SEPARATOR};
use crate::deflate::{MIN_MATCH, Script};

/// An occurrence of a ship's name in the text.
#[derive(Clone, Copy, Default)]
struct Occurrence {
    offset: usize,
    /// It is false only in the first cell of a line.
    follows_separator: bool,
}

impl Occurrence {
    #[inline(always)]
    fn of(mark: Mark, line_start: usize) -> Self {
        Self { offset: line_start + usize::from(mark.offset), follows_separator: mark.cell > 0 }
    }
}

#[derive(Clone)]
pub(super) struct Editor {
    pub script: Script,
    names: Vec<Vec<u8>>,
    line_bytes: usize,
    text_bytes: usize,
    /// For each ship, where its name can be copied from.
    occurrences: Vec<Occurrence>,
}

impl Editor {
    pub fn new(layout: &LineLayout) -> Self {
        Self {
            script: Script::default(),
            names: layout.names.clone(),
            line_bytes: layout.line_bytes,
            text_bytes: 0,
            occurrences: vec![Occurrence::default(); layout.names.len()],
        }
    }

    /// Begins a text of some length.
    pub fn start(&mut self, text_bytes: usize) {
        self.text_bytes = text_bytes;
    }

    /// The offset of a line's first cell.
    #[inline(always)]
    fn start_of(&self, line: usize) -> usize {
        line * self.line_bytes + OPEN.len()
    }

    /// Copies the rest of a line, with its break. The last line has only part of one.
    #[inline(always)]
    fn end_line(&mut self, line: usize, distance: usize) {
        self.script.copy_to(self.start_of(line + 1).min(self.text_bytes), distance);
    }

    /// As [`Editor::edit`], where both lists are the marks of the one ship that has moved.
    #[inline(always)]
    pub fn move_ship(&mut self, line: usize, lines_up: usize, source: &[Mark], marks: &[Mark]) {
        let old_first = source[0];
        let old_last = source[source.len() - 1];
        let last = marks[marks.len() - 1];
        // In a slide, the ship moves by one cell, and no other ship's mark lies among its own.
        let has_slid = |old: Mark, new: Mark| {
            (new.cell == old.cell + 1) & (new.offset == old.offset + SEPARATOR.len() as u16)
        };
        let name_bytes = self.names[usize::from(last.ship)].len();
        let own_bytes = usize::from(old_last.cell - old_first.cell) * SEPARATOR.len()
            + (source.len() - 1) * name_bytes;
        let is_alone = usize::from(old_last.offset - old_first.offset) == own_bytes;
        let has_separator = old_first.cell > 0;
        if !(has_slid(old_first, marks[0]) & has_slid(old_last, last) & is_alone & has_separator) {
            return self.edit(line, lines_up, source, marks);
        }
        let start = self.start_of(line);
        let distance = lines_up * self.line_bytes;
        let ship_end = start + usize::from(last.offset) + name_bytes;
        self.script.copy_to(start + usize::from(old_first.offset), distance);
        self.script.copy_to(ship_end, distance + SEPARATOR.len());
        self.end_line(line, distance);
    }

    /// Describes a line, given its marks and those of its source in reading order. Ships that are
    /// in the same placement in both may be left out of the lists.
    #[inline(always)]
    pub fn edit(&mut self, line: usize, lines_up: usize, mut source: &[Mark], marks: &[Mark]) {
        let start = self.start_of(line);
        let source_start = self.start_of(line - lines_up);
        let mut distance = lines_up * self.line_bytes;
        for &old in source {
            self.occurrences[usize::from(old.ship)] = Occurrence::of(old, source_start);
        }
        for &new in marks {
            let mut is_kept = false;
            while let [old, later @ ..] = source
                && old.cell <= new.cell
            {
                source = later;
                is_kept = old.cell == new.cell && old.ship == new.ship;
                if !is_kept {
                    distance = self.leave_out(*old, source_start, distance);
                }
            }
            if !is_kept {
                distance = self.put_in(new, start, distance);
            }
        }
        for &old in source {
            distance = self.leave_out(old, source_start, distance);
        }
        self.end_line(line, distance);
    }

    /// Copies up to a name in the source, and returns the distance of the text after that name.
    #[inline(always)]
    fn leave_out(&mut self, old: Mark, source_start: usize, distance: usize) -> usize {
        self.script.copy_to(source_start + usize::from(old.offset) + distance, distance);
        distance - self.names[usize::from(old.ship)].len()
    }

    /// Copies up to a mark and adds its name, and returns the distance of the text after it.
    #[inline(always)]
    fn put_in(&mut self, new: Mark, start: usize, distance: usize) -> usize {
        let name = &self.names[usize::from(new.ship)];
        let here = Occurrence::of(new, start);
        let there = std::mem::replace(&mut self.occurrences[usize::from(new.ship)], here);
        // A lone separator goes into the match of the name, which saves a match.
        let takes_separator = (self.script.end() + SEPARATOR.len() == here.offset)
            & here.follows_separator
            & there.follows_separator;
        if !takes_separator {
            self.script.copy_to(here.offset, distance);
        }
        if takes_separator || name.len() >= MIN_MATCH {
            self.script.copy_to(here.offset + name.len(), here.offset - there.offset);
        } else {
            name.iter().for_each(|&byte| self.script.push_literal(byte));
        }
        distance + name.len()
    }
}
