//! Whole-fleet rejection: draw a position for every ship, and start again on any conflict.
//!
//! Every attempt is equally likely, so every board is. One random word serves several ships: its
//! leading digits in a mixed radix are their positions, and the attempt fails if the remainder
//! is among the few that would make some digits likelier than others.
//!
//! With shots, an attempt first draws a cover of the hits, weighted by the number of attempts that
//! extend it, and then the other ships.

use crate::bitboard::{Bitboard, Narrow, Patch, Wide, ones};
use crate::random::{Purpose, Rng, split};
use crate::space::{Placed, Space};
use crate::{Fleet, Interrupted, Position, Progress, Seed, cpu};

/// The most combinations taken from one word. Under 1 word in 256 is then wasted.
const WORD_RANGE: u128 = 1 << 56;

/// Attempts made at a time where an attempt is one word. Their outcomes are the bits of a `u64`.
pub(super) const ROUND: usize = 64;

/// For each ship and each attempt of a round, which of its positions it drew.
pub(super) type Digits<const SHIPS: usize> = [[u8; ROUND]; SHIPS];

pub(super) enum Rejection {
    Narrow(Attempts<Narrow>),
    Wide(Attempts<Wide>),
}

/// One allowed position of a kind, with its masks.
struct Spot<B: Bitboard> {
    body: B::Mask,
    zone: B::Mask,
    position: Position,
}

/// The ships drawn from one random word, each as (kind, place in the fleet).
struct Word {
    ships: Vec<(usize, usize)>,
    least_remainder: u64,
}

/// How to attempt the boards of one cover.
struct Plan<B: Bitboard> {
    fixed: Vec<(usize, Spot<B>)>,
    words: Vec<Word>,
}

pub(super) struct Attempts<B: Bitboard> {
    ships: usize,
    spots: Vec<Vec<Spot<B>>>,
    /// For each kind, the positions of its first spots, which take far less cache by themselves.
    positions: Vec<[Position; 256]>,
    plans: Vec<Plan<B>>,
    /// The running total of the plans' weights.
    weights: Vec<u128>,
    #[cfg(target_arch = "x86_64")]
    vector: Option<super::vector::Attempts>,
}

impl Rejection {
    /// `None` if the hits have no cover, or too many to list and weigh.
    pub fn new(space: &Space) -> Option<Self> {
        match space.rules.size().area() <= Narrow::MAX_AREA {
            true => Attempts::new(space).map(Self::Narrow),
            false => Attempts::new(space).map(Self::Wide),
        }
    }

    /// Whether a fixed series of attempts gives at least `wanted` boards.
    pub fn passes_trial(
        &self,
        attempts: u64,
        wanted: u64,
        progress: &Progress,
    ) -> Result<bool, Interrupted> {
        let mut rng = Rng::new(Seed(0), Purpose::Trials, 0);
        let mut board = [Position::default(); Fleet::MAX_SHIPS];
        let mut found = 0;
        for _ in 0..attempts {
            progress.check()?;
            found += u64::from(match self {
                Self::Narrow(attempts) => attempts.attempt(&mut rng, &mut board),
                Self::Wide(attempts) => attempts.attempt(&mut rng, &mut board),
            });
            if found == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Passes over the first `skip` boards of a generator, and fills `out` with the next ones.
    pub fn fill(&self, rng: &mut Rng, skip: usize, out: &mut [Position]) {
        match self {
            Self::Narrow(attempts) => attempts.fill_unrolled(rng, skip, out),
            Self::Wide(attempts) => attempts.fill(rng, skip, out),
        }
    }
}

impl<B: Bitboard> Attempts<B> {
    fn new(space: &Space) -> Option<Self> {
        let size = space.rules.size();
        let spot = |(kind, position): Placed| Spot::<B> {
            body: B::mask(size, Patch::body(position, space.length(kind))),
            zone: B::mask(size, space.rules.zone(position, space.length(kind))),
            position,
        };
        let kinds = 0..space.free.len();
        let mut covers = space.covers()?;
        covers.retain(|cover| {
            kinds.clone().all(|k| space.left(k, cover) == 0 || !space.free[k].is_empty())
        });
        let weights = running_weights(space, &covers)?;
        let plans = covers.iter().map(|cover| {
            let places = (0..cover.len()).map(|at| {
                let kind = cover[at].0;
                space.kinds()[kind].members[space.left(kind, &cover[..=at])]
            });
            let fixed = places.zip(cover.iter().copied().map(spot)).collect();
            Plan { fixed, words: words(space, cover) }
        });
        let spots =
            kinds.map(|k| space.free[k].iter().map(|&at| spot((k, at))).collect()).collect();
        let plans: Vec<_> = plans.collect();
        Some(Self {
            #[cfg(target_arch = "x86_64")]
            vector: only_word(&plans).filter(|_| size.area() <= Narrow::MAX_AREA).and_then(
                |word| {
                    let ships = word
                        .ships
                        .iter()
                        .map(|&(kind, _)| (space.length(kind), space.free[kind].clone()));
                    super::vector::Attempts::new(
                        &ships.collect::<Vec<_>>(),
                        space.rules.spacing(),
                        word.least_remainder,
                    )
                },
            ),
            ships: space.rules.ships().len(),
            spots,
            positions: space
                .free
                .iter()
                .map(|free| std::array::from_fn(|at| free.get(at).copied().unwrap_or_default()))
                .collect(),
            plans,
            weights,
        })
    }

    #[inline]
    fn attempt(&self, rng: &mut Rng, board: &mut [Position]) -> bool {
        let plan = match self.weights[..] {
            [_, .., total] => {
                let ticket = rng.below_wide(total);
                &self.plans[self.weights.partition_point(|&end| end <= ticket)]
            }
            _ => &self.plans[0],
        };
        let mut taken = B::EMPTY;
        for (place, spot) in &plan.fixed {
            taken.add(&spot.zone);
            board[*place] = spot.position;
        }
        for word in &plan.words {
            let mut rest = rng.word();
            for &(kind, place) in &word.ships {
                let digit;
                (digit, rest) = split(rest, self.spots[kind].len() as u64);
                let spot = &self.spots[kind][digit as usize];
                if taken.meets(&spot.body) {
                    return false;
                }
                taken.add(&spot.zone);
                board[place] = spot.position;
            }
            if rest < word.least_remainder {
                return false;
            }
        }
        true
    }

    fn fill(&self, rng: &mut Rng, skip: usize, out: &mut [Position]) {
        for index in 0..skip + out.len() / self.ships {
            let board = &mut out[index.saturating_sub(skip) * self.ships..];
            while !self.attempt(rng, board) {}
        }
    }
}

impl Attempts<Narrow> {
    /// Gives what `fill` gives, without a branch on the outcome of an attempt where it can.
    fn fill_unrolled(&self, rng: &mut Rng, skip: usize, out: &mut [Position]) {
        let Some(word) = only_word(&self.plans) else { return self.fill(rng, skip, out) };
        match self.ships {
            3 => self.fill_from_words::<3>(word, rng, skip, out),
            4 => self.fill_from_words::<4>(word, rng, skip, out),
            5 => self.fill_from_words::<5>(word, rng, skip, out),
            6 => self.fill_from_words::<6>(word, rng, skip, out),
            7 => self.fill_from_words::<7>(word, rng, skip, out),
            _ => self.fill(rng, skip, out),
        }
    }

    fn fill_from_words<const SHIPS: usize>(
        &self,
        word: &Word,
        rng: &mut Rng,
        mut skip: usize,
        out: &mut [Position],
    ) {
        let spots: [&[Spot<Narrow>]; SHIPS] =
            std::array::from_fn(|k| &self.spots[word.ships[k].0][..]);
        let places: [usize; SHIPS] = std::array::from_fn(|k| word.ships[k].1);
        let positions: [&[Position; 256]; SHIPS] =
            std::array::from_fn(|k| &self.positions[word.ships[k].0]);
        let mut boards = out.as_chunks_mut::<SHIPS>().0.iter_mut();
        cpu::tuned(
            #[inline(always)]
            || {
                let mut digits = [[0; ROUND]; SHIPS];
                while boards.len() > 0 {
                    let mut good = ones(self.round(spots, word, rng, &mut digits));
                    skip -= good.by_ref().take(skip).count();
                    for (attempt, board) in good.zip(&mut boards) {
                        for ship in 0..SHIPS {
                            board[places[ship] % SHIPS] =
                                positions[ship][usize::from(digits[ship][attempt % ROUND])];
                        }
                    }
                }
            },
        );
    }

    /// Makes a round of attempts, and returns a bit for each that gives a board.
    #[inline(always)]
    fn round<const SHIPS: usize>(
        &self,
        spots: [&[Spot<Narrow>]; SHIPS],
        word: &Word,
        rng: &mut Rng,
        digits: &mut Digits<SHIPS>,
    ) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if let Some(vector) = &self.vector {
            return vector.round(rng, digits);
        }
        let mut good = 0u64;
        for attempt in 0..ROUND {
            let (mut rest, mut taken, mut clash) = (rng.word(), Narrow::EMPTY, Narrow::EMPTY);
            for (spots, digits) in spots.into_iter().zip(digits.iter_mut()) {
                let digit;
                (digit, rest) = split(rest, spots.len() as u64);
                let spot = &spots[digit as usize];
                // A board of at most 128 cells has under 256 positions for a ship.
                digits[attempt] = digit as u8;
                clash = clash | (taken & spot.body);
                taken = taken | spot.zone;
            }
            good = good << 1 | u64::from((clash == Narrow::EMPTY) & (rest >= word.least_remainder));
        }
        good.reverse_bits()
    }
}

/// The one word of every attempt, if there are no hits to explain and one word is enough.
fn only_word<B: Bitboard>(plans: &[Plan<B>]) -> Option<&Word> {
    match plans {
        [Plan { fixed, words }] if fixed.is_empty() && words.len() == 1 => words.first(),
        _ => None,
    }
}

/// Shares out the ships that a cover leaves, longest first, among random words.
fn words(space: &Space, cover: &[Placed]) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut range = WORD_RANGE + 1;
    for kind in space.longest_first() {
        let choices = space.free[kind].len() as u128;
        for &place in &space.kinds()[kind].members[..space.left(kind, cover)] {
            if range * choices > WORD_RANGE {
                words.push(Word { ships: Vec::new(), least_remainder: 0 });
                range = 1;
            }
            range *= choices;
            let word = words.last_mut().expect("the first ship starts a word");
            word.ships.push((kind, place));
            word.least_remainder = ((1 << 64) % range) as u64;
        }
    }
    words
}

/// Weighs each cover by the product of `choices^left / left!` over the kinds, which makes all
/// boards equally likely. Common factors are taken out so that the weights are small integers.
fn running_weights(space: &Space, covers: &[Vec<Placed>]) -> Option<Vec<u128>> {
    let mut weights = vec![1u128; covers.len()];
    for (kind, free) in space.free.iter().enumerate() {
        let left: Vec<usize> = covers.iter().map(|cover| space.left(kind, cover)).collect();
        let (least, most) = (*left.iter().min()?, *left.iter().max()?);
        for (weight, left) in weights.iter_mut().zip(left) {
            for ship in least + 1..=most {
                *weight =
                    weight.checked_mul(if ship <= left { free.len() } else { ship } as u128)?;
            }
        }
    }
    let mut total = 0u128;
    for weight in &mut weights {
        total = total.checked_add(*weight)?;
        *weight = total;
    }
    Some(weights)
}
