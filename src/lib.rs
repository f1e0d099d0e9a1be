//! Riposte, an offline encounter tracker for tabletop game masters.
//!
//! Programs rely on its command line and its files, which `docs/` describes. The library is only the way in for
//! the binaries. Each module imports only those listed before it in `docs/architecture.md`.

// Much of the library is there only for the window.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[macro_use]
mod refusal;

mod campaign;
mod cli;
mod dice;
mod encounter;
#[cfg(feature = "gui")]
mod gui;
mod ids;
mod limits;
mod notation;
mod odds;
mod report;
mod rules;
mod sheet;
mod store;
#[cfg(test)]
mod testing;
mod words;

/// Runs `riposte` with this process's arguments, and gives its exit code.
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// Works like [`run`], but also shows any failure in a message box.
#[cfg(feature = "gui")]
pub fn run_without_console() -> std::process::ExitCode {
    cli::run_without_console()
}

/// The internals, for `benches/` alone. Any release may change them.
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable {
    macro_rules! export_modules {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    export_modules!(campaign, dice, encounter, gui, ids, notation, odds, report, rules, sheet, store);
}
