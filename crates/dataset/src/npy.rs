//! NumPy's `.npy` format, for arrays of `uint8` with shape (boards, height, width).

use fleetgen_archive::{Error, SharedFile};
use fleetgen_core::Size;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// The header of version 1.0, padded so that the data is aligned for memory mapping.
pub(crate) fn header(boards: u64, size: Size) -> Vec<u8> {
    const BYTES: usize = 128;
    let shape = (boards, size.height(), size.width());
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape:?}, }}");
    let text = format!("{fields:<width$}\n", width = BYTES - MAGIC.len() - 5);
    [MAGIC, &[1, 0], &(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}

/// An array in a file.
#[derive(Debug)]
pub(crate) struct Array {
    file: SharedFile,
    start: u64,
    pub boards: u64,
    pub size: Size,
}

impl Array {
    pub fn open(file: SharedFile) -> Result<Self, Error> {
        let mut head = vec![0; file.bytes().min(4096) as usize];
        file.read(0, &mut head)?;
        let (start, fields) =
            fields(&head).ok_or_else(|| Error::damaged(file.path(), "its header is incomplete"))?;
        let kind = "a NumPy (not C-ordered uint8 of shape (boards, height, width))";
        let (boards, size) =
            shape(&fields).ok_or_else(|| Error::Unsupported { path: file.path().into(), kind })?;
        let expected = u128::from(boards) * size.area() as u128 + start as u128;
        if expected != file.bytes().into() {
            return Err(Error::damaged(
                file.path(),
                format!("its header promises {expected} bytes, and it has {}", file.bytes()),
            ));
        }
        Ok(Self { file, start: start as u64, boards, size })
    }

    /// The cells of some boards.
    pub fn read(&self, boards: std::ops::Range<u64>) -> Result<Vec<u8>, Error> {
        let area = self.size.area() as u64;
        let mut cells = vec![0; ((boards.end - boards.start) * area) as usize];
        self.file.read(self.start + boards.start * area, &mut cells).map(|()| cells)
    }
}

/// Where the data starts, and the header's dictionary without spaces or quotes.
fn fields(head: &[u8]) -> Option<(usize, String)> {
    let (start, length) = match *head.get(MAGIC.len()..)? {
        [1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
        [_, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
        _ => return None,
    };
    let text = head.get(start..)?.get(..length as usize)?;
    Some((start + text.len(), String::from_utf8_lossy(text).replace([' ', '\'', '"'], "")))
}

fn shape(fields: &str) -> Option<(u64, Size)> {
    let bytes = ["|u1", "<u1", "u1"].iter().any(|kind| fields.contains(&format!("descr:{kind},")));
    let sides = fields.split_once("shape:(")?.1.split_once(')')?.0.split_terminator(',');
    match sides.map(|side| side.parse().ok()).collect::<Option<Vec<u64>>>()?[..] {
        [boards, height, width] if bytes && fields.contains("fortran_order:False") => {
            Some((boards, Size::new(width.try_into().ok()?, height.try_into().ok()?).ok()?))
        }
        _ => None,
    }
}
