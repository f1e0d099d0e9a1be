//! The command line. No subcommand needs a display.

mod export;
mod import;
mod new;
mod odds;
mod play;
mod progress;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::report::{json, summary};
use crate::store;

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
    /// Print the state of an encounter
    Show {
        file: PathBuf,
        /// Print it as JSON
        #[arg(long)]
        json: bool,
        /// Print the log too, with the number of each step
        #[arg(long, conflicts_with = "json")]
        log: bool,
    },
    /// Write an encounter or a campaign as a page, a table or graphs
    Export(export::Arguments),
    /// Read stat blocks, and print the sheets that they make
    Import(import::Arguments),
    /// Work out who will win from here, and how long it will take
    Odds(odds::Arguments),
}

pub fn run() -> ExitCode {
    run_or(warn)
}

pub fn run_without_console() -> ExitCode {
    run_or(|failure| {
        warn(failure);
        crate::gui::alert(failure);
    })
}

fn run_or(tell_failure: fn(&str)) -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => crate::gui::run(arguments.file).map_err(Into::into),
        Some(Command::New(arguments)) => new::run(&arguments),
        Some(Command::Export(arguments)) => export::run(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Play(arguments)) => play::run(&arguments),
        Some(Command::Show { file, json, log }) => show(&file, json, log),
        Some(Command::Odds(arguments)) => odds::run(&arguments),
    };
    outcome.map_or_else(
        |error| {
            tell_failure(&error.to_string());
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn show(file: &std::path::Path, as_json: bool, with_log: bool) -> Outcome {
    let (encounter, _) = store::open(file)?;
    if with_log {
        print(&summary::story(&encounter));
    }
    print(&if as_json { format!("{:#}", json::show(&encounter)) } else { summary::table(&encounter) });
    Ok(())
}

/// Unlike `println!`, carries on if the reader has gone, as after `| head`.
fn print(text: &str) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

fn warn(text: &str) {
    let _ = writeln!(std::io::stderr(), "riposte: {text}");
}
