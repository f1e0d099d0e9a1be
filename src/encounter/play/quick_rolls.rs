//! Playing a test or a simple contest. It changes nothing but the points, the augments and the action that it uses up.

use super::Play;
use crate::dice::Face;
use crate::encounter::Event;
use crate::encounter::moves::Move;
use crate::encounter::part::Lasts;
use crate::encounter::quick_roll::{QuickRoll, QuickRoller};
use crate::limits;
use crate::refusal::Result;
use crate::words::counted;

impl Play {
    pub(super) fn quick_roll(&mut self, roll: &QuickRoll, faces: &[Face]) -> Result<()> {
        let rule = self.state.dice_rule()?;
        let dice = self.state.quick_dice(roll)?.len();
        require!(faces.len() == dice, "this roll takes {}, not {}", counted(dice, "result"), faces.len());
        for &face in faces {
            rule.die().check(face.into())?;
        }
        let against = self.state.quick_opposition(roll)?;
        for (roller, (dice, points)) in roll.rollers.iter().zip(roll.throws(faces)) {
            let rating = self.state.quick_rating(roller)?;
            self.events.push(Event::QuickRoll(rule.quick_roll(rating, &against, dice, points)));
        }
        for roller in roll.everyone() {
            limits::name("an ability's name", &roller.ability)?;
            require!(
                roller.points <= rule.most_points(),
                "{} has already spent a point on that roll",
                self.name(roller.who)
            );
            self.use_up(roller)?;
        }
        if roll.is_action {
            for roller in &roll.rollers {
                require!(roller.follower.is_none(), "a follower has no attack of their own to give up");
                self.make(roller.who, Move::Pass)?;
                self.reveal(roller.who);
            }
        }
        Ok(())
    }

    /// Spends the points that a roller put into the roll, and removes any augment of theirs that lasts for only one
    /// roll.
    fn use_up(&mut self, &QuickRoller { who, follower, points, .. }: &QuickRoller) -> Result<()> {
        require!(points <= self.state.points_to_spend(who), "{} has no points left", self.name(who));
        for _ in 0..points {
            self.spend_point(who);
        }
        if follower.is_none() {
            self.state
                .part_mut(who)
                .modifiers
                .retain(|modifier| !(modifier.augment && modifier.lasts == Lasts::Exchange));
        }
        Ok(())
    }
}
