//! How a side makes its choices in a fight.

use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::rules::exchange::Choice;
use crate::words::{excerpt, folded, integer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tactic {
    /// Makes whichever choices give the best chance of winning, including each round's target and any healing.
    #[default]
    Best,
    /// Plays like `Best`, but never changes target or heals.
    Steady,
    /// Spends a win when the blow would do real harm, and spends a point only to stay standing. It never raises or
    /// pushes.
    Casual,
    /// Cashes whenever that is allowed and the riding bonus is at least this number. It never raises.
    CashAt(u8),
    /// Strikes after a win by at least this margin, and otherwise takes the win into the pool. It never pushes.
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
