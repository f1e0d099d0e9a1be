//! What a figure is drawn from, and what its viewer has chosen.

use crate::report::costly;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::drawing::Ink;
use super::figure::Point;
use crate::encounter::{Encounter, State};
use crate::odds::{Analysis, CostlyChoice};
use crate::report::gauges::Gauge;
use crate::report::log::Audience;
use crate::report::marks::{Mark, MarkKind};
use crate::report::systems::{self, BonusReveals};
use crate::report::timeline::Timeline;
use crate::report::tint::Tint;
use crate::rules::Shape;
use crate::rules::fighter::Id;

/// The fewest rounds that a live plot spans.
const LEAST_LIVE_ROUNDS: f64 = 4.0;
/// The most rounds that a live plot spans, unless it is zoomed out.
const MOST_LIVE_ROUNDS: f64 = 8.0;

/// The win chances that are known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chances {
    /// In order of play: a count of steps, and each side's chance after them.
    pub points: Vec<(usize, Vec<f64>)>,
    /// For each turning point, in order of play, the count of steps played once it had happened.
    pub turning_points: Vec<usize>,
    /// For each costly choice, the costliest first, the count of steps played once it was made, and its label.
    pub costly_choices: Vec<(usize, String)>,
    /// In a long encounter, not every step is analysed. This is how many steps are skipped between two points. Any
    /// longer gap has yet to be worked out.
    pub steps_skipped: usize,
}

impl Chances {
    pub fn of(analysis: &Analysis, encounter: &Encounter) -> Self {
        let marked = |choice: &CostlyChoice| (choice.step + 1, costly::label(encounter, choice));
        Self {
            points: analysis.points.iter().map(|point| (point.steps, point.win.clone())).collect(),
            turning_points: analysis.turning_points.iter().map(|swing| swing.steps.end).collect(),
            costly_choices: analysis.costly_choices.iter().map(marked).collect(),
            steps_skipped: analysis.stride.saturating_sub(1),
        }
    }
}

/// How the viewer has chosen to look at a figure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// Whether this is the live plot beside a fight, which follows the latest rounds and has no words beside its marks.
    pub is_live: bool,
    /// Whether to keep back who has won, because a player could still spend a point to change that.
    pub holds_the_ending: bool,
    /// The folded lanes that have been opened, each by the first of its copies.
    pub opened: BTreeSet<Id>,
    /// The part of the round axis that has been zoomed or panned to.
    pub span: Option<RangeInclusive<f64>>,
}

/// The data that a figure is drawn from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub encounter: &'a Encounter,
    pub timeline: &'a Timeline,
    /// The win chances to plot. With `None`, the figure has no graph of them.
    pub chances: Option<&'a Chances>,
    pub audience: Audience,
}

impl Source<'_> {
    pub fn state(&self) -> &State {
        self.encounter.state()
    }

    /// The length of the whole round axis, in rounds.
    pub fn rounds(&self, view: &View) -> f64 {
        f64::from(self.state().progress.round).max(if view.is_live { LEAST_LIVE_ROUNDS } else { 1.0 })
    }

    /// The part of the round axis that is shown until the viewer zooms or pans.
    pub fn usual_span(&self, view: &View) -> RangeInclusive<f64> {
        let end = self.rounds(view);
        if view.is_live { (end - MOST_LIVE_ROUNDS).max(0.0)..=end } else { 0.0..=end }
    }

    /// The characters who can be plotted, in listed order: all who have been in play and whom the audience may see.
    pub fn cast(&self) -> Vec<Id> {
        let state = self.state();
        let is_shown = |&id: &Id| self.timeline.has_stood(id) && self.audience.sees(state, id);
        let mut cast: Vec<Id> = state.listed().into_iter().filter(is_shown).collect();
        match state.rules.shape() {
            Shape::Fight(_) | Shape::Race(_) => {}
            // In a challenge, the helpers have no bonus of their own to plot.
            Shape::Challenge(_) => cast.retain(|&id| !self.timeline.samples(id, Gauge::Bonus).is_empty()),
            // A side shares its coins, so only its first member gets a lane.
            Shape::Coins(_) => cast.dedup_by_key(|id| state.part(*id).side),
        }
        cast
    }

    /// Whether a gauge is shown as its change since the start, to keep its level from the audience.
    pub fn is_relative(&self, gauge: Gauge) -> bool {
        let reveals_rating = |fight| systems::of_fight(fight).bonus_reveals() == BonusReveals::Rating;
        self.audience == Audience::Players
            && gauge == Gauge::Bonus
            && self.state().rules.fight().is_some_and(reveals_rating)
    }

    /// The value of a character's gauge after `steps` steps, as the audience is shown it.
    pub fn value(&self, who: Id, gauge: Gauge, steps: usize) -> Option<f64> {
        let value = self.timeline.value(who, gauge, steps)?;
        if !self.is_relative(gauge) {
            return Some(value);
        }
        let first = self.timeline.samples(who, gauge).iter().find_map(|sample| sample.value);
        Some(value - first.map_or(0.0, f64::from))
    }

    /// The marks in a range of steps. The GM's rulings are left out for the players.
    pub(super) fn marks(&self, steps: &RangeInclusive<usize>) -> impl Iterator<Item = &Mark> {
        let may_be_seen = |mark: &&Mark| self.audience != Audience::Players || mark.kind != MarkKind::Ruling;
        self.timeline.marks(steps).iter().filter(may_be_seen)
    }

    pub(super) fn point(&self, steps: usize, value: Option<f64>) -> Point {
        Point { steps, x: self.timeline.x(steps), value }
    }

    /// The points of one of a character's gauges, with a gap while they are out of play. The value left by the step
    /// that takes them out is drawn before the gap.
    pub(super) fn line(&self, who: Id, gauge: Gauge, steps: &RangeInclusive<usize>) -> Vec<Point> {
        let changes = [gauge, Gauge::Standing].map(|gauge| self.timeline.samples_in(who, gauge, steps));
        let mut moments: Vec<usize> =
            changes.into_iter().flatten().map(|sample| (sample.steps as usize).max(*steps.start())).collect();
        moments.sort_unstable();
        moments.dedup();
        let mut points = Vec::new();
        let mut was_drawn = false;
        for moment in moments {
            let is_in_play = self.timeline.value(who, Gauge::Standing, moment) == Some(1.0);
            // Coins are still drawn after a character has left.
            let outlasts_play = gauge == Gauge::Coins;
            let has_been_in_play = || {
                self.timeline
                    .samples_in(who, Gauge::Standing, &(0..=moment))
                    .iter()
                    .any(|sample| sample.value == Some(1.0))
            };
            let is_drawn = is_in_play || (outlasts_play && has_been_in_play());
            if is_drawn || was_drawn {
                points.push(self.point(moment, self.value(who, gauge, moment)));
            }
            if was_drawn && !is_drawn {
                points.push(self.point(moment, None));
            }
            was_drawn = is_drawn;
        }
        points
    }

    pub(super) fn ink_of(&self, who: Id) -> Ink {
        Ink::Member(Tint::of(self.state(), who))
    }
}
