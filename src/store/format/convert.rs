//! Small helpers for converting between a format's types and the engine's.

use crate::encounter::{FightProgress, ShapeProgress};
use crate::rules::challenge::StageProgress;
use crate::rules::coins::CoinContest;
use crate::rules::fighter::Id;
use crate::rules::{Rules, Shape};

/// Converts an enum whose variants have the same names in both: one way with `=>`, and both ways with `<=>`.
macro_rules! same_variants {
    ($from:ty => $to:ty: $($variant:ident $(($value:ident))?),+) => {
        impl From<$from> for $to {
            fn from(from: $from) -> Self {
                type Source = $from;
                match from {
                    $(Source::$variant $(($value))? => Self::$variant $(($value))?),+
                }
            }
        }
    };
    ([$one:ty] <=> $other:ty: $($variants:tt)+) => {
        same_variants!($one => $other: $($variants)+);
        same_variants!($other => $one: $($variants)+);
    };
}
pub(super) use same_variants;

/// Converts each item of a list with `From`.
pub fn each<A, B: From<A>>(list: impl IntoIterator<Item = A>) -> Vec<B> {
    list.into_iter().map(B::from).collect()
}

/// For serde's `skip_serializing_if`: a file leaves out what is at its default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A file may hold the progress fields of any shape of contest. This keeps only those for the shape that `rules` have.
pub fn shape_progress(
    rules: &Rules,
    fight: FightProgress,
    (runner, stages): (Option<Id>, StageProgress),
    is_run: bool,
    coins: CoinContest,
) -> ShapeProgress {
    match rules.shape() {
        Shape::Fight(_) => ShapeProgress::Fight(fight),
        Shape::Challenge(_) => ShapeProgress::Challenge { runner, stages },
        Shape::Race(_) => ShapeProgress::Race { is_run },
        Shape::Coins(_) => ShapeProgress::Coins(coins),
    }
}
