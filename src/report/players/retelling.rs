//! A copy of an encounter that has only the people and the words that the players may know.

use std::sync::Arc;

use super::Secrecy;
use super::acquaintance::{self, Acquaintance};
use crate::encounter::Progress;
use crate::encounter::{
    AbilityRef, Change, Encounter, Event, Input, Member, Modifier, Part, Roll, Ruling, Setup, ShapePart, State, Step,
    usual_side_name,
};
use crate::encounter::{QuickRoll, QuickRoller};
use crate::report::gauges::Gauge;
use crate::report::secret_names::SecretNames;
use crate::report::systems::{self, BonusReveals};
use crate::report::timeline::Timeline;
use crate::rules::challenge::Stage;
use crate::rules::event::StruckFollower;
use crate::rules::fighter::{Id, Presence};
use crate::rules::goals::{Goal, GoalMet, Goals};
use crate::rules::options::TextValue;
use crate::rules::{Rules, Shape};
use crate::sheet::{Follower, Sheet, Traits, Wounds};

/// Makes the players' copy of an encounter.
pub struct Retelling<'a> {
    original: &'a Encounter,
    /// How well the players know each character, indexed by id.
    cast: Vec<Acquaintance>,
    pub names: SecretNames,
    hides_foes_wounds: bool,
}

/// What a copy does with the wounds that the players are not told.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SecretWounds {
    Kept,
    Cleared,
}

impl<'a> Retelling<'a> {
    pub fn of(original: &'a Encounter, secrecy: &Secrecy) -> Self {
        let cast = Acquaintance::of_cast(original);
        let mut names = secrecy.names.clone();
        acquaintance::add_names(original, &cast, &mut names);
        Self { original, cast, names, hides_foes_wounds: secrecy.hides_foes_wounds }
    }

    /// The players' copy of the encounter, and its timeline. The timeline is worked out with every wound, so that a
    /// hero's risk is true, and then any gauge that would show a secret wound is left out.
    pub fn encounter_and_timeline(&self) -> (Encounter, Timeline) {
        let retold = self.encounter(SecretWounds::Kept);
        let mut timeline = Timeline::of(&retold);
        if !self.hides_foes_wounds {
            return (retold, timeline);
        }
        let bonus_reveals = retold
            .state()
            .rules
            .fight()
            .map_or(BonusReveals::Nothing, |fight| systems::of_fight(fight).bonus_reveals());
        for id in retold.state().ids() {
            let withheld: &[Gauge] = match (self.has_secret_wounds(id), bonus_reveals) {
                (true, BonusReveals::Nothing) => &[Gauge::Wounds, Gauge::WorstWound, Gauge::RiskWithWounds],
                (true, _) => &[Gauge::Wounds, Gauge::WorstWound, Gauge::Bonus, Gauge::Risk],
                (false, BonusReveals::BothWounds) => &[Gauge::Bonus],
                (false, _) => &[],
            };
            for &gauge in withheld {
                timeline.withhold(id, gauge);
            }
        }
        (self.encounter(SecretWounds::Cleared), timeline)
    }

    fn is_seen(&self, id: Id) -> bool {
        self.cast.get(id.index()) == Some(&Acquaintance::Seen)
    }

    fn is_known(&self, id: Id) -> bool {
        self.cast.get(id.index()).is_some_and(|&acquaintance| acquaintance != Acquaintance::Unknown)
    }

    fn is_foe(&self, id: Id) -> bool {
        let state = self.original.state();
        state.part(id).side != state.players
    }

    fn has_secret_wounds(&self, id: Id) -> bool {
        self.hides_foes_wounds && self.is_foe(id)
    }

    /// An ability's name, if the players may know it. They know the abilities of their own side, except those of a
    /// character under a false name, or of a promoted follower, whose ability may be named after their leader's.
    fn ability_name(&self, who: Id, name: &str) -> Option<String> {
        let sheet = self.original.state().sheet(who);
        let is_open = self.is_seen(who)
            && !self.is_foe(who)
            && sheet.alias.is_empty()
            && self.original.promoted_from(who).is_none();
        let is_on_sheet = sheet.abilities.iter().any(|ability| ability.name == name);
        if is_open && is_on_sheet { self.names.cover(name) } else { None }
    }

    fn encounter(&self, wounds: SecretWounds) -> Encounter {
        let setup = self.original.setup();
        let opening = self.original.state_after(0);
        let state = self.original.state();
        let side_name = |(index, name): (usize, &String)| {
            let is_met = state.ids().any(|id| self.is_seen(id) && state.part(id).side.index() == index);
            // The players' side gets the first of the usual side names, except in a chase.
            let usual = match index {
                _ if setup.rules.is_chase() => index,
                0 => setup.players.index(),
                _ if index == setup.players.index() => 0,
                _ => index,
            };
            self.names.cover(name).filter(|_| is_met).unwrap_or_else(|| usual_side_name(&setup.rules, usual))
        };
        let setup = Setup {
            title: self.names.cover(&setup.title).unwrap_or_else(|| "An encounter".into()),
            notes: String::new(),
            recap: setup.recap.clone(),
            rules: self.rules(&setup.rules),
            sides: setup.sides.iter().enumerate().map(side_name).collect(),
            foes_play: Default::default(),
            players: setup.players,
            goals: self.goals(setup.goals),
            party: None,
            cast: Vec::new(),
        };
        let member = |id| Member {
            sheet: self.sheet(id, opening.sheet(id), wounds),
            part: self.part(id, opening.part(id), wounds),
        };
        let opening = State {
            rules: setup.rules.clone(),
            sides: setup.sides.as_slice().into(),
            players: setup.players,
            cast: opening.ids().map(member).collect(),
            progress: self.progress(&opening.progress),
        };
        Encounter::for_display(setup, opening, self.original.steps().iter().map(|step| self.step(step, wounds)))
    }

    /// The goals that the players know: their own, and how long any foes must hold out. When the foes will run is the
    /// GM's secret.
    fn goals(&self, goals: Goals) -> Goals {
        let mut known = Goals::default();
        for (side, goal) in goals.iter() {
            known.set(side, Goal { break_at: goal.break_at.filter(|_| side == self.original.state().players), ..goal });
        }
        known
    }

    /// Why a side was beaten, without naming a vital fighter whom the players have not seen.
    fn goal_met(&self, met: GoalMet) -> GoalMet {
        match met {
            GoalMet::VitalLost(who) if !self.is_seen(who) => GoalMet::Broke(self.original.state().part(who).side),
            _ => met,
        }
    }

    fn progress(&self, progress: &Progress) -> Progress {
        let mut known = progress.clone();
        known.change_fight(|fight| {
            fight.goals = self.goals(fight.goals);
            fight.decided_by = fight.decided_by.map(|met| self.goal_met(met));
        });
        known
    }

    /// A copy of the rules with no secret name in the stages of a challenge, or in a vocabulary that the GM wrote.
    fn rules(&self, rules: &Rules) -> Arc<Rules> {
        let mut rules = rules.clone();
        // This sets an option to its covered value or, if there is none or the rules refuse it, to the fallback.
        let set = |key: &str, covered: Option<String>, fallback: String, rules: &Rules| {
            covered.into_iter().chain([fallback]).find_map(|value| rules.with([(key, value.as_str())]).ok())
        };
        if let Shape::Challenge(challenge) = rules.shape() {
            let stages = |text: &dyn Fn(&str) -> String| {
                let stage = |stage: &Stage| Stage {
                    name: text(&stage.name),
                    difficulty: stage.difficulty,
                    ability: text(&stage.ability),
                };
                challenge.stages.iter().map(stage).collect::<Vec<_>>().write()
            };
            let covered = stages(&|text| self.names.cover(text).unwrap_or_default());
            rules = set("stages", Some(covered), stages(&|_| String::new()), &rules).unwrap_or(rules);
        }
        if let Some(words) = rules.value("words").filter(|_| rules.shipped_words().is_none()) {
            let usual = Rules::new(rules.preset()).value("words").unwrap_or_default();
            rules = set("words", self.names.cover(&words), usual, &rules).unwrap_or(rules);
        }
        Arc::new(rules)
    }

    /// The players' copy of a sheet. Everyone goes by the name that they have now, and the abilities and the gear are
    /// kept only for their numbers.
    fn sheet(&self, id: Id, sheet: &Sheet, wounds: SecretWounds) -> Arc<Sheet> {
        if !self.is_known(id) {
            return Arc::new(Sheet { hidden: true, ..Sheet::plain("", self.original.state().rules.scale()) });
        }
        let now = self.original.state().sheet(id);
        let is_seen = self.is_seen(id);
        let name = |name: &str| if is_seen { self.names.cover_name(name) } else { String::new() };
        let follower = |follower: &Follower| Follower {
            lost_in: follower.lost_in,
            ..Follower::new(name(&follower.name), follower.rating)
        };
        let boxes_name = self.names.cover(&sheet.traits.boxes_name).filter(|_| is_seen).unwrap_or_default();
        let shows_wounds = wounds == SecretWounds::Kept || !self.has_secret_wounds(id);
        Arc::new(Sheet {
            name: if is_seen { self.name(id) } else { String::new() },
            hidden: !is_seen,
            colour: now.colour,
            portrait: now.portrait.clone().filter(|_| is_seen && now.alias.is_empty()),
            followers: sheet.followers.iter().map(follower).collect(),
            banes: sheet.banes.iter().map(|bane| self.bane(bane)).collect(),
            harm: if shows_wounds { sheet.harm } else { Default::default() },
            downgraded: sheet.downgraded.clone(),
            points: sheet.points,
            sections: sheet.sections.clone(),
            abilities: sheet.abilities.clone(),
            in_use: sheet.in_use,
            weapons: sheet.weapons.clone(),
            armour: sheet.armour.clone(),
            traits: Traits { boxes_name, ..sheet.traits.clone() },
            ..Sheet::default()
        })
    }

    /// The name by which the players know a character. A false name has a number only if others have that name too.
    fn name(&self, id: Id) -> String {
        let state = self.original.state();
        let sheet = self.original.state().sheet(id);
        let is_shared =
            || state.ids().any(|other| other != id && self.is_seen(other) && state.sheet(other).alias == sheet.alias);
        if sheet.alias.is_empty() || is_shared() { self.names.name_of(sheet) } else { sheet.alias.clone() }
    }

    fn bane(&self, name: &str) -> String {
        self.names.cover(name).unwrap_or_else(|| "a bane".into())
    }

    /// The players' copy of a character's part. A character unknown to the players is shown as never having taken part,
    /// and as nobody's target.
    fn part(&self, id: Id, part: &Part, wounds: SecretWounds) -> Arc<Part> {
        if !self.is_known(id) {
            return Arc::new(Part {
                presence: Presence::Removed,
                ..Part::new(&self.original.state().rules, part.side)
            });
        }
        let mut shape = part.shape;
        if let ShapePart::Fighter(condition) = &mut shape {
            condition.target = condition.target.filter(|&target| self.is_known(target));
            // The players see who shoots, who guards and who cannot fight, but not which foe the others depend on.
            let is_open = self.is_seen(id) && !self.is_foe(id);
            condition.roles.guards = condition.roles.guards.filter(|&ward| self.is_seen(ward));
            condition.roles.keeps_target = false;
            condition.roles.vital &= is_open;
            condition.vital_group = condition.vital_group.filter(|&leader| is_open && self.is_seen(leader));
            if wounds == SecretWounds::Cleared && self.has_secret_wounds(id) {
                condition.set_ticked(Wounds::NONE);
            }
        }
        let modifier = |modifier: &Modifier| Modifier {
            name: self.names.cover(&modifier.name).unwrap_or_else(|| "a setback".into()),
            ..*modifier
        };
        Arc::new(Part {
            modifiers: part.modifiers.iter().map(modifier).collect(),
            followers: part.followers.clone(),
            shape,
            ..*part
        })
    }

    fn step(&self, step: &Step, wounds: SecretWounds) -> Step {
        let Change { progress, sheets, parts, rules } = &step.after;
        let after = Change {
            progress: self.progress(progress),
            sheets: sheets.iter().map(|(id, sheet)| (*id, self.sheet(*id, sheet, wounds))).collect(),
            parts: parts.iter().map(|(id, part)| (*id, self.part(*id, part, wounds))).collect(),
            rules: rules.as_deref().map(|rules| self.rules(rules)),
        };
        let input = self.input(step);
        // The events of a quick roll are dropped along with its input.
        let is_told = |event: &&Event| input.is_some() || !matches!(event, Event::QuickRoll(_));
        let events = step.events.iter().filter(is_told).filter_map(|event| self.event(event)).collect();
        Step { input: input.unwrap_or(Input::Note(String::new())), events, after, joined: step.joined, played_at: None }
    }

    /// The players' copy of a step's input, which keeps the dice and whatever is declared aloud. Of any other input,
    /// the players are told only its events.
    fn input(&self, step: &Step) -> Option<Input> {
        let is_seen = step.input.names().into_iter().all(|id| self.is_seen(id));
        Some(match step.input {
            Input::Dice { roll: Roll::Exchange { .. } | Roll::Toss, .. }
            | Input::Choose(..)
            | Input::Shortfall { .. } => step.input.clone(),
            Input::Dice { roll: Roll::Stage, .. } => {
                let boons = step.events.iter().filter_map(|event| match *event {
                    Event::Attempt { boons, .. } => Some(boons),
                    Event::Runs { who, boons, .. } => self.is_seen(who).then_some(boons),
                    _ => None,
                });
                Input::dice(Roll::Stage, boons.collect())
            }
            // A roll to resist a blow is part of its exchange, so it is kept even if the one resisting is unseen.
            Input::Dice { roll: Roll::Resist(_), .. } => step.input.clone(),
            _ if !is_seen => return None,
            Input::Dice { .. } | Input::Declare(..) | Input::Point(_) => step.input.clone(),
            Input::Tick(AbilityRef(who, ref ability)) => {
                Input::Tick(AbilityRef(who, self.ability_name(who, ability).unwrap_or_else(|| "an ability".into())))
            }
            Input::QuickRoll(ref roll, ref faces) => {
                let known = |roller: &QuickRoller| {
                    // Only an ability on a hero's own sheet is named, since any other name is the GM's own words.
                    let ability = self.ability_name(roller.who, &roller.ability).filter(|_| roller.follower.is_none());
                    QuickRoller { ability: ability.unwrap_or_default(), modifier: 0, ..*roller }
                };
                let rollers = roll.rollers.iter().map(known).collect();
                Input::QuickRoll(QuickRoll { rollers, against: roll.against.map(known), ..*roll }, faces.clone())
            }
            Input::Bane(who, ref name) => Input::Bane(who, self.bane(name)),
            Input::Sell(who, _) => Input::Sell(who, None),
            Input::Return(ref who) => Input::Return(who.clone()),
            Input::Set(who, ruling @ (Ruling::Out | Ruling::Up)) => Input::Set(who, ruling),
            _ => return None,
        })
    }

    /// The players' copy of an event, if they may know of it. Every kind of event is named here, so that a new one must
    /// be thought about.
    fn event(&self, event: &Event) -> Option<Event> {
        use Event::*;
        if let GoalMet(met) = *event {
            return Some(GoalMet(self.goal_met(met)));
        }
        if !event.names().all(|id| self.is_known(id)) {
            return None;
        }
        let known = |leader: Id, follower: &StruckFollower| match *follower {
            StruckFollower::Named(ref name) if self.is_seen(leader) => {
                self.names.cover(name).map(StruckFollower::Named).unwrap_or_default()
            }
            StruckFollower::Member(member) if self.is_seen(member) => StruckFollower::Member(member),
            _ => StruckFollower::Unnamed,
        };
        let stage = |name: &str| self.names.cover(name).unwrap_or_else(|| "The stage".into());
        // A wound from nothing to nothing is worded as "is wounded", without saying how badly.
        let untold_wound = |who| Wounded { who, from: Wounds::NONE, to: Wounds::NONE };
        Some(match *event {
            // These are the GM's own business, or would give a rating away.
            Expires { .. } | AugmentsTwiceAlike(_) | Damage { .. } => return None,

            Wounded { who, .. } if self.has_secret_wounds(who) => untold_wound(who),
            Advantage { who, from, to } if to < from && (self.has_secret_wounds(who) || !self.is_seen(who)) => {
                untold_wound(who)
            }
            Healing { patient: who, .. }
            | Eased { who, .. }
            | Advantage { who, .. }
            | Regains { who, .. }
            | FollowerTakes { leader: who, .. }
                if self.has_secret_wounds(who) || !self.is_seen(who) =>
            {
                return None;
            }
            // The players can hear an unseen character fall, but are not told when one comes or goes.
            Becomes(_, Presence::Down) => event.clone(),
            Becomes(who, _) | TakesOver { heir: who, .. } | Gap { quarry: who, .. } if !self.is_seen(who) => {
                return None;
            }

            FollowerBenched { leader, ref follower } => FollowerBenched { leader, follower: known(leader, follower) },
            FollowerLost { leader, ref follower } => FollowerLost { leader, follower: known(leader, follower) },
            Augments { who, ref ability, bonus, reading } => {
                Augments { who, ability: self.ability_name(who, ability).unwrap_or_default(), bonus, reading }
            }
            Attempt { who, stage: ref name, boons, had, difficulty } => {
                Attempt { who, stage: stage(name), boons, had, difficulty }
            }
            Passes { stage: ref name } => Passes { stage: stage(name) },

            RoundBegins(_)
            | Ends(_)
            | GoalMet(_)
            | Closes { .. }
            | Becomes(..)
            | Exchange { .. }
            | Waived
            | QuickRoll(_)
            | Holds(_)
            | LosesBonus { .. }
            | Builds { .. }
            | Spends { .. }
            | Hit { .. }
            | SpendsPoint(_)
            | Immune(_)
            | Resists { .. }
            | Spared(_)
            | Unharmed(_)
            | Shaken(_)
            | Wounded { .. }
            | TakesOver { .. }
            | Healing { .. }
            | Finishes { .. }
            | FollowerTakes { .. }
            | Eased { .. }
            | Advantage { .. }
            | Regains { .. }
            | Beaten { .. }
            | Helps { .. }
            | Short(_)
            | Harder(_)
            | Banes { .. }
            | Runs { .. }
            | Gap { .. }
            | Toss { .. }
            | LosesCoins { .. }
            | Defeated { .. } => event.clone(),
        })
    }
}
