//! The `riposte` command: the window, and the subcommands.

fn main() -> std::process::ExitCode {
    riposte::run()
}
