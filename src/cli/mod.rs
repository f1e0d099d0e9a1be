//! The command line. No subcommand needs a display.

mod export;
mod import;
mod new;
mod odds;
mod opening;
mod play;
mod progress;
mod show;
mod suggest;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The result of a subcommand. An error is shown to the user, and makes the program exit with a failure.
type Outcome = Result<(), Box<dyn std::error::Error>>;

/// An encounter tracker for tabletop game masters. With no subcommand, opens the window.
#[derive(Parser)]
#[command(name = "riposte", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// An encounter, or a campaign's folder, to open in the window
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Prepare an encounter from cast lines
    New(new::Arguments),
    /// Play entries from standard input, one a line, and save
    Play(play::Arguments),
    /// Print the state of an encounter or a campaign
    Show(show::Arguments),
    /// Write an encounter or a campaign as a page, a table or graphs
    Export(export::Arguments),
    /// Read stat blocks, and print the sheets that they make
    Import(import::Arguments),
    /// Work out who will win from here, and how long it will take
    Odds(odds::Arguments),
    /// Offer foes for a wanted danger and length
    Suggest(suggest::Arguments),
}

/// Runs the program, and prints any failure to standard error.
pub fn run() -> ExitCode {
    run_reporting_with(warn)
}

/// Runs the program where there may be no console to read, so a failure is also shown in a dialog.
#[cfg(feature = "gui")]
pub fn run_without_console() -> ExitCode {
    run_reporting_with(|failure| {
        warn(failure);
        crate::gui::alert(failure);
    })
}

fn run_reporting_with(report_failure: fn(&str)) -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        #[cfg(not(feature = "gui"))]
        None => Err(refusal!("this build has no window; riposte --help lists its commands").into()),
        #[cfg(feature = "gui")]
        None => crate::gui::run(arguments.file).map_err(Into::into),
        Some(Command::New(arguments)) => new::run(&arguments),
        Some(Command::Export(arguments)) => export::run(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Play(arguments)) => play::run(&arguments),
        Some(Command::Show(arguments)) => show::run(&arguments),
        Some(Command::Odds(arguments)) => odds::run(&arguments),
        Some(Command::Suggest(arguments)) => suggest::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report_failure(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

/// Prints a line to standard output. Unlike `println!`, it does not panic if the pipe is closed, as by `| head`.
fn print(text: &str) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

fn warn(text: &str) {
    let _ = writeln!(std::io::stderr(), "riposte: {text}");
}
