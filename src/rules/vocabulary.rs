//! The words of a conflict. They rename wounds and verbs, and change no number.

use super::options::{Shape, Written, read_row};
use crate::refusal::Result;
use crate::sheet::Severity;

pub const HEADS: [&str; 8] =
    ["Light wound", "Wound", "Severe wound", "Out", "Wins", "A hit", "Healing", "Regeneration"];
pub const SHIPPED: [&str; 3] = ["fight", "debate", "journey"];

/// One word or phrase under each of [`HEADS`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vocabulary([String; 8]);

impl Vocabulary {
    /// The words of a fight, with the system's own for its wounds and for being out.
    pub fn fight([light, hurt, severe, out]: [&str; 4]) -> Self {
        Self([light, hurt, severe, out, "beats", "hit", "healing", "regeneration"].map(String::from))
    }

    pub fn debate() -> Self {
        let words =
            ["Stumble", "Flustered", "Discredited", "Silenced", "out-argues", "barb", "restoring credit", "composure"];
        Self(words.map(String::from))
    }

    pub fn journey() -> Self {
        let words =
            ["Delay", "Weary", "Exhausted", "Stranded", "gets the better of", "hardship", "making camp", "second wind"];
        Self(words.map(String::from))
    }

    pub fn shape() -> Shape {
        Shape::Table(&HEADS, Box::new(Shape::Text))
    }

    pub fn wound(&self, row: Severity) -> &str {
        &self.0[row as usize]
    }

    pub fn out(&self) -> &str {
        &self.0[3]
    }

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

impl Written for Vocabulary {
    fn write(&self) -> String {
        self.0.join(",")
    }

    fn read(&mut self, text: &str) -> Result<()> {
        read_row(text, &HEADS, &mut self.0, |cell| {
            let mut word = String::new();
            word.read(cell).map(|()| word)
        })
    }
}
