//! The ways in which a set-up can be made harder or easier, longer or shorter.

use std::sync::Arc;

use crate::encounter::{Setup, even_group_sizes};
use crate::limits;
use crate::rules::challenge::Stage;
use crate::rules::fighter::{Id, Side};
use crate::rules::options::{Setting, ValueKind};
use crate::rules::system::FightSystem;
use crate::rules::{Rules, Shape};
use crate::sheet::rating::LADDER;
use crate::sheet::{Follower, Rating, Scale, Sheet};
use crate::words::{integer, plural, signed};

/// All the fighters on one side whose names differ only in their numbers, such as Imp 1 and Imp 2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Namesakes {
    side: Side,
    name: String,
}

/// A number on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Edge,
    Armour,
    Followers,
}

/// One change to a set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// Sets the rule option with this key. `steps` is how far the new value is from the present one.
    Rule { key: &'static str, value: String, steps: usize },
    /// Moves every ability of these fighters. In a coin contest, which has no ratings, it moves their hero points.
    Rating { who: Vec<Id>, by: i16 },
    /// Adds this many copies of a kind of fighter, or removes some if the number is negative.
    Number(Namesakes, i16),
    /// Moves the round to which a side must hold.
    Hold(Side, i16),
    /// Moves the number of losses at which a side breaks.
    BreakAt(Side, i16),
    /// Changes a trait of a kind of fighter by this amount.
    Trait(Namesakes, Trait, i16),
    /// Gives these fighters regeneration, or takes it away if they have it.
    Regeneration(Namesakes),
    /// Makes these fighters minions, or full fighters if they are minions.
    Minions(Namesakes),
    /// Puts these fighters into one group, or splits them up if they are grouped.
    Grouping(Namesakes),
}

impl Namesakes {
    pub fn of(setup: &Setup, id: Id) -> Self {
        let entrant = &setup.cast[id.index()];
        Self { side: entrant.side, name: entrant.sheet.base_name().into() }
    }

    pub fn members(&self, setup: &Setup) -> Vec<Id> {
        setup.ids().filter(|&id| Self::of(setup, id) == *self).collect()
    }

    /// The sheet of the first of these fighters, which stands for them all.
    fn first<'a>(&self, setup: &'a Setup) -> Option<&'a Sheet> {
        self.members(setup).first().map(|id| &*setup.cast[id.index()].sheet)
    }

    fn is_grouped(&self, setup: &Setup) -> bool {
        self.members(setup).iter().any(|id| setup.cast[id.index()].leader.is_some())
    }

    /// The name to show for these fighters, in the plural if there are several: "Troll" or "Imps".
    fn title(&self, setup: &Setup) -> String {
        if self.members(setup).len() > 1 { plural(&self.name) } else { self.name.clone() }
    }

    /// Applies `change` to the sheet of each of these fighters. Returns `None` as soon as `change` does.
    fn change(&self, setup: &mut Setup, change: impl Fn(&mut Sheet) -> Option<()>) -> Option<()> {
        self.members(setup).into_iter().try_for_each(|id| change(Arc::make_mut(&mut setup.cast[id.index()].sheet)))
    }
}

impl Trait {
    fn name(self, rules: &Rules) -> &'static str {
        match self {
            Self::Edge if rules.has_factors() => "ODF",
            Self::Edge => "edge",
            Self::Armour if rules.has_factors() => "DDF",
            Self::Armour => "armour",
            Self::Followers => "followers",
        }
    }

    /// The number on the sheet that holds this trait. Where the rules read damage factors and the sheet gives one, the
    /// factor stands in for edge or armour. Returns `None` for followers, which are a list.
    fn number_mut<'a>(self, sheet: &'a mut Sheet, rules: &Rules) -> Option<&'a mut i16> {
        let (factor, rank) = match self {
            Self::Edge => (&mut sheet.traits.factors.odf, &mut sheet.traits.edge),
            Self::Armour => (&mut sheet.traits.factors.ddf, &mut sheet.traits.armour),
            Self::Followers => return None,
        };
        Some(factor.as_mut().filter(|_| rules.has_factors()).unwrap_or(rank.on_mut(rules.scale())))
    }

    fn of(self, sheet: &Sheet, rules: &Rules) -> i16 {
        self.number_mut(&mut sheet.clone(), rules).map_or(sheet.followers.len() as i16, |number| *number)
    }

    /// Changes the trait by `by`. Returns `None` if that would take it below 0, or if the rules do not read it.
    fn shift(self, sheet: &mut Sheet, rules: &Rules, by: i16) -> Option<()> {
        let to = self.of(sheet, rules) + by;
        if to < 0 {
            return None;
        }
        let stats = |sheet: &Sheet| rules.fight().map(|fight| fight.stats(sheet, rules.conflict()));
        let before = stats(sheet);
        match self.number_mut(sheet, rules) {
            Some(number) => *number = to,
            None => sheet.followers.resize(to as usize, Follower::default()),
        }
        let has_effect = self == Self::Followers || stats(sheet) != before;
        if has_effect { Some(()) } else { None }
    }
}

/// The change of rating on this scale that is worth about one level of Fudge.
pub fn rating_step(scale: Scale) -> i16 {
    if scale == Scale::D20 { 3 } else { 1 }
}

/// The rating of a side, which is taken to be that of its first fighter.
pub fn rating(setup: &Setup, side: Side) -> Option<i16> {
    let sheet = &setup.cast.iter().find(|entrant| entrant.side == side)?.sheet;
    Some(sheet.rating(setup.rules.scale()).map_or(sheet.points.into(), |rating| rating.number()))
}

/// The fighters on the sides for which `on` is true.
pub fn fighters(setup: &Setup, on: impl Fn(Side) -> bool) -> Vec<Id> {
    setup.ids().filter(|id| on(setup.cast[id.index()].side)).collect()
}

/// The values worth trying for an option, in order, with the present one among them. The list is empty for tables and
/// text.
pub fn values(setting: &Setting) -> Vec<String> {
    let words = |words: &[&str]| words.iter().map(|&word| word.into()).collect();
    match &setting.kind {
        ValueKind::Switch => words(&["off", "on"]),
        ValueKind::Level => words(&LADDER),
        ValueKind::OneOf(names) => words(names),
        ValueKind::Number(range) => {
            let now = integer(&setting.value).unwrap_or(0) as i16;
            // The list is seven numbers around the present one, moved along as needed to stay within the range.
            let first = (now - 3).min(range.end() - 6).max(*range.start());
            (first..=*range.end()).take(7).map(|number| number.to_string()).collect()
        }
        ValueKind::Table(..) | ValueKind::Words(_) | ValueKind::Stages | ValueKind::Text => Vec::new(),
    }
}

/// The rating at which a foe regenerates if Tune gives it regeneration: a little under an ordinary rating.
fn usual_regeneration(scale: Scale) -> Option<Rating> {
    scale.ordinary().map(|rating| rating.shifted(-rating_step(scale)))
}

impl Adjustment {
    /// Applies the adjustments, or returns `None` if that makes a set-up that cannot be played. Any change of rating
    /// must come before a change of number, because adding or removing fighters changes their ids.
    pub fn apply(setup: &Setup, adjustments: &[Self]) -> Option<Setup> {
        let rules = adjustments.iter().filter_map(|adjustment| match adjustment {
            Self::Rule { key, value, .. } => Some((*key, value.as_str())),
            _ => None,
        });
        let mut adjusted = Setup { rules: Arc::new(setup.rules.with(rules).ok()?), ..setup.clone() };
        adjustments.iter().try_for_each(|adjustment| adjustment.make(setup, &mut adjusted))?;
        let is_playable = adjusted.check().is_ok() && adjusted.ready().is_ok();
        if is_playable { Some(adjusted) } else { None }
    }

    /// Makes this adjustment to `setup`, or returns `None` if it cannot be made. `original` is the set-up before any
    /// adjustment. Rule options are left to [`Adjustment::apply`], which sets them all at once.
    fn make(&self, original: &Setup, setup: &mut Setup) -> Option<()> {
        let scale = setup.rules.scale();
        match *self {
            Self::Rule { .. } => {}
            Self::Rating { ref who, by } => who.iter().try_for_each(|&id| shift_fighter(setup, id, by))?,
            Self::Number(ref kind, by) => {
                let members = kind.members(setup);
                for _ in 0..by {
                    setup.duplicate(*members.last()?);
                }
                let removed = usize::from(by.min(0).unsigned_abs());
                let kept = members.len().checked_sub(removed)?;
                setup.remove(&members[kept..]);
            }
            Self::Hold(side, by) | Self::BreakAt(side, by) => {
                let mut goal = setup.goals.of(side);
                let number = if matches!(self, Self::Hold(..)) { &mut goal.hold } else { &mut goal.break_at };
                *number = Some((*number)?.checked_add_signed(by).filter(|&number| number > 0)?);
                setup.goals.set(side, goal);
            }
            Self::Trait(ref kind, which, by) => kind.change(setup, |sheet| which.shift(sheet, &original.rules, by))?,
            Self::Regeneration(ref kind) => {
                let has_regeneration = kind.first(original)?.traits.regenerates.on(scale).is_some();
                kind.change(setup, |sheet| {
                    sheet.traits.regenerates.clear(scale);
                    if !has_regeneration {
                        sheet.traits.regenerates.set(usual_regeneration(scale)?);
                    }
                    Some(())
                })?;
            }
            Self::Minions(ref kind) => {
                let are_minions = kind.first(original)?.traits.minion;
                kind.change(setup, |sheet| {
                    sheet.traits.minion = !are_minions;
                    Some(())
                })?;
            }
            Self::Grouping(ref kind) => {
                let members = kind.members(setup);
                if members.len() < 2 {
                    return None;
                }
                let count = members.len() as u16;
                let groups = if kind.is_grouped(original) { count } else { 1 };
                setup.regroup(&members, &even_group_sizes(count, groups));
            }
        }
        Some(())
    }

    /// The size of the adjustment, in levels of rating or their rough equivalent.
    pub fn size(&self, setup: &Setup) -> f64 {
        let levels = |by: &i16| f64::from(by.abs()) / f64::from(rating_step(setup.rules.scale()));
        match self {
            Self::Rule { steps, .. } => *steps as f64,
            Self::Rating { by, .. } | Self::Trait(_, Trait::Edge | Trait::Armour, by) => levels(by),
            Self::Trait(_, Trait::Followers, by) | Self::Hold(_, by) | Self::BreakAt(_, by) => f64::from(by.abs()),
            // One fighter more or fewer matters less when there are many of them.
            Self::Number(kind, by) => f64::from(by.abs()) * (2.0 / kind.members(setup).len() as f64).min(1.5),
            Self::Regeneration(_) | Self::Minions(_) | Self::Grouping(_) => 1.5,
        }
    }

    /// Says what changes, and from what to what, as in "Risk: Poor → Fair" or "Imps: 4 → 2".
    pub fn label(&self, setup: &Setup) -> Option<String> {
        let scale = setup.rules.scale();
        let present_then_toggled = |is_on: bool, [off, on]: [String; 2]| if is_on { [on, off] } else { [off, on] };
        let (what, [from, to]) = match self {
            Self::Rule { key, value, .. } => {
                let setting = setup.rules.settings().into_iter().find(|setting| setting.key == *key)?;
                if setting.kind == ValueKind::Stages {
                    return stages_label(&setup.rules, &setup.rules.with([(*key, value.as_str())]).ok()?);
                }
                (setting.label.into(), [&setting.value, value].map(|value| value.replace(',', " or ")))
            }
            Self::Rating { who, by } => return Some(rating_label(setup, who, *by)),
            Self::Number(kind, by) => {
                let count = kind.members(setup).len() as i16;
                (plural(&kind.name), [count, count + by].map(|count| count.to_string()))
            }
            Self::Hold(side, by) => {
                let now = i32::from(setup.goals.of(*side).hold?);
                ("Rounds to hold".into(), [now, now + i32::from(*by)].map(|rounds| rounds.to_string()))
            }
            Self::BreakAt(side, by) => {
                let now = i32::from(setup.goals.of(*side).break_at?);
                let what = format!("{}, out before they run", setup.sides.get(side.index())?);
                (what, [now, now + i32::from(*by)].map(|count| count.to_string()))
            }
            Self::Trait(kind, which, by) => {
                let now = which.of(kind.first(setup)?, &setup.rules);
                let name = which.name(&setup.rules);
                (format!("{}, {name}", kind.title(setup)), [now, now + by].map(|number| number.to_string()))
            }
            Self::Regeneration(kind) => {
                let now = kind.first(setup)?.traits.regenerates.on(scale);
                let rating = now.or(usual_regeneration(scale))?.to_string();
                (
                    format!("{}, {}", kind.title(setup), setup.rules.words().regeneration()),
                    present_then_toggled(now.is_some(), ["none".into(), rating]),
                )
            }
            Self::Minions(kind) => (
                kind.title(setup),
                present_then_toggled(kind.first(setup)?.traits.minion, ["full fighters", "minions"].map(String::from)),
            ),
            Self::Grouping(kind) => {
                let is_grouped = kind.is_grouped(setup);
                (
                    kind.title(setup),
                    present_then_toggled(
                        is_grouped,
                        ["each alone", if is_grouped { "grouped" } else { "one group" }].map(String::from),
                    ),
                )
            }
        };
        Some(format!("{what}: {from} → {to}"))
    }
}

/// A label that lists each stage whose Difficulty changes.
fn stages_label(from: &Rules, to: &Rules) -> Option<String> {
    let (Shape::Challenge(from), Shape::Challenge(to)) = (from.shape(), to.shape()) else { return None };
    let label = |(index, (old, new)): (usize, (&Stage, &Stage))| {
        (old != new).then(|| format!("{}, Difficulty: {} → {}", from.stage_name(index), old.difficulty, new.difficulty))
    };
    Some(from.stages.iter().zip(&to.stages).enumerate().filter_map(label).collect::<Vec<_>>().join(" · "))
}

/// A label for a change of rating. It names the first three kinds of fighter, and sums up any others in one phrase.
fn rating_label(setup: &Setup, who: &[Id], by: i16) -> String {
    let mut kinds: Vec<Namesakes> = who.iter().map(|&id| Namesakes::of(setup, id)).collect();
    kinds.dedup();
    let label = |kind: &Namesakes| {
        let title = kind.title(setup);
        let sheet = kind.first(setup)?;
        Some(match sheet.rating(setup.rules.scale()) {
            Some(rating) => {
                format!("{title}: {} → {}", setup.rules.written(rating), setup.rules.written(rating.shifted(by)))
            }
            None => format!("{title}, hero points: {} → {}", sheet.points, i16::from(sheet.points) + by),
        })
    };
    let mut labels: Vec<String> = kinds.iter().take(3).filter_map(label).collect();
    if kinds.len() > 3 {
        labels.push(format!("every other foe {}", signed(by)));
    }
    labels.join(" · ")
}

fn shift_fighter(setup: &mut Setup, id: Id, by: i16) -> Option<()> {
    let sheet = &mut setup.cast[id.index()].sheet;
    *sheet = shift_ratings(Sheet::clone(sheet), setup.rules.scale(), by)?.into();
    Some(())
}

/// Moves a sheet's ratings by `by`, or its points if it has no rating. Returns `None` if that would take the rating in
/// use, or the points, past a limit.
pub fn shift_ratings(mut sheet: Sheet, scale: Scale, by: i16) -> Option<Sheet> {
    let Some(in_use) = sheet.rating(scale) else {
        sheet.points = limits::within("points", i16::from(sheet.points) + by, limits::TALLY).ok()? as u8;
        return Some(sheet);
    };
    for ability in &mut sheet.abilities {
        if let Some(rating) = ability.rating.on(scale) {
            ability.rating.set(rating.shifted(by));
        }
    }
    let is_within_limits = in_use.shifted(by).number() == in_use.number() + by;
    if is_within_limits { Some(sheet) } else { None }
}
