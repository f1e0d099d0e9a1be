//! Opening and saving in the latest format, against Riposte 0.1 and format 1. Each is a whole run of the program.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::common::{Outcome, show_ratio, show_time};

const TRIES: usize = 20;
const EXCHANGES: usize = 10_000;

/// The seconds that one run takes.
fn run(program: &OsStr, folder: &Path, arguments: &[&str], entries: &str) -> Outcome<f64> {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env("RIPOSTE_HOME", folder).stdin(Stdio::piped()).stdout(Stdio::null());
    let (began, mut child) = (Instant::now(), command.spawn()?);
    child.stdin.take().ok_or("no standard input")?.write_all(entries.as_bytes())?;
    if child.wait()?.success() { Ok(began.elapsed().as_secs_f64()) } else { Err("the program refused".into()) }
}

pub fn compare() -> Outcome {
    let Some(earlier) = std::env::var_os("RIPOSTE_0_1") else {
        println!("To compare the formats, set RIPOSTE_0_1 to the path of a release build of Riposte 0.1");
        return Ok(());
    };
    println!("Ten fighters and {EXCHANGES} exchanges: this program against 0.1, each in its own format");
    let programs = [(&*earlier, tempfile::tempdir()?), (env!("CARGO_BIN_EXE_riposte").as_ref(), tempfile::tempdir()?)];
    for (program, folder) in &programs {
        let cast = ["5 Watchman: Good, immune", "vs", "5 Bandit: Good, immune"];
        run(program, folder.path(), &[&["new", "a.ron", "--set", "expert=30"][..], &cast].concat(), "")?;
        run(program, folder.path(), &["play", "a.ron", "--seed", "1"], &"? ? ride\n? ? cash\n".repeat(EXCHANGES / 2))?;
    }
    // Saving is what one entry adds to a `play` that has none.
    let tasks = [(&["show", "a.ron", "--json"][..], ""), (&["play", "a.ron"], ""), (&["play", "a.ron"], "note x")];
    let mut least = [[f64::INFINITY; 3]; 2];
    for _ in 0..TRIES {
        for ((program, folder), least) in programs.iter().zip(&mut least) {
            for ((arguments, entries), least) in tasks.iter().zip(least) {
                *least = least.min(run(program, folder.path(), arguments, entries)?);
            }
        }
    }
    let [old, new] = least.map(|[open, idle, play]| [open, play - idle]);
    for (index, what) in ["opening", "saving"].into_iter().enumerate() {
        show_time(&format!("{what}, format 1"), old[index]);
        show_time(&format!("{what}, the latest format"), new[index]);
        show_ratio(&format!("{what}, the latest against format 1"), new[index] / old[index], ..=1.2);
    }
    Ok(())
}
