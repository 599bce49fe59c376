//! Columns whose titles name cells, such as `cell_7`, `B7` or `x1_y6`.

use std::collections::BTreeMap;

use fleetgen_core::Cell;

use crate::table::excerpt;
use crate::{Clues, Pairs, RecordError};

/// Columns that each hold one cell of a board, or one cell of a row of a board.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::boards) struct CellColumns {
    /// The columns in reading order.
    pub columns: Vec<usize>,
    /// The width of the board, if the titles give both coordinates.
    pub width: Option<usize>,
}

/// How the titles of one series give their cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Style {
    /// One number or one letter, as in `cell_7` or `B`.
    Sequence,
    /// Both coordinates, as in `B7` or `x1_y6`.
    Coordinates,
    /// Two numbers whose order is not stated, as in `cell_1_6`.
    BarePair,
}

/// One way to read a title. Titles with the same style and stem form a series.
struct TitleReading {
    style: Style,
    stem: String,
    /// The row and the column. A sequence has one row, and a bare pair is in the order written.
    cell: [u64; 2],
}

fn readings(title: &str) -> impl Iterator<Item = TitleReading> {
    let is_digit = |sign: char| sign.is_ascii_digit();
    let title = title.to_lowercase();
    let numbers = title.split(|sign| !is_digit(sign)).filter_map(|digits| digits.parse().ok());
    let numbers: Vec<u64> = numbers.collect();
    let stem = title.replace(is_digit, "");
    let mut words =
        title.rsplit(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty());
    let is_column = |word: &str| {
        word == "c" || word.ends_with('x') || word.ends_with("col") || word.ends_with("column")
    };
    let is_row = |word: &str| word == "r" || word.ends_with('y') || word.ends_with("row");
    let reading = |style, cell| Some(TitleReading { style, stem: stem.clone(), cell });
    let by_numbers = match (&numbers[..], words.next(), words.next()) {
        ([], ..) if title.len() == 1 && stem.starts_with(char::is_alphabetic) => {
            let cell = [0, title.as_bytes()[0].into()];
            Some(TitleReading { style: Style::Sequence, stem: "A".into(), cell })
        }
        (&[number], ..) => reading(Style::Sequence, [0, number]),
        (&[x, y], Some(second), Some(first)) if is_column(first) && is_row(second) => {
            reading(Style::Coordinates, [y, x])
        }
        (&[y, x], Some(second), Some(first)) if is_row(first) && is_column(second) => {
            reading(Style::Coordinates, [y, x])
        }
        (&[first, second], ..) => reading(Style::BarePair, [first, second]),
        _ => None,
    };
    let name = title.rsplit(|sign: char| !sign.is_alphanumeric()).next().unwrap_or_default();
    let by_name =
        name.parse::<Cell>().ok().filter(|_| numbers.len() == 1).map(|cell| TitleReading {
            style: Style::Coordinates,
            stem: title[..title.len() - name.len()].into(),
            cell: [cell.y.into(), cell.x.into()],
        });
    by_numbers.into_iter().chain(by_name)
}

/// The number of different values on one axis of a series.
fn extent(series: &BTreeMap<[u64; 2], usize>, axis: usize) -> usize {
    series.keys().map(|cell| cell[axis]).collect::<std::collections::BTreeSet<_>>().len()
}

impl CellColumns {
    /// The longest series among some titles, or among those that start with `prefix`. It fails if
    /// two series are equally long, or if the order of bare pairs is in doubt.
    pub fn find(
        titles: &[String],
        prefix: Option<&str>,
        clues: &Clues,
    ) -> Result<Option<Self>, RecordError> {
        let mut all = BTreeMap::<(Style, String), BTreeMap<[u64; 2], usize>>::new();
        let is_wanted =
            |(_, title): &(usize, &String)| title.starts_with(prefix.unwrap_or_default());
        for (column, title) in titles.iter().enumerate().filter(is_wanted) {
            for TitleReading { style, stem, cell } in readings(title) {
                all.entry((style, stem)).or_default().insert(cell, column);
            }
        }
        // Two coordinates must cover most of a rectangle that starts at the edge of the board.
        all.retain(|(style, _), series| {
            let sides = [extent(series, 0), extent(series, 1)];
            let starts_at_edge =
                series.keys().next().is_some_and(|first| first[0].max(first[1]) <= 2);
            let is_board =
                starts_at_edge && !sides.contains(&1) && 3 * sides[0] * sides[1] < 4 * series.len();
            series.len() > 2 && (*style == Style::Sequence || is_board)
        });
        let longest = all.values().map(BTreeMap::len).max().unwrap_or(0);
        let mut best = all.iter().filter(|(_, series)| series.len() == longest);
        let Some(((style, _), series)) = best.next() else { return Ok(None) };
        let mut columns: Vec<usize> = series.values().copied().collect();
        if let Some((_, other)) = best.next().filter(|_| clues.expects_area(longest)) {
            let other_column = other.values().next().copied().unwrap_or_default();
            return Err(RecordError::two_fields(&titles[columns[0]], &titles[other_column]));
        }
        let sides = [extent(series, 0), extent(series, 1)];
        if sides[0] * sides[1] != longest {
            let cause =
                format!("the titles like {:?} leave out some cells", excerpt(&titles[columns[0]]));
            return Err(RecordError::Syntax(cause));
        }
        let mut width = (*style != Style::Sequence).then_some(sides[1]);
        if *style == Style::BarePair && pair_order(sides, clues)? == Pairs::XY {
            columns = (0..longest)
                .map(|index| columns[index % sides[0] * sides[1] + index / sides[0]])
                .collect();
            width = Some(sides[0]);
        }
        Ok(Some(Self { columns, width }))
    }
}

/// The order of bare pairs in titles, given how many values their first and second numbers take.
fn pair_order([first, second]: [usize; 2], clues: &Clues) -> Result<Pairs, RecordError> {
    let by_size = clues.size.filter(|_| first != second).map(|size| match size.width() == first {
        true => Pairs::XY,
        false => Pairs::RowColumn,
    });
    let either = clues.hints.only_legality.then_some(Pairs::RowColumn);
    clues.hints.pair_order.or(by_size).or(either).ok_or(RecordError::PairOrder)
}
