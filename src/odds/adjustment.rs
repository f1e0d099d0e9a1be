//! The ways in which a set-up can be made harder or easier, longer or shorter.

use std::sync::Arc;

use crate::encounter::{Entrant, Setup};
use crate::limits;
use crate::rules::Shape;
use crate::rules::challenge::Stage;
use crate::rules::fighter::{Id, Side};
use crate::rules::options::{Setting, TextValue, ValueKind};
use crate::rules::race::{Goal, Race};
use crate::sheet::Scale;
use crate::sheet::rating::LADDER;
use crate::words::{counted, integer, plural, signed};

/// One change to a set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// A rule option, by its key, and how many steps that is from where it stood.
    Rule { key: &'static str, value: String, steps: usize },
    /// Moves every ability of these fighters. In a coin contest, which has no ratings, it moves their hero points.
    Rating { who: Vec<Id>, by: i16 },
    /// More or fewer like this one, who is the last of their kind.
    Number { like: Id, by: i16 },
}

/// The rating that is worth about one level of Fudge.
pub fn rating_step(scale: Scale) -> i16 {
    if scale == Scale::D20 { 3 } else { 1 }
}

/// What the rating of a side is taken to be: that of its first fighter.
pub fn rating(setup: &Setup, side: Side) -> Option<i16> {
    let sheet = &setup.cast.iter().find(|entrant| entrant.side == side)?.sheet;
    Some(sheet.rating(setup.rules.scale()).map_or(sheet.points.into(), |rating| rating.number()))
}

pub fn fighters(setup: &Setup, on: impl Fn(Side) -> bool) -> Vec<Id> {
    setup.ids().filter(|id| on(setup.cast[id.index()].side)).collect()
}

/// The values worth trying for an option, in order, with the present one among them. None for tables and text.
pub fn values(setting: &Setting) -> Vec<String> {
    let words = |words: &[&str]| words.iter().map(|&word| word.into()).collect();
    match &setting.kind {
        ValueKind::Switch => words(&["off", "on"]),
        ValueKind::Level => words(&LADDER),
        ValueKind::OneOf(names) => words(names),
        ValueKind::Number(range) => {
            let now = integer(&setting.value).unwrap_or(0) as i16;
            let first = (now - 3).min(range.end() - 6).max(*range.start());
            (first..=*range.end()).take(7).map(|number| number.to_string()).collect()
        }
        ValueKind::Table(..) | ValueKind::Words(_) | ValueKind::Stages | ValueKind::Text => Vec::new(),
    }
}

/// For each thing that Tune can vary for `side`, the adjustments to try.
pub fn adjustment_lists(setup: &Setup, side: Side) -> Vec<Vec<Adjustment>> {
    let option = |key: &'static str| {
        let Some(setting) = setup.rules.settings().into_iter().find(|setting| setting.key == key) else {
            return vec![];
        };
        let values = values(&setting);
        let now = values.iter().position(|value| *value == setting.value).unwrap_or(0);
        let others = values.into_iter().enumerate().filter(|(index, _)| *index != now);
        others.map(|(index, value)| Adjustment::Rule { key, value, steps: index.abs_diff(now) }).collect()
    };
    let foes = fighters(setup, |other| other != side);
    let around = |most: i16| (-most..=most).filter(|&by| by != 0);
    let ratings =
        |most, step: i16| around(most).map(|by| Adjustment::Rating { who: foes.clone(), by: by * step }).collect();
    match setup.rules.shape() {
        Shape::Fight(_) if setup.rules.risk().is_some() => vec![option("risk"), ratings(3, 1), numbers(setup, &foes)],
        Shape::Fight(_) => vec![ratings(12, 2), numbers(setup, &foes)],
        Shape::Challenge(challenge) => {
            vec![around(8).filter_map(|by| difficulties(&challenge.stages, by)).collect(), option("attempts")]
        }
        Shape::Race(race) if race.is_chase() => vec![option("gap"), option("margin"), ratings(3, 1)],
        Shape::Race(Race { goal: Goal::Race { margin: 0, .. }, .. }) => vec![option("length"), ratings(3, 1)],
        Shape::Race(_) => vec![option("margin"), ratings(3, 1)],
        Shape::Coins(coins) => {
            let starting_coins = |by: i16| {
                let value = format!("{},{}", coins.starting_coins[0] + by, coins.starting_coins[1] + by);
                Adjustment::Rule { key: "coins", value, steps: by.unsigned_abs().into() }
            };
            vec![around(3).map(starting_coins).collect(), ratings(4, 1)]
        }
    }
}

/// The stages with `by` boons dealt round them from the last, or taken away.
fn difficulties(stages: &[Stage], by: i16) -> Option<Adjustment> {
    let mut stages = stages.to_vec();
    for index in (0..stages.len()).rev().cycle().take(by.unsigned_abs().into()) {
        stages[index].difficulty = Some(stages[index].difficulty + by.signum()).filter(|&boons| boons > 0)?;
    }
    Some(Adjustment::Rule { key: "stages", value: stages.write(), steps: usize::from(by.unsigned_abs()).div_ceil(2) })
}

/// Those on the same side as `like` with the same name but for its number.
fn kin(setup: &Setup, like: Id) -> Vec<Id> {
    let like = &setup.cast[like.index()];
    let is_kin = |other: &Entrant| other.side == like.side && other.sheet.kind().0 == like.sheet.kind().0;
    setup.ids().filter(|id| is_kin(&setup.cast[id.index()])).collect()
}

/// More and fewer of the commonest kind of foe.
fn numbers(setup: &Setup, foes: &[Id]) -> Vec<Adjustment> {
    let Some((count, like)) = foes.iter().map(|&id| (kin(setup, id).len() as i16, id)).max() else { return Vec::new() };
    let step = (count / 6).max(1);
    [-3, -2, -1, 1, 2, 3]
        .map(|by| by * step)
        .into_iter()
        .filter(|by| count + by > 0)
        .map(|by| Adjustment::Number { like, by })
        .collect()
}

impl Adjustment {
    /// Applies the adjustments, or gives `None` if that makes a set-up that cannot be played.
    pub fn apply(setup: &Setup, adjustments: &[Self]) -> Option<Setup> {
        let rules = adjustments.iter().filter_map(|adjustment| match adjustment {
            Self::Rule { key, value, .. } => Some((*key, value.as_str())),
            _ => None,
        });
        let mut adjusted = Setup { rules: Arc::new(setup.rules.with(rules).ok()?), ..setup.clone() };
        for adjustment in adjustments {
            match *adjustment {
                Self::Rule { .. } => {}
                Self::Rating { ref who, by } => who.iter().try_for_each(|&id| shift(&mut adjusted, id, by))?,
                Self::Number { like, by: more @ 0.. } => (0..more).for_each(|_| adjusted.duplicate(like)),
                Self::Number { like, by } => {
                    let kin = kin(&adjusted, like);
                    adjusted.remove(&kin[kin.len().checked_sub(by.unsigned_abs().into())?..]);
                }
            }
        }
        (adjusted.check().is_ok() && adjusted.ready().is_ok()).then_some(adjusted)
    }

    /// How great a change it is, in levels of rating or the like.
    pub fn size(&self, setup: &Setup) -> f64 {
        match self {
            Self::Rule { steps, .. } => *steps as f64,
            Self::Rating { by, .. } => f64::from(by.abs()) / f64::from(rating_step(setup.rules.scale())),
            Self::Number { like, by } => f64::from(by.abs()) * (2.0 / kin(setup, *like).len() as f64).min(1.5),
        }
    }

    /// In the table's words, such as "Fair risk", "Troll at 17W" or "6 Imps".
    pub fn label(&self, setup: &Setup) -> String {
        match self {
            Self::Rule { key: "risk", value, .. } => format!("{value} risk"),
            Self::Rule { key: "stages", value, .. } => {
                format!("Difficulties {}", value.replace(',', ", ").replace(':', " "))
            }
            Self::Rule { key: "coins", value, .. } => format!("{} coins to start", value.replace(',', " or ")),
            Self::Rule { key: "margin", value, .. } => format!("a margin of {value}"),
            Self::Rule { key: "gap", value, .. } => format!("a head start of {value}"),
            Self::Rule { key: "length", value, .. } => counted(integer(value).unwrap_or(0), "stage"),
            Self::Rule { key: "attempts", value, .. } => counted(integer(value).unwrap_or(0), "attempt"),
            Self::Rule { key, value, .. } => format!("{key} {value}"),
            Self::Rating { who, by } => rating_label(setup, who, *by),
            Self::Number { like, by } => {
                counted(kin(setup, *like).len() as i16 + by, setup.cast[like.index()].sheet.kind().0)
            }
        }
    }
}

fn rating_label(setup: &Setup, who: &[Id], by: i16) -> String {
    let (scale, sheet) = (setup.rules.scale(), |id: &Id| &setup.cast[id.index()].sheet);
    let Some(first) = who.first().map(sheet) else { return String::new() };
    let alike =
        who.iter().map(sheet).all(|one| one.kind().0 == first.kind().0 && one.rating(scale) == first.rating(scale));
    let name = match who.len() {
        1 => first.name.clone(),
        _ if alike => plural(first.kind().0),
        _ => "every foe".into(),
    };
    match first.rating(scale) {
        None => format!("{name} with {} {}", counted(by.abs(), "hero point"), if by > 0 { "more" } else { "fewer" }),
        Some(rating) if alike => format!("{name} at {}", rating.shifted(by)),
        Some(_) => format!("{name} at {}{}", signed(by), if scale == Scale::Pool { "d" } else { "" }),
    }
}

/// `None` if that would take the rating in use, or the points, past a limit.
fn shift(setup: &mut Setup, id: Id, by: i16) -> Option<()> {
    let scale = setup.rules.scale();
    let sheet = Arc::make_mut(&mut setup.cast[id.index()].sheet);
    let Some(in_use) = sheet.rating(scale) else {
        sheet.points = limits::within("points", i16::from(sheet.points) + by, limits::TALLY).ok()? as u8;
        return Some(());
    };
    for ability in &mut sheet.abilities {
        if let Some(rating) = ability.rating.on(scale) {
            ability.rating.set(rating.shifted(by));
        }
    }
    (in_use.shifted(by).number() == in_use.number() + by).then_some(())
}
