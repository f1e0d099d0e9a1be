//! The ways in which a set-up can be made harder or easier, longer or shorter.

use std::sync::Arc;

use crate::encounter::{Entrant, Setup};
use crate::limits;
use crate::rules::System;
use crate::rules::challenge::Stage;
use crate::rules::fighter::{Id, Side};
use crate::rules::options::{Setting, Shape, Written};
use crate::sheet::Scale;
use crate::sheet::rating::LADDER;
use crate::words::{counted, integer, plural, signed};

/// One change to a set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notch {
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
    match &setting.shape {
        Shape::Switch => words(&["off", "on"]),
        Shape::Level => words(&LADDER),
        Shape::OneOf(names) => words(names),
        Shape::Number(range) => {
            let now = integer(&setting.value).unwrap_or(0) as i16;
            let first = (now - 3).min(range.end() - 6).max(*range.start());
            (first..=*range.end()).take(7).map(|number| number.to_string()).collect()
        }
        Shape::Table(..) | Shape::Text => Vec::new(),
    }
}

/// Each dial that Tune turns for `side`, as its notches other than the present one.
pub fn dials(setup: &Setup, side: Side) -> Vec<Vec<Notch>> {
    let option = |key: &'static str| {
        let Some(setting) = setup.rules.settings().into_iter().find(|setting| setting.key == key) else {
            return vec![];
        };
        let values = values(&setting);
        let now = values.iter().position(|value| *value == setting.value).unwrap_or(0);
        let others = values.into_iter().enumerate().filter(|(index, _)| *index != now);
        others.map(|(index, value)| Notch::Rule { key, value, steps: index.abs_diff(now) }).collect()
    };
    let foes = fighters(setup, |other| other != side);
    let around = |most: i16| (-most..=most).filter(|&by| by != 0);
    let ratings = |most, step: i16| around(most).map(|by| Notch::Rating { who: foes.clone(), by: by * step }).collect();
    match setup.rules.system() {
        System::Fight(fight) if fight.fudge().is_some() => vec![option("risk"), ratings(3, 1), numbers(setup, &foes)],
        System::Fight(_) => vec![ratings(12, 2), numbers(setup, &foes)],
        System::Challenge(challenge) => {
            vec![around(8).filter_map(|by| difficulties(&challenge.stages, by)).collect(), option("attempts")]
        }
        System::Race(race) if race.is_chase() => vec![option("gap"), option("margin"), ratings(3, 1)],
        System::Race(_) if setup.rules.value("margin").as_deref() == Some("0") => vec![option("length"), ratings(3, 1)],
        System::Race(_) => vec![option("margin"), ratings(3, 1)],
        System::Coins(coins) => {
            let purses = |by: i16| {
                let value = format!("{},{}", coins.purses[0] + by, coins.purses[1] + by);
                Notch::Rule { key: "coins", value, steps: by.unsigned_abs().into() }
            };
            vec![around(3).map(purses).collect(), ratings(4, 1)]
        }
    }
}

/// The stages with `by` boons dealt round them from the last, or taken away.
fn difficulties(stages: &[Stage], by: i16) -> Option<Notch> {
    let mut stages = stages.to_vec();
    for index in (0..stages.len()).rev().cycle().take(by.unsigned_abs().into()) {
        stages[index].difficulty = Some(stages[index].difficulty + by.signum()).filter(|&boons| boons > 0)?;
    }
    Some(Notch::Rule { key: "stages", value: stages.write(), steps: usize::from(by.unsigned_abs()).div_ceil(2) })
}

/// Those on the same side as `like` with the same name but for its number.
fn kin(setup: &Setup, like: Id) -> Vec<Id> {
    let like = &setup.cast[like.index()];
    let is_kin = |other: &Entrant| other.side == like.side && other.sheet.kind().0 == like.sheet.kind().0;
    setup.ids().filter(|id| is_kin(&setup.cast[id.index()])).collect()
}

/// More and fewer of the commonest kind of foe.
fn numbers(setup: &Setup, foes: &[Id]) -> Vec<Notch> {
    let Some((count, like)) = foes.iter().map(|&id| (kin(setup, id).len() as i16, id)).max() else { return Vec::new() };
    let step = (count / 6).max(1);
    [-3, -2, -1, 1, 2, 3]
        .map(|by| by * step)
        .into_iter()
        .filter(|by| count + by > 0)
        .map(|by| Notch::Number { like, by })
        .collect()
}

impl Notch {
    /// Turns the dials, or gives `None` if that makes a set-up that cannot be played.
    pub fn turn(setup: &Setup, notches: &[Self]) -> Option<Setup> {
        let rules = notches.iter().filter_map(|notch| match notch {
            Self::Rule { key, value, .. } => Some((*key, value.as_str())),
            _ => None,
        });
        let mut turned = Setup { rules: Arc::new(setup.rules.with(rules).ok()?), ..setup.clone() };
        for notch in notches {
            match *notch {
                Self::Rule { .. } => {}
                Self::Rating { ref who, by } => who.iter().try_for_each(|&id| shift(&mut turned, id, by))?,
                Self::Number { like, by: more @ 0.. } => (0..more).for_each(|_| turned.duplicate(like)),
                Self::Number { like, by } => {
                    let kin = kin(&turned, like);
                    turned.remove(&kin[kin.len().checked_sub(by.unsigned_abs().into())?..]);
                }
            }
        }
        (turned.check().is_ok() && turned.ready().is_ok()).then_some(turned)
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
