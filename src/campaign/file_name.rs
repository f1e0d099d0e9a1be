//! The names of a campaign's encounter files. Such a name can only refer to a file in the campaign's own folder.

use crate::refusal::{Refusal, Result};
use crate::words::{excerpt, unaccented};

const ENDING: &str = ".ron";
/// The most letters of an encounter's title that go into its file's name.
const MOST_LETTERS: usize = 40;
/// The longest file name, in bytes, that the usual file systems allow.
const MOST_BYTES: usize = 255;

/// A file name that ends in `.ron`, and that no operating system takes for a path or a device.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileName(String);

impl FileName {
    /// The campaign's own file.
    pub const CAMPAIGN: &str = "campaign.ron";

    /// Makes a name such as `007-the-troll.ron`. The number keeps it from being a name that Windows reserves.
    pub fn new(number: usize, title: &str) -> Self {
        let plain = unaccented(title).replace('\'', "");
        let words: Vec<&str> =
            plain.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let slug: String = words.join("-").chars().take(MOST_LETTERS).collect();
        let slug = if slug.is_empty() { "encounter" } else { slug.trim_end_matches('-') };
        Self(format!("{number:03}-{slug}{ENDING}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name without its ending.
    pub fn stem(&self) -> &str {
        self.0.rsplit_once('.').map_or(&self.0, |(stem, _)| stem)
    }
}

impl TryFrom<String> for FileName {
    type Error = Refusal;

    fn try_from(name: String) -> Result<Self> {
        let lower = name.to_lowercase();
        let stem = lower.split('.').next().unwrap_or_default().trim_end();
        // Windows treats names such as `COM1` and `NUL` as devices, whatever their ending.
        let is_port = ["com", "lpt"].iter().any(|port| {
            stem.strip_prefix(port).is_some_and(|rest| rest.chars().count() == 1 && rest.chars().all(char::is_numeric))
        });
        let is_device = is_port || ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem);
        let is_plain =
            !name.contains(|letter: char| letter.is_control() || "/\\:".contains(letter)) && name.len() <= MOST_BYTES;
        require!(
            is_plain && !is_device && !stem.is_empty() && lower.ends_with(ENDING) && lower != Self::CAMPAIGN,
            "{} is not the plain name of an encounter's file in the campaign's folder",
            excerpt(&name)
        );
        Ok(Self(name))
    }
}

impl From<FileName> for String {
    fn from(name: FileName) -> Self {
        name.0
    }
}

impl std::fmt::Display for FileName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
