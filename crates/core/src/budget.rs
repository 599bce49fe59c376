//! Limits on the work of exact counting.
//!
//! They are in steps and bytes, never in seconds, so that every machine accepts the same games.
//! There are two budgets. [`Budget::COUNTING`] is here, and may be tuned. The one that decides
//! seeded boards is [`frozen::BUDGET`](crate::frozen::BUDGET).

/// How much the counters may spend on one game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// Up to this many steps, the nested counter is taken without trying the other.
    pub quick_steps: f64,
    /// The most steps for the nested counter.
    pub most_steps: f64,
    /// The most steps for the counter by rows.
    pub row_steps: f64,
    /// Under a prior, the counter by rows subtracts conflicts in floating point. It gives up unless
    /// the boards have this share of the weight of all fleets, with conflicts or without.
    pub least_share: f64,
    /// The most bytes for the nested counter's tables of conflicts.
    pub conflict_bytes: u64,
    /// The limits on the covers that the nested counter starts from.
    pub covers: CoverLimits,
    /// The most bytes for the profile counter's graph and counts together.
    pub most_bytes: usize,
    /// The most counts that the profile counter computes, where they need not all be kept.
    pub most_counts: usize,
    /// The most subfleets that the profile counter tells apart.
    pub most_subfleets: usize,
}

/// When to give up listing the covers of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CoverLimits {
    /// The most partial covers examined.
    pub steps: usize,
    /// The most covers listed.
    pub listed: usize,
}

impl Budget {
    /// The budget of [`count`](crate::count) and [`tally`](crate::tally), and of nothing else.
    ///
    /// The counters all give the same numbers, so raising a limit here alters only which games are
    /// answered and how soon.
    pub const COUNTING: Self = crate::frozen::BUDGET;
}
