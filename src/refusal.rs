//! The error for input that Riposte cannot accept.

/// Why something was refused, in the words shown to the GM. A function that returns a refusal has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

/// Makes a [`Refusal`] from a format string.
macro_rules! refusal {
    ($($text:tt)*) => { $crate::refusal::Refusal(format!($($text)*)) };
}

/// Returns early from the enclosing function, with a [`Refusal`] made from a format string.
macro_rules! refuse {
    ($($text:tt)*) => { return Err(refusal!($($text)*).into()) };
}

/// Returns early with a [`Refusal`], as `refuse!` does, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($text:tt)*) => {
        if !$condition {
            refuse!($($text)*);
        }
    };
}
