//! NumPy's `.npy` format. We write `uint8`, and read any type of number.

mod numbers;
mod read;
mod write;

pub(super) use read::open;
pub(super) use write::codec;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
