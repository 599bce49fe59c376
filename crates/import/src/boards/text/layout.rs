//! Tells from the first lines of a text which of its rows and columns are cells.

use std::collections::BTreeMap;

use fleetgen_core::Size;

use super::columns::GridColumns;
use super::words::{has_word, is_heading, reads_as_title};
use crate::boards::grid::{is_blank, is_named_water, plain_spelling};
use crate::boards::rows::CellColumns;
use crate::table::{Header, Preview, Row, Separator};
use crate::{Clues, Likeness, RecordError};

/// The number of ships that tells a heading from a row of a board, if the fleet is not known.
const USUAL_SHIPS: usize = 5;

/// How a text with a field for each cell is laid out.
#[derive(Clone, Debug)]
pub(super) struct GridLayout {
    pub separator: Separator,
    /// The number of fields in each row.
    pub fields: usize,
    pub cells: CellColumns,
    /// The number of rows in a board, or `None` if each row is a whole board.
    pub height: Option<usize>,
    /// The number of lines of titles and headings before the first board.
    pub preamble: u64,
    /// The row of headings as it is written. Joined files repeat it.
    pub heading: Option<String>,
    /// The title of each column, or none if there is no heading.
    pub header: Header,
    /// True if an empty field is water, so that a row of them is part of a board.
    pub has_blank_water: bool,
    /// True if spaces are water, and have been trimmed from the ends of the lines.
    pub is_trimmed: bool,
    pub fit: Likeness,
}

impl GridLayout {
    /// The first layout that gives the expected size, or else the one of the likeliest separator.
    pub fn find(head: &str, previews: Vec<Preview>, clues: &Clues) -> Result<Self, RecordError> {
        // Any text can be taken for signs, so they come last.
        let signs = [Separator::Signs, Separator::SignsAndSpaces];
        let mut likeliest = None;
        for preview in
            previews.into_iter().chain(signs.into_iter().map(|each| Preview::new(head, each)))
        {
            match Head::new(preview, clues).and_then(|head| head.layout()) {
                Some(layout) if layout.fit == Likeness::Expected => return Ok(layout),
                layout => likeliest = likeliest.or(layout),
            }
        }
        let cause = "it is not JSON, coords, a table of ships or cells, or rows of one length that \
                     make a grid";
        likeliest.ok_or_else(|| RecordError::Syntax(cause.into()))
    }

    /// The titles of the columns that are not cells.
    pub fn other_titles(&self) -> Vec<String> {
        let titles = self.header.titles().iter().enumerate();
        let others = titles
            .filter(|(column, title)| !title.is_empty() && !self.cells.columns.contains(column));
        others.map(|(_, title)| title.clone()).collect()
    }
}

/// The first lines of a text, split by one separator.
struct Head<'a> {
    rows: Vec<Row>,
    separator: Separator,
    clues: &'a Clues,
    /// The number of fields in the rows of the boards.
    fields: usize,
}

impl<'a> Head<'a> {
    /// `None` unless the separator gives most rows, titles aside, one length.
    fn new(preview: Preview, clues: &'a Clues) -> Option<Self> {
        let Preview { separator, width, .. } = preview;
        let mut rows_by_length = BTreeMap::<usize, usize>::new();
        for row in preview.filled_rows() {
            if !reads_as_title(row, separator) || (!separator.is_signs() && row.len() == width) {
                *rows_by_length.entry(row.len()).or_default() += 1;
            }
        }
        let (&commonest, &count) = rows_by_length.iter().max_by_key(|&(_, count)| count)?;
        let mut lines = preview.rows.iter().map(Row::text);
        let fields = if separator == Separator::SignsAndSpaces {
            lines.clone().find(|line| line.contains(' '))?;
            let longest = *rows_by_length.last_key_value()?.0;
            let size = clues.size_or(None);
            let is_trimmed = rows_by_length.len() > 1 || !lines.any(|line| line.ends_with(' '));
            let padded = [size.width(), size.area()].into_iter().find(|&full| longest <= full);
            padded.filter(|_| is_trimmed || clues.size.is_some()).unwrap_or(longest)
        } else {
            let is_split = commonest > 1 || separator == Separator::Signs;
            let is_most = 2 * count >= rows_by_length.values().sum();
            Some(commonest).filter(|_| is_split && is_most)?
        };
        Some(Self { rows: preview.rows, separator, clues, fields })
    }

    fn is_heading(&self, row: &Row) -> bool {
        let ships = self.clues.fleet.as_ref().map_or(USUAL_SHIPS, |fleet| fleet.ships().len());
        let is_title = self.separator.is_signs() && reads_as_title(row, self.separator);
        row.len() + 1 >= self.fields && is_heading(row, ships) && !is_title
    }

    /// A title that a spreadsheet has padded with empty fields is one text that never comes again,
    /// unlike the name of a ship.
    fn is_title(&self, row: &Row) -> bool {
        let is_alone = || {
            let text = row.filled().next().unwrap_or_default();
            let is_ship =
                self.clues.fleet.iter().flat_map(|fleet| fleet.labels()).any(|l| l == text);
            let times =
                self.rows.iter().flat_map(Row::filled).filter(|&field| field == text).count();
            row.filled().count() == 1 && times == 1 && !is_ship
        };
        // So many fields are a damaged heading, which may have given the order of the cells.
        let is_long = 2 * row.filled().count() >= self.fields.max(Size::MAX_SIDE);
        let is_no_row = || (row.len() != self.fields && !is_long) || is_alone();
        reads_as_title(row, self.separator) && (self.separator.is_signs() || is_no_row())
    }

    /// The layout with a field for each cell. Some columns may be something else, such as the
    /// number of the row.
    fn layout(&self) -> Option<GridLayout> {
        let Self { separator, fields, .. } = *self;
        let is_text = |row: &Row| !row.is_blank() && (self.is_title(row) || self.is_heading(row));
        let leading = self.rows.iter().take_while(|row| row.is_blank() || is_text(row)).count();
        let last_text = self.rows[..leading].iter().rposition(is_text);
        let (preamble, body) = self.rows.split_at(last_text.map_or(0, |last| last + 1));
        let is_padded = separator == Separator::SignsAndSpaces;
        let is_data =
            |row: &&Row| (is_padded || row.len() == fields) && !row.is_blank() && !is_text(row);
        let data: Vec<&Row> = body.iter().filter(is_data).collect();
        data.first()?;
        let heading = preamble.iter().rfind(|row| self.is_heading(row));
        // With white space between fields, the first column may have no title.
        let titles =
            heading.into_iter().flat_map(|row| (row.len()..fields).map(|_| "").chain(row.fields()));
        let header = Header::new(titles.take(fields));
        let mut choices = Vec::new();
        if !is_padded {
            let titles = header.titles();
            let titled = CellColumns::find(titles, self.clues.hints.field.as_deref(), self.clues);
            choices.extend(titled.ok().flatten().map(|cells| cells.columns));
            choices.extend(GridColumns { data: &data, titles, fields }.choices());
        }
        choices.push(Vec::from_iter(0..fields));
        let layout = |columns: Vec<usize>| {
            let has_blank = |row: &&Row| columns.iter().any(|&column| row.field(column).is_empty());
            let has_blank_water = is_padded || data.iter().any(has_blank);
            let is_trimmed = data.iter().any(|row| row.len() < fields);
            let is_row = |row: &Row| match row.is_blank() {
                true => has_blank_water && (row.len() == fields || is_trimmed),
                false => !is_text(row),
            };
            let blocks = body.split(|row| !is_row(row)).map(<[_]>::len).filter(|&rows| rows > 0);
            let (height, fit) = self.height(columns.len(), &Vec::from_iter(blocks))?;
            Some(GridLayout {
                separator,
                fields,
                cells: CellColumns { width: height.map(|_| columns.len()), columns },
                height,
                preamble: preamble.last().map_or(0, Row::last_line),
                heading: heading.map(|row| row.text().into()),
                header: header.clone(),
                has_blank_water,
                is_trimmed,
                fit,
            })
        };
        let layouts: Vec<GridLayout> =
            choices.into_iter().filter(|columns| !columns.is_empty()).filter_map(layout).collect();
        layouts.iter().find(|layout| layout.fit == Likeness::Expected).or(layouts.first()).cloned()
    }

    /// True if the spaces that seem to separate fields may instead be water between ships.
    fn may_have_spaces_as_water(&self) -> bool {
        let is_label_of_a_grid = |field: &str| {
            let is_water = is_blank(field) || is_named_water(field, &self.clues.hints);
            is_water || plain_spelling(field) == "0" || has_word(field)
        };
        let gaps = self.rows.iter().flat_map(|row| row.text().trim().split(|sign| sign != ' '));
        let gaps = gaps.map(str::len).filter(|&spaces| spaces > 0);
        let is_uneven = gaps.clone().max() > gaps.min().map(|narrowest| narrowest + 1);
        self.separator == Separator::Spaces
            && is_uneven
            && !self.rows.iter().flat_map(Row::filled).any(is_label_of_a_grid)
    }

    /// The height of a board that has `width` cells in a row, or `None` inside if each row is a
    /// whole board. `blocks` are the numbers of rows that stand together between other lines.
    fn height(&self, width: usize, blocks: &[usize]) -> Option<(Option<usize>, Likeness)> {
        let clues = self.clues;
        let fit = |is_expected| if is_expected { Likeness::Expected } else { Likeness::Shaped };
        // The last block may be cut short by the end of the head.
        let whole = &blocks[..blocks.len().saturating_sub(1).max(1).min(blocks.len())];
        let even = whole.first().copied().filter(|&first| whole.iter().all(|&rows| rows == first));
        let rows: usize = blocks.iter().sum();
        let height = match clues.size {
            Some(size) if size.width() == width => size.height(),
            Some(size) if size.area() == width && !self.may_have_spaces_as_water() => {
                return Some((None, Likeness::Expected));
            }
            _ if clues.has_board_in_each_row(even.unwrap_or(rows) as u64, width)
                && (width > Size::MAX_SIDE || clues.expects_area(width)) =>
            {
                return Some((None, fit(clues.expects_area(width))));
            }
            _ if rows == width || (blocks.len() == 1 && rows.is_multiple_of(width)) => width,
            _ => even.filter(|height| (2..=Size::MAX_SIDE).contains(height)).unwrap_or(width),
        };
        let is_expected = clues.expects_size(width, height) && !self.may_have_spaces_as_water();
        let may_be_prose = self.separator.is_signs() || self.separator == Separator::Spaces;
        (is_expected || !may_be_prose || rows >= height.max(2))
            .then_some((Some(height), fit(is_expected)))
    }
}
