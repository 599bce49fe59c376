//! The first rank and the path of each leaf, and the search for the leaf that has a rank.
//!
//! The records are far too many for the processor's cache, so a search should read only the one
//! that it wants. Neighbouring leaves have nearly the same number of boards. A small *guide* gives
//! the leaf at evenly spaced ranks, and interpolation between its entries rarely misses by a leaf.

/// Ranks looked up together, so that their cache misses overlap.
pub(super) const GROUP: usize = 64;

/// The 16-bit units that a first rank takes in a record.
const RANK_UNITS: usize = 4;

/// The leaves for each entry of the guide, to within a factor of two.
const LEAVES_PER_ENTRY: u64 = 64;

/// The guide has this many binary places, which say how far into its leaf a rank lies.
const FRACTION_BITS: u32 = 6;

/// The leaves so far, in rank order.
pub(super) struct Records {
    /// For each leaf, its first rank, and then its path padded with zeros.
    units: Vec<u16>,
    path_steps: usize,
    count: u64,
}

impl Records {
    /// No leaves, with room for paths of up to some number of steps.
    pub fn new(path_steps: usize) -> Self {
        Self { units: Vec::new(), path_steps, count: 0 }
    }

    /// Adds a leaf that has some boards.
    #[inline]
    pub fn push(&mut self, path: impl Iterator<Item = usize>, boards: u64) {
        let end = self.units.len() + RANK_UNITS + self.path_steps;
        let first: [u16; RANK_UNITS] = std::array::from_fn(|at| (self.count >> (16 * at)) as u16);
        self.units.extend(first);
        self.units.extend(path.map(|step| step as u16));
        self.units.resize(end, 0);
        self.count += boards;
    }
}

pub(super) struct Directory {
    /// A last record follows the leaves, whose first rank is the count.
    records: Records,
    leaves: usize,
    /// For each value of `rank >> shift`, the leaf of the least such rank, with its fraction.
    guide: Vec<u32>,
    shift: u32,
}

impl Directory {
    pub fn new(mut records: Records) -> Self {
        let leaves = records.units.len() / (RANK_UNITS + records.path_steps);
        records.push(std::iter::empty(), 0);
        let shift = (LEAVES_PER_ENTRY * (records.count / (leaves as u64 + 1)).max(1)).ilog2();
        let mut directory = Self { records, leaves, guide: Vec::new(), shift };
        for leaf in 0..leaves {
            let first = directory.first(leaf);
            let end = directory.first(leaf + 1);
            while let Some(rank) = directory.next_guided().filter(|&rank| rank < end) {
                let fraction = ((rank - first) << FRACTION_BITS) / (end - first);
                directory.guide.push((leaf as u32) << FRACTION_BITS | fraction as u32);
            }
        }
        directory.guide.push((leaves as u32) << FRACTION_BITS);
        directory
    }

    /// The rank that the next entry of the guide is for.
    fn next_guided(&self) -> Option<u64> {
        (self.guide.len() as u64).checked_mul(1 << self.shift)
    }

    /// The number of boards.
    pub fn count(&self) -> u64 {
        self.records.count
    }

    /// The number of steps in every path.
    pub fn path_steps(&self) -> usize {
        self.records.path_steps
    }

    #[inline(always)]
    fn record(&self, leaf: usize) -> &[u16] {
        let units = RANK_UNITS + self.records.path_steps;
        &self.records.units[leaf * units..][..units]
    }

    /// The first rank of a leaf.
    #[inline(always)]
    pub fn first(&self, leaf: usize) -> u64 {
        let units = &self.record(leaf)[..RANK_UNITS];
        units.iter().rev().fold(0, |rank, &unit| rank << 16 | u64::from(unit))
    }

    #[inline(always)]
    pub fn path(&self, leaf: usize) -> &[u16] {
        &self.record(leaf)[RANK_UNITS..]
    }

    /// A leaf at or near that of a rank.
    #[inline(always)]
    fn guess(&self, rank: u64) -> usize {
        let entry = (rank >> self.shift) as usize;
        let low = self.guide[entry];
        let high = self.guide[entry + 1];
        let along = u128::from(rank - ((entry as u64) << self.shift));
        let past_low = (u128::from(high - low) * along) >> self.shift;
        ((low + past_low as u32) >> FRACTION_BITS) as usize
    }

    /// The leaf of each of up to [`GROUP`] ranks. Each pass is a loop of its own, so that the
    /// processor can wait for many loads at once.
    #[inline(always)]
    pub fn leaves_of(&self, ranks: &[u128]) -> [usize; GROUP] {
        let mut leaves = [0; GROUP];
        for (leaf, &rank) in leaves.iter_mut().zip(ranks) {
            *leaf = self.guess(rank as u64);
        }
        // The first step is taken without a branch.
        for (leaf, &rank) in leaves.iter_mut().zip(ranks) {
            let is_early = self.first(*leaf + 1) <= rank as u64;
            let is_late = self.first(*leaf) > rank as u64;
            *leaf = *leaf + usize::from(is_early) - usize::from(is_late);
        }
        for (leaf, &rank) in leaves.iter_mut().zip(ranks) {
            while self.first(*leaf + 1) <= rank as u64 {
                *leaf += 1;
            }
            while self.first(*leaf) > rank as u64 {
                *leaf -= 1;
            }
        }
        leaves
    }

    /// The leaf that has a path, by binary search. Paths are in ascending order.
    pub fn leaf_with(&self, path: &[u16]) -> usize {
        let mut low = 0;
        let mut high = self.leaves;
        while high - low > 1 {
            let middle = low.midpoint(high);
            if self.path(middle) <= path {
                low = middle;
            } else {
                high = middle;
            }
        }
        low
    }
}
