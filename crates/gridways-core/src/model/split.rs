//! The splits of a count that have names.

/// A property by which [`Routes::count_by`](crate::Routes::count_by) splits a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Split {
    /// The number of checkpoints met.
    Checkpoints,
    /// The number of moves.
    Moves,
    /// The number of moves whose offset differs from the one before.
    Turns,
}

impl Split {
    pub(crate) fn formula(self) -> &'static str {
        match self {
            Self::Checkpoints => "visits",
            Self::Moves => "moves",
            Self::Turns => "turns",
        }
    }

    pub(crate) fn named(text: &str) -> Option<Self> {
        let text = if text == "checkpoints" { "visits" } else { text };
        [Self::Checkpoints, Self::Moves, Self::Turns]
            .into_iter()
            .find(|split| split.formula() == text)
    }
}
