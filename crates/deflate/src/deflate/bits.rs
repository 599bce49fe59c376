//! Short strings of bits.

/// Up to 64 bits in deflate's order, in which the least significant bit is written first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bits {
    /// The bits, with zeros above them.
    pub value: u64,
    /// How many there are.
    pub count: u64,
}

impl Bits {
    pub const EMPTY: Self = Self { value: 0, count: 0 };

    /// A number in a field of `count` bits, which it must fit.
    pub fn new(value: usize, count: usize) -> Self {
        Self { value: value as u64, count: count as u64 }
    }

    /// These bits, followed by some more.
    pub fn then(self, next: Self) -> Self {
        Self { value: self.value | (next.value << self.count), count: self.count + next.count }
    }
}
