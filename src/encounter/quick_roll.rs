//! A quick roll as it is asked for: who makes it, and against what.

use crate::dice::Face;
use crate::rules::event::Event;
use crate::rules::fighter::Id;
use crate::rules::quick_roll::{Against, Attempt};

/// Someone who makes a quick roll.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct QuickRoller {
    pub who: Id,
    /// The follower who rolls in `who`'s place, by their place on the sheet.
    pub follower: Option<usize>,
    /// The name of the ability to roll. If the sheet has no such ability, the roll is untrained.
    pub ability: String,
    pub modifier: i16,
    /// The points that `who` spent on the roll, once the dice were seen.
    pub points: u8,
}

/// A test or a simple contest. With several rollers it is a group roll, in which each roller makes a separate roll.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct QuickRoll {
    pub rollers: Vec<QuickRoller>,
    pub against: Against<QuickRoller>,
    /// Whether the roll takes the place of the rollers' attacks.
    pub is_action: bool,
}

impl QuickRoll {
    /// Everyone who rolls, with any opponent last.
    pub fn everyone(&self) -> impl Iterator<Item = &QuickRoller> {
        self.rollers.iter().chain(self.against.foe())
    }

    /// The same roll, with one more point spent by the roller at this place in [`QuickRoll::everyone`].
    pub fn with_point(&self, place: usize) -> Self {
        let mut roll = self.clone();
        let foe = if let Against::Someone(foe) = &mut roll.against { Some(foe) } else { None };
        if let Some(roller) = roll.rollers.iter_mut().chain(foe).nth(place) {
            roller.points = roller.points.saturating_add(1);
        }
        roll
    }

    /// Splits `faces` among the rollers. Each roller gets their own die and the opposing die, and then the points spent
    /// on each of those dice. An opponent who rolls against a whole group spends their points on the first roll.
    pub(super) fn throws(&self, faces: &[Face]) -> Vec<([Face; 2], [u8; 2])> {
        let dice = faces.chunks(1 + usize::from(self.against.is_rolled()));
        let throw = |(place, (roller, dice)): (usize, (&QuickRoller, &[Face]))| {
            let foes_points = self.against.foe().filter(|_| place == 0).map_or(0, |foe| foe.points);
            ([dice[0], dice.get(1).copied().unwrap_or(0)], [roller.points, foes_points])
        };
        self.rollers.iter().zip(dice).enumerate().map(throw).collect()
    }

    /// Each roller's attempt, from the dice and the events of the step that played this roll.
    pub fn attempts(&self, faces: &[Face], events: &[Event]) -> Vec<Attempt<QuickRoller>> {
        let results =
            events.iter().filter_map(|event| if let Event::QuickRoll(result) = event { Some(*result) } else { None });
        let attempt = |((by, (dice, points)), result): ((&QuickRoller, _), _)| Attempt {
            by: by.clone(),
            against: self.against.clone(),
            dice,
            points,
            result,
        };
        self.rollers.iter().zip(self.throws(faces)).zip(results).map(attempt).collect()
    }
}
