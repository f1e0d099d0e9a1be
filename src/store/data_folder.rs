//! The user's data folder.

use std::path::PathBuf;

/// The folder that holds the roster, house rules, recovery copies and earlier versions. Variables of this type are
/// usually called `home`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// `RIPOSTE_HOME` if it is set, else the system's place for Riposte's data.
    pub fn find() -> Option<Self> {
        let chosen = std::env::var_os("RIPOSTE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(directories::ProjectDirs::from("", "", "Riposte")?.data_dir().into())).map(Self)
    }

    #[cfg(any(test, feature = "unstable"))]
    pub fn at(path: &std::path::Path) -> Self {
        Self(path.into())
    }

    /// A path in the data folder. Nothing is created until something is written.
    pub fn join(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }
}
