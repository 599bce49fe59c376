//! Batches of boards as the pieces of a file.

use fleetgen_archive::{Block, Catalog, Compressor};
use fleetgen_core::{Batch, Rules};

use crate::parquet::{PageEncoder, Pages};
use crate::{Container, Error, Format, Renderer, npy};
use fleetgen_direct::Encoder as Direct;

/// The most text in a block of more than one board. Larger blocks compress a little better, and
/// make sampling one board slower.
const BLOCK_BYTES: usize = 4 << 20;

const MAX_BLOCK_BOARDS: u64 = 1 << 13;

/// The level where none is chosen and the direct encoder does not apply.
pub(crate) const DEFAULT_LEVEL: u32 = 3;

/// Some boards, encoded.
#[derive(Default)]
pub(crate) struct Piece {
    pub boards: u64,
    pub block: Block,
    pub pages: Pages,
}

#[derive(Clone)]
enum Engine {
    Direct(Direct),
    Text(Box<Renderer>),
    Npy { header: Vec<u8> },
    Parquet(PageEncoder),
}

/// What each thread needs to encode the boards of one file.
#[derive(Clone)]
pub(crate) struct Encoding {
    rules: Rules,
    container: Container,
    level: u32,
    engine: Engine,
    /// The length of a record, or the greatest.
    pub record_bytes: usize,
    /// The length of all the records, where it does not depend on the boards.
    pub raw_bytes: Option<u64>,
    /// The boards in each piece but the last.
    pub piece_boards: u64,
}

impl Encoding {
    /// An encoding through the container's library, for a file of `boards` boards.
    pub fn new(
        rules: &Rules,
        format: Format,
        container: Container,
        level: Option<u32>,
        boards: u64,
    ) -> Result<Self, Error> {
        let (renderer, level) = (Renderer::new(rules, format)?, level.unwrap_or(DEFAULT_LEVEL));
        let record_bytes = match (container, format) {
            (Container::Parquet, Format::Ships) => 3 * rules.ships().len(),
            (Container::Parquet | Container::Npy, _) => rules.size().area(),
            _ => renderer.0.shape().record_bytes,
        };
        // The margin is for headers, and for the empty lines between records.
        let raw_bytes =
            boards.checked_mul(record_bytes as u64 + 2).ok_or(crate::SettingsError::TooLarge)?
                - 2 * boards;
        let piece_boards = MAX_BLOCK_BOARDS.min(1 << (BLOCK_BYTES / record_bytes).max(1).ilog2());
        let (raw_bytes, piece_boards, engine) = match container {
            Container::Npy => (
                Some(raw_bytes),
                piece_boards,
                Engine::Npy { header: npy::header(boards, rules.size()) },
            ),
            Container::Parquet => {
                let pages = PageEncoder::new(rules, format, level);
                (Some(raw_bytes), pages.page_boards(), Engine::Parquet(pages))
            }
            _ => (
                renderer.0.shape().most_bytes(boards).filter(|_| renderer.0.shape().is_fixed),
                piece_boards,
                Engine::Text(Box::new(renderer)),
            ),
        };
        Ok(Self {
            rules: rules.clone(),
            container,
            level,
            engine,
            record_bytes,
            raw_bytes,
            piece_boards,
        })
    }

    /// Switches to the direct encoder, with codes for a sample, if it takes these rules.
    pub fn go_direct(&mut self, format: Format, sample: &Batch) {
        let new = if format == Format::Ships { Direct::ships } else { Direct::cells };
        if let Some(direct) = new(&self.rules, sample) {
            self.engine = Engine::Direct(direct);
        }
    }

    /// The number of pieces for a number of boards. An empty array still has its header.
    pub fn pieces(&self, boards: u64) -> u64 {
        boards.div_ceil(self.piece_boards).max((self.container == Container::Npy).into())
    }

    /// The catalog of a file of `boards` boards.
    pub fn catalog(&self, manifest: Vec<u8>, boards: u64) -> Catalog {
        let (line_bytes, block_lines) = (self.record_bytes as u32, self.piece_boards as u32);
        Catalog { manifest, lines: boards, line_bytes, block_lines }
    }

    /// An encoder for one thread. It takes a batch, and whether that starts the file.
    pub fn encoder(&self) -> impl FnMut(&Batch, bool, &mut Piece) + use<> {
        let Self { rules, mut engine, record_bytes, .. } = self.clone();
        let (container, level) = (self.container.framing(), self.level);
        let (mut text, mut compressor) = (Vec::new(), None);
        move |boards, first, piece| {
            piece.boards = boards.len() as u64;
            match &mut engine {
                Engine::Direct(direct) => {
                    piece.block.text_bytes = (boards.len() * record_bytes) as u32;
                    piece.block.crc = direct.encode(boards, &mut piece.block.stored);
                    piece.block.stored_crc = crc32fast::hash(&piece.block.stored);
                    return;
                }
                Engine::Parquet(pages) => return pages.encode(boards, &mut piece.pages),
                Engine::Text(renderer) => {
                    text.clear();
                    text.extend(if first { &[] } else { renderer.0.shape().between });
                    renderer.0.render(boards.positions(), &mut text);
                }
                Engine::Npy { header } => {
                    text.clear();
                    text.extend(if first { &header[..] } else { &[] });
                    let start = text.len();
                    text.resize(start + boards.len() * rules.size().area(), 0);
                    boards.paint(&rules, &mut text[start..]);
                }
            }
            compressor
                .get_or_insert_with(|| Compressor::new(container, level))
                .compress(&mut text, &mut piece.block);
        }
    }
}
