//! How a side makes its choices in a fight.

use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::rules::exchange::Choice;
use crate::words::{excerpt, folded, integer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tactic {
    /// The choices that give the best chance of winning, with each round's target and any healing among them.
    #[default]
    Best,
    /// The same, but it never changes target or heals.
    Steady,
    /// Spend a win when the blow would tell, and a point to stay standing; never raise or push.
    Casual,
    /// Cash whenever allowed while holding this much or more; never raise.
    CashAt(u8),
    /// Strike at this margin or more, else take; never push.
    StrikeAt(u8),
}

impl Tactic {
    /// Whether the tactic weighs its choices. The others follow a fixed rule.
    pub fn takes_judgement(self) -> bool {
        matches!(self, Self::Best | Self::Steady)
    }

    /// This tactic, or `casual` if it takes judgement.
    pub fn without_judgement(self) -> Self {
        if self.takes_judgement() { Self::Casual } else { self }
    }

    /// Whether these rules offer the choice that the tactic is about.
    pub fn suits(self, rules: &Rules) -> bool {
        let spend = rules.choices().map(|choices| choices.spend);
        match self {
            Self::Best | Self::Steady | Self::Casual => true,
            Self::CashAt(_) => spend == Some(Choice::Cash),
            Self::StrikeAt(_) => spend == Some(Choice::Strike),
        }
    }
}

impl std::fmt::Display for Tactic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Best => f.write_str("best"),
            Self::Steady => f.write_str("steady"),
            Self::Casual => f.write_str("casual"),
            Self::CashAt(least) => write!(f, "cash-at:{least}"),
            Self::StrikeAt(least) => write!(f, "strike-at:{least}"),
        }
    }
}

impl std::str::FromStr for Tactic {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let words = folded(text).replace(' ', "");
        let least = |number| limits::within("a tactic's number", number, limits::TALLY).map(|least| least as u8);
        match words.split_once(':').and_then(|(name, number)| Some((name, integer(number)?))) {
            None if words == "best" => Ok(Self::Best),
            None if words == "steady" => Ok(Self::Steady),
            None if words == "casual" => Ok(Self::Casual),
            Some(("cash-at", number)) => least(number).map(Self::CashAt),
            Some(("strike-at", number)) => least(number).map(Self::StrikeAt),
            _ => refuse!("{} is not a tactic: best, steady, casual, cash-at:N or strike-at:N", excerpt(text)),
        }
    }
}
