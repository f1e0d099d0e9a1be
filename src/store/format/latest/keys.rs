//! The keys by which a file's steps name the cast. A key never changes, even if its owner is renamed.

use rustc_hash::FxHashMap;

use super::types::Key;
use crate::limits;
use crate::refusal::Result;
use crate::rules::fighter::Id;
use crate::words::excerpt;

/// A key is repeated in every step, so a long name is cut to this many bytes.
const MOST_KEY_BYTES: usize = 24;

/// The key of each member of the cast, which can be looked up in either direction.
#[derive(Clone, Default)]
pub struct Keys {
    by_id: Vec<Key>,
    ids: FxHashMap<Key, Id>,
}

impl Keys {
    pub fn all(&self) -> &[Key] {
        &self.by_id
    }

    /// Gives the next id a key made from `name`: the second Meg is `Meg #2`.
    pub fn add_for(&mut self, name: &str) {
        // Only characters that need no `\u{…}` escape are kept, so that a key's size in the file is bounded.
        let plain = name.chars().filter(|&letter| letter.is_alphanumeric() || " '-.#".contains(letter));
        let mut stem: String = plain.filter(|letter| letter.escape_debug().len() <= 2).collect();
        stem.truncate(stem.floor_char_boundary(MOST_KEY_BYTES));
        let numbered = (2..).map(|number| format!("{stem} #{number}"));
        let free = std::iter::once(stem.clone()).chain(numbered).find(|key| !self.ids.contains_key(key));
        self.push(free.unwrap_or(stem));
    }

    /// Gives the next id a key that a file has chosen.
    pub fn add(&mut self, key: Key) -> Result<()> {
        limits::at_most("fighters", self.by_id.len() + 1, limits::FIGHTERS)?;
        require!(!self.ids.contains_key(&key), "two of the cast have the key {}", excerpt(&key));
        self.push(key);
        Ok(())
    }

    fn push(&mut self, key: Key) {
        self.ids.insert(key.clone(), Id(self.by_id.len() as u16));
        self.by_id.push(key);
    }

    /// Forgets all but the first `count` keys.
    pub fn truncate(&mut self, count: usize) {
        self.by_id.truncate(count);
        self.ids.retain(|_, id| id.index() < count);
    }

    pub fn key(&self, id: Id) -> Key {
        self.by_id.get(id.index()).cloned().unwrap_or_default()
    }

    pub fn id(&self, key: &str) -> Result<Id> {
        self.ids.get(key).copied().ok_or_else(|| refusal!("{} is not in the cast", excerpt(key)))
    }

    pub fn has(&self, key: &str) -> bool {
        self.ids.contains_key(key)
    }
}
