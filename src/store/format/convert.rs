//! Small helpers for converting between a format's types and the engine's.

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

pub fn each<A, B: From<A>>(list: impl IntoIterator<Item = A>) -> Vec<B> {
    list.into_iter().map(B::from).collect()
}

/// For serde's `skip_serializing_if`: a file leaves out what is at its default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
