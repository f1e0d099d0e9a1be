//! The built program, with a folder and a data folder of its own.

use std::path::PathBuf;
use std::process::Command;

use assert_cmd::assert::Assert;
use serde_json::Value;
use tempfile::TempDir;

pub const FILE: &str = "fight.ron";

pub struct Desk(pub TempDir);

impl Desk {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    /// A desk with an encounter prepared from these arguments to `new`.
    pub fn with(arguments: &[&str]) -> Self {
        let desk = Self::empty();
        desk.run(&[&["new", FILE], arguments].concat(), "").success();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs `program` here, with no display.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("RIPOSTE_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn riposte(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_riposte"))
    }

    pub fn run(&self, arguments: &[&str], input: impl Into<Vec<u8>>) -> Assert {
        assert_cmd::Command::from_std(self.riposte()).args(arguments).write_stdin(input).assert()
    }

    pub fn play(&self, entries: impl Into<Vec<u8>>) -> Assert {
        self.run(&["play", FILE], entries)
    }

    pub fn shown(&self) -> Value {
        serde_json::from_slice(&self.run(&["show", FILE, "--json"], "").success().get_output().stdout).expect("JSON")
    }
}
