//! Boards from an array of any type of number, in either order.

use std::ops::Range;

use fleetgen_archive::{Decoder, Error as FileError, SharedFile};
use fleetgen_core::text::inert;
use fleetgen_core::{Progress, Size};
use fleetgen_import::{Clues, LabelGrid, Sketch};
use npyz::{NpyHeader, Order};

use super::numbers::{Decode, decoder};
use crate::container::{Opened, Seekable, Stored, Visit};
use crate::error::{Error, Stop};
use crate::format::Format;
use crate::spec::Container;

/// The longest header that is read.
const MOST_HEADER_BYTES: u64 = 4096;

/// The cells that are read together.
const BLOCK_CELLS: u64 = 1 << 16;

/// What an array must be.
const EXPECTED: &str = "an array of boards has numbers or truth values, and the shape (boards, \
                        height, width), (boards, cells) or (height, width), with sides up to 64";

struct ArrayFile {
    file: SharedFile,
    data_start: u64,
    item_bytes: u64,
    /// `None` for `uint8`, which needs none.
    decode: Option<Decode>,
    shape: ArrayShape,
    /// Whether the first axis varies fastest, so that the cells of a board lie far apart.
    is_fortran: bool,
}

/// The boards of an array.
#[derive(Clone, Copy)]
struct ArrayShape {
    boards: u64,
    size: Size,
    /// Whether the cells of a board are on one axis.
    is_flat: bool,
}

pub(in crate::container) fn open(file: SharedFile, clues: &Clues) -> Result<Opened, Error> {
    let path = file.path();
    let unfit = |found: String| Error::NotBoards { path: path.into(), found, expected: EXPECTED };
    let mut head = vec![0; file.bytes().min(MOST_HEADER_BYTES) as usize];
    file.read(0, &mut head)?;
    let mut rest = &head[..];
    let header = NpyHeader::from_reader(&mut rest)
        .map_err(|_| FileError::damaged(path, "its header is incomplete or malformed"))?;
    let data_start = (head.len() - rest.len()) as u64;

    let dtype = header.dtype();
    let type_name = inert(&dtype.descr()).to_string();
    let decode = decoder(&dtype).ok_or_else(|| unfit(format!("an array of type {type_name}")))?;
    let item_bytes = dtype.num_bytes().unwrap_or(1) as u64;
    let shape = ArrayShape::of(header.shape(), clues).ok_or_else(|| {
        let sides: Vec<String> = header.shape().iter().map(u64::to_string).collect();
        let hint = if sides.len() == 2 { ", which needs the size of its boards" } else { "" };
        unfit(format!("an array of shape ({}){hint}", sides.join(", ")))
    })?;
    let items = u128::from(shape.boards) * shape.size.area() as u128;
    let promised = items * u128::from(item_bytes) + u128::from(data_start);
    if promised != file.bytes().into() {
        let fault = format!("its header promises {promised} bytes, and it has {}", file.bytes());
        return Err(FileError::damaged(path, fault).into());
    }
    let is_fortran = header.order() == Order::Fortran;
    let decode = Some(decode).filter(|_| is_fortran || type_name != "'|u1'");
    let array = ArrayFile { file, data_start, item_bytes, decode, shape, is_fortran };
    Ok(Opened { seekable: Some(Box::new(array)), ..Opened::default() })
}

impl ArrayShape {
    fn of(sides: &[u64], clues: &Clues) -> Option<Self> {
        let rows = |boards, height: u64, width: u64| {
            let size = Size::new(width.try_into().ok()?, height.try_into().ok()?).ok()?;
            Some(Self { boards, size, is_flat: false })
        };
        let flat = |boards, cells: u64| {
            Some(Self { boards, size: clues.flat_size(cells.try_into().ok()?)?, is_flat: true })
        };
        match *sides {
            // Networks take their boards with an axis for one channel.
            [boards, height, width] | [boards, 1, height, width] | [boards, height, width, 1] => {
                rows(boards, height, width)
            }
            [boards, cells] if clues.has_board_in_each_row(boards, cells.try_into().ok()?) => {
                flat(boards, cells)
            }
            [height, width] => rows(1, height, width),
            [cells] => flat(1, cells),
            _ => None,
        }
    }
}

impl ArrayFile {
    fn items(&self, start: u64, items: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; (items * self.item_bytes) as usize];
        self.file.read(self.data_start + start * self.item_bytes, &mut bytes)?;
        Ok(bytes)
    }

    /// The cells of some boards, each board in reading order.
    fn numbers(&self, boards: Range<u64>, decode: &Decode) -> Result<Vec<f64>, Error> {
        let ArrayShape { size, is_flat, .. } = self.shape;
        let count = boards.end - boards.start;
        let area = size.area();
        let mut numbers = Vec::new();
        if !self.is_fortran {
            decode(&self.items(boards.start * area as u64, count * area as u64)?, &mut numbers);
            return Ok(numbers);
        }
        numbers.resize(count as usize * area, 0.0);
        let mut of_one_cell = Vec::new();
        for (index, cell) in size.cells().enumerate() {
            let by_columns = usize::from(cell.x) * size.height() + usize::from(cell.y);
            let plane = if is_flat { index } else { by_columns } as u64;
            of_one_cell.clear();
            decode(&self.items(plane * self.shape.boards + boards.start, count)?, &mut of_one_cell);
            for (board, &number) in numbers.chunks_exact_mut(area).zip(&of_one_cell) {
                board[index] = number;
            }
        }
        Ok(numbers)
    }
}

impl Seekable for ArrayFile {
    fn container(&self) -> Container {
        Container::Npy
    }

    fn count(&self) -> u64 {
        self.shape.boards
    }

    fn block_records(&self) -> u64 {
        BLOCK_CELLS / self.shape.size.area() as u64
    }

    fn read(
        &self,
        block: u64,
        wanted: &mut dyn Iterator<Item = u64>,
        _: &mut Decoder,
        _: &Progress,
        visit: &mut Visit<'_>,
    ) -> Result<(), Stop> {
        let boards = self.block(block);
        let size = self.shape.size;
        let area = size.area();
        let cells_of = |index: u64| {
            let start = (index - boards.start) as usize * area;
            start..start + area
        };
        let Some(decode) = &self.decode else {
            let count = boards.end - boards.start;
            let cells = self.items(boards.start * area as u64, count * area as u64)?;
            for index in wanted {
                visit(index, Stored::Cells(size, &cells[cells_of(index)]))?;
            }
            return Ok(());
        };
        let numbers = self.numbers(boards.clone(), decode)?;
        let mut cells = Vec::new();
        for index in wanted {
            let numbers = &numbers[cells_of(index)];
            cells.clear();
            cells.extend(numbers.iter().map(|&number| number as u8));
            if cells.iter().zip(numbers).all(|(&cell, &number)| f64::from(cell) == number) {
                visit(index, Stored::Cells(size, &cells))?;
            } else {
                let grid = LabelGrid::of_numbers(numbers.iter().copied(), Some(size.width()));
                visit(index, Stored::Sketch(&Sketch::Grid(grid)))?;
            }
        }
        Ok(())
    }

    fn format(&self) -> Option<Format> {
        Some(Format::Cells)
    }
}
