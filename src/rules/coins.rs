//! Coin contests and the coup de grace.

pub use super::event::Defeat;
use super::event::Outcome;
use super::fighter::Id;
use super::fighter::Side;
use super::options::HasOptions;
use super::options::Provenance::{Ours, Source};
use super::options::{RuleOption, TextValue, Value, ValueKind, pick, rising};
use crate::dice::Face;
use crate::refusal::Result;
use crate::sheet::{Ability, Category, Relevance, SectionKind, Sheet};

/// What a side adds to its toss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Boost {
    Marginal,
    Full,
    Point,
}

impl Boost {
    /// From the cheapest to the dearest.
    pub const ALL: [Self; 3] = [Self::Marginal, Self::Full, Self::Point];

    /// The boost that a side gets for ticking an ability of this relevance.
    pub fn of(relevance: Relevance) -> Option<Self> {
        [Some(Self::Full), Some(Self::Marginal), None][relevance as usize]
    }
}

impl TextValue for Category {
    fn write(&self) -> String {
        self.name().into()
    }

    fn read(&mut self, text: &str) -> Result<()> {
        pick(text, &Self::NAMES, &Self::ALL).map(|picked| *self = picked)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coins {
    pub category: Category,
    /// The coins that a side starts with: usually, and when its leader opens with a fully relevant ability.
    pub starting_coins: [i16; 2],
    /// The score, in half points, for heads and then for each [`Boost`].
    pub scores: [i16; 4],
    /// Victory points lost beyond the last coin that make a defeat Major, and Complete.
    pub defeats: [i16; 2],
}

impl Coins {
    pub const USUAL: Self =
        Self { category: Category::Physical, starting_coins: [1, 2], scores: [2, 1, 2, 2], defeats: [1, 2] };

    /// An ability's relevance as the GM set it or, failing that, as its category suggests. Things and flaws are
    /// irrelevant until the GM says otherwise.
    pub fn called(&self, sheet: &Sheet, ability: &Ability) -> Relevance {
        let suits = sheet.kind_of(ability) == SectionKind::Rated
            && ability.category.is_none_or(|category| category == self.category);
        ability.relevance.unwrap_or(if suits { Relevance::Full } else { Relevance::Irrelevant })
    }

    /// An ability's relevance after any downgrade of its category.
    pub fn relevance(&self, sheet: &Sheet, ability: &Ability) -> Relevance {
        match (self.called(sheet, ability), sheet.downgraded.contains(&ability.category.unwrap_or(self.category))) {
            (called, false) => called,
            (Relevance::Full, true) => Relevance::Marginal,
            _ => Relevance::Irrelevant,
        }
    }

    pub fn coins_for(&self, leader: &Sheet) -> i16 {
        self.starting_coins
            [usize::from(leader.ability().is_some_and(|opening| self.relevance(leader, opening) == Relevance::Full))]
    }

    /// How many of each [`Boost`] a sheet can still give.
    pub fn reserves(&self, sheet: &Sheet, points: u8) -> [u16; 3] {
        let mut reserves = [0, 0, points.into()];
        for ability in &sheet.abilities {
            if let Some(boost) = Boost::of(self.relevance(sheet, ability)) {
                reserves[boost as usize] += u16::from(ability.unticked());
            }
        }
        reserves
    }

    /// A side's score in half points.
    pub fn score(&self, coin: Face, boosts: [Option<Boost>; 2]) -> i16 {
        coin * self.scores[0] + boosts.iter().flatten().map(|&boost| self.scores[1 + boost as usize]).sum::<i16>()
    }

    /// Which side is lower, and the victory points that it loses.
    pub fn loss(scores: [i16; 2]) -> Option<(usize, i16)> {
        let apart = scores[0] - scores[1];
        (apart != 0).then(|| (usize::from(apart > 0), (apart.abs() + 1) / 2))
    }

    /// The defeat, if any, of a side left with `coins`. The count goes below 0 for points lost beyond the last coin.
    pub fn defeat(&self, coins: i16) -> Option<Defeat> {
        match -coins {
            ..0 => None,
            past if past >= self.defeats[1] => Some(Defeat::Complete),
            past if past >= self.defeats[0] => Some(Defeat::Major),
            _ => Some(Defeat::Minor),
        }
    }

    /// Which side a coup by `victor` defeats, and how badly.
    pub fn coup(victor: usize, scores: [i16; 2]) -> (usize, Defeat) {
        match Self::loss(scores) {
            None => (victor, Defeat::Minor),
            Some((loser, _)) if loser == victor => (victor, Defeat::Major),
            Some((loser, _)) => (loser, Defeat::Complete),
        }
    }

    /// The chances that a coup with these boosts wins, draws and loses.
    pub fn coup_chances(&self, victor: usize, boosts: [[Option<Boost>; 2]; 2]) -> [f64; 3] {
        let mut chances = [0.0; 3];
        for coins in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            let (_, defeat) = Self::coup(victor, [0, 1].map(|side| self.score(coins[side], boosts[side])));
            chances[[1, 2, 0][defeat as usize]] += 0.25;
        }
        chances
    }

    /// Writes a defeat's consequence on the leader's sheet.
    pub fn suffer(&self, leader: &mut Sheet, defeat: Defeat) {
        match defeat {
            Defeat::Minor => {
                let of_category =
                    |ability: &&mut Ability| ability.category.is_none_or(|category| category == self.category);
                leader.abilities.iter_mut().filter(of_category).for_each(|ability| ability.ticked = ability.boxes());
            }
            Defeat::Major => leader.downgraded.push(self.category),
            Defeat::Complete => leader.effects.push("Out of the game: a Complete Defeat".into()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Coup {
    #[default]
    Untried,
    Trying,
    Tried,
}

/// The state of a coin contest, for each of its two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CoinContest {
    pub coins: [i16; 2],
    /// What the leader, and an ally, add to the next toss.
    pub boosts: [[Option<Boost>; 2]; 2],
    pub defeat: Option<(Side, Defeat)>,
    pub coup: Coup,
}

/// Why a side cannot add a boost to the next toss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoostError {
    NotInACoup,
    SecondInACoup,
    AddedAlready,
}

impl CoinContest {
    /// Adds a boost to the next toss, from a side's leader (slot 0) or from an ally (1).
    pub fn add(&mut self, side: usize, slot: usize, boost: Boost) -> Result<(), BoostError> {
        let has_added = self.boosts[side] != [None; 2];
        match &mut self.boosts[side][slot] {
            _ if self.coup == Coup::Trying && boost == Boost::Marginal => return Err(BoostError::NotInACoup),
            _ if self.coup == Coup::Trying && has_added => return Err(BoostError::SecondInACoup),
            Some(_) => return Err(BoostError::AddedAlready),
            free => *free = Some(boost),
        }
        Ok(())
    }

    pub fn may_add(mut self, side: usize, slot: usize, boost: Boost) -> bool {
        self.add(side, slot, boost).is_ok()
    }

    /// The coins that a side has left.
    pub fn left(&self, side: Side) -> i16 {
        self.coins[side.index().min(1)].max(0)
    }

    /// Plays a toss, spending the boosts, and gives the scores. A defeat is noted in `self`.
    pub fn toss(&mut self, rules: &Coins, coins: [Face; 2]) -> [i16; 2] {
        let boosts = std::mem::take(&mut self.boosts);
        let scores = [0, 1].map(|side| rules.score(coins[side], boosts[side]));
        if let (Coup::Trying, Some((beaten, _))) = (self.coup, self.defeat) {
            let (loser, defeat) = Coins::coup(1 - beaten.index(), scores);
            self.coup = Coup::Tried;
            self.defeat = Some((Side(loser as u8), defeat));
        } else if let Some((loser, points)) = Coins::loss(scores) {
            self.coins[loser] -= points;
            self.defeat = rules.defeat(self.coins[loser]).map(|defeat| (Side(loser as u8), defeat));
        }
        scores
    }

    /// How the contest has ended, unless a coup is under way. A victor whose coup is drawn is still the winner; if the
    /// coup is lost, nobody wins.
    pub fn outcome(&self) -> Option<Outcome> {
        match (self.coup, self.defeat?) {
            (Coup::Trying, _) => None,
            (Coup::Tried, (victor, Defeat::Minor)) => Some(Outcome::Won(victor)),
            (Coup::Tried, (_, Defeat::Major)) => Some(Outcome::Draw),
            (_, (loser, _)) => Some(Outcome::Won(Side(1 - loser.0))),
        }
    }
}

/// Which of two leaders has the higher score in a toss, unless it is a tie.
pub fn toss_winner(leaders: [Id; 2], scores: [i16; 2]) -> Option<Id> {
    (scores[0] != scores[1]).then(|| leaders[usize::from(scores[1] > scores[0])])
}

impl HasOptions for Coins {
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        vec![
            Source
                .option(
                    "category",
                    "Kind of contest",
                    Value::Text(&mut self.category, ValueKind::OneOf(&Category::NAMES)),
                )
                .help("A defeat's consequence falls on abilities of this category."),
            Source
                .option(
                    "coins",
                    "Coins to start",
                    Value::Numbers(&mut self.starting_coins, &["Usually", "Fully relevant"], 1..=20),
                )
                .help("By the relevance of the leader's opening ability."),
            Ours.option(
                "scores",
                "Scores, in half points",
                Value::Numbers(&mut self.scores, &["Heads", "Marginal", "Fully relevant", "Hero point"], 1..=10),
            )
            .help("The lower side loses the difference, rounded up, in coins."),
            Ours.option(
                "defeats",
                "Points past the last coin",
                Value::Numbers(&mut self.defeats, &["Major", "Complete"], 1..=10),
            )
            .help("Losing the last coin is a Minor Defeat. The Complete threshold is the source's."),
        ]
    }

    fn check(&self) -> Result<()> {
        rising("coins", &self.starting_coins, "a fully relevant ability would start worse off")?;
        rising("scores", &self.scores[1..3], "a marginal ability would beat a fully relevant one")?;
        rising("defeats", &self.defeats, "a Complete Defeat would come before a Major one")
    }
}
