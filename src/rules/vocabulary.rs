//! The words of a conflict. They rename wounds and verbs, and change no number.

use super::options::{TextValue, read_row};
use crate::refusal::Result;
use crate::sheet::{Conflict, Severity};

/// The heading under which each word of a [`Vocabulary`] is shown and edited.
pub const HEADS: [&str; 8] =
    ["Light wound", "Wound", "Severe wound", "Out", "Wins", "A hit", "Healing", "Regeneration"];

/// One word or phrase for each of [`HEADS`]. The vocabularies that Riposte ships use `&'static str`, because they are
/// compared at every step and should not allocate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vocabulary<Word = String>([Word; 8]);

impl Vocabulary<&'static str> {
    /// Riposte's vocabulary for a kind of conflict. The array holds the preset's words for the three wounds and for
    /// being out, which are used only in a fight.
    pub fn shipped(conflict: Conflict, [light, hurt, severe, out]: [&'static str; 4]) -> Self {
        let words = match conflict {
            Conflict::Fight => [light, hurt, severe, out, "beats", "hit", "healing", "regeneration"],
            Conflict::Debate => [
                "Stumble",
                "Flustered",
                "Discredited",
                "Silenced",
                "out-argues",
                "barb",
                "restoring credit",
                "composure",
            ],
            Conflict::Journey => [
                "Delay",
                "Weary",
                "Exhausted",
                "Stranded",
                "gets the better of",
                "hardship",
                "making camp",
                "second wind",
            ],
        };
        Self(words)
    }

    pub fn owned(&self) -> Vocabulary {
        Vocabulary(self.0.map(String::from))
    }

    /// How many words this vocabulary has in common with another.
    pub fn shared_with(&self, other: &Vocabulary) -> usize {
        self.0.iter().zip(&other.0).filter(|(word, other_word)| *word == *other_word).count()
    }
}

impl Vocabulary {
    pub fn wound(&self, row: Severity) -> &str {
        &self.0[row as usize]
    }

    pub fn out(&self) -> &str {
        &self.0[3]
    }

    /// The verb for winning an exchange, as in "Meg beats the orc".
    pub fn beats(&self) -> &str {
        &self.0[4]
    }

    pub fn hit(&self) -> &str {
        &self.0[5]
    }

    pub fn healing(&self) -> &str {
        &self.0[6]
    }

    pub fn regeneration(&self) -> &str {
        &self.0[7]
    }
}

impl TextValue for Vocabulary {
    fn write(&self) -> String {
        self.0.join(",")
    }

    fn read(&mut self, text: &str) -> Result<()> {
        read_row(text, &HEADS, &mut self.0, |cell| {
            let mut word = String::new();
            word.read(cell)?;
            Ok(word)
        })
    }
}
