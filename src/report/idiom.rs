//! The words for harm in each kind of conflict. Text that speaks of harm is built from these.

use crate::rules::Rules;
use crate::sheet::Conflict;

/// The words for harm in a fight, a debate or a journey. Each field is named for its word in a fight, so `wound` holds
/// "rebuff" in a debate.
#[derive(Clone, Copy, Debug)]
pub struct Idiom {
    pub wound: &'static str,
    pub wounded: &'static str,
    pub unhurt: &'static str,
    pub unharmed: &'static str,
    /// What a follower is called who has to sit out for a while.
    pub benched: &'static str,
    pub benches: &'static str,
}

impl Idiom {
    pub fn of(rules: &Rules) -> Self {
        let [wound, wounded, unhurt, unharmed, benched, benches] =
            match rules.shipped_words().unwrap_or(rules.conflict()) {
                Conflict::Fight => ["wound", "wounded", "unhurt", "unharmed", "benched", "benches"],
                Conflict::Debate => ["rebuff", "rebuffed", "unruffled", "unmoved", "tongue-tied", "quiets"],
                Conflict::Journey => ["hardship", "worn down", "fresh", "unhindered", "lagging", "slows"],
            };
        Self { wound, wounded, unhurt, unharmed, benched, benches }
    }
}
