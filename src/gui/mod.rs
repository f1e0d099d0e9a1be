//! The window.

pub fn run(_file: Option<std::path::PathBuf>) -> crate::refusal::Result<()> {
    refuse!("the window is not built yet")
}
