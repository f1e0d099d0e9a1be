//! The window alone. On Windows it starts without a console, which `riposte` needs for its subcommands.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    riposte::run_without_console()
}
