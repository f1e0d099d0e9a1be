//! Turning an input into a step: it is checked, the rules are run, and what changed is noted.

mod augments;
mod boons;
mod cast;
mod coins;
mod entering;
mod fight;
mod goals;
mod moves;
mod quick_rolls;
mod rulings;

use super::input::{AbilityRef, Input, Roll};
use super::moves::Move;
use super::part::Lasts;
use super::prompt::Prompt;
use super::schedule::Due;
use super::setup::Setup;
use super::state::{Member, State};
use super::{Event, Step};
use crate::dice::Face;
use crate::limits;
use crate::refusal::Result;
use crate::rules::Shape;
use crate::rules::exchange::Overrides;
use crate::rules::fighter::{Id, Presence};
use crate::rules::moves::MoveKind;
use crate::rules::system::FightSystem;
use crate::sheet::{Rating, Sheet};
use crate::words::{counted, excerpt};

/// A step that is being played. It works on a copy of the state, so that a refusal changes nothing.
struct Play {
    state: State,
    events: Vec<Event>,
}

impl State {
    /// The state in which a set-up begins. If the set-up is unfinished, its cast is placed but play is not opened.
    pub fn opening(setup: &Setup) -> Self {
        let mut play = Play { state: Self::bare(setup), events: Vec::new() };
        for (id, entrant) in setup.ids().zip(&setup.cast) {
            play.place_entrant(id, entrant, Id(0));
        }
        play.pool_groups(&setup.ids().collect::<Vec<_>>(), None);
        play.share_roles(&setup.ids().collect::<Vec<_>>());
        if setup.ready().is_ok() {
            play.open_fight();
            play.open_coins();
        }
        play.state
    }

    /// Plays one input, and returns the step and the state after it.
    pub fn play(&self, input: Input) -> Result<(Step, Self)> {
        require!(input.names().into_iter().all(|id| self.has(id)), "that names someone who is not in the cast");
        let mut play = Play { state: self.clone(), events: Vec::new() };
        play.apply_input(&input)?;
        if play.may_change_the_result(self) {
            play.move_on();
        }
        play.keep_hidden(self);
        let Play { state, mut events } = play;
        if let Some(outcome) = state.progress.outcome.filter(|_| state.progress.outcome != self.progress.outcome) {
            events.push(Event::Ends(outcome));
        }
        let after = state.change_from(self);
        state.check(&after)?;
        Ok((Step { input, events, after, joined: false, played_at: None }, state))
    }

    /// The state as the next round would begin, after its arrivals and expiries. This is only for contests other than
    /// fights.
    pub fn in_next_round(&self) -> Self {
        let mut play = Play { state: self.clone(), events: Vec::new() };
        play.next_round();
        play.state
    }

    /// The place on the sheet of a named ability.
    pub fn ability_index(&self, AbilityRef(who, name): &AbilityRef) -> Result<usize> {
        let found = self.sheet(*who).abilities.iter().position(|ability| ability.name == *name);
        found.ok_or_else(|| refusal!("{} has no ability {}", self.label(*who), excerpt(name)))
    }

    /// The rating of a named ability, before wounds.
    pub fn rating_of(&self, using: &AbilityRef) -> Result<i16> {
        let scale = self.rules.scale();
        let rating = self.sheet(using.0).rating_to_roll(self.ability_index(using)?, scale).map(Rating::number);
        rating.ok_or_else(|| refusal!("{}'s {} needs {}", self.label(using.0), using.1, scale.hint()))
    }

    /// What these rules call a roll to help an ally. Where that roll heals, the caller's word `healing` is returned.
    pub fn help_word<'a>(&self, healing: &'a str) -> &'a str {
        match self.rules.facts().map(|facts| facts.aid) {
            Some(MoveKind::Assist) => "assist",
            Some(MoveKind::Lend) => "lending",
            _ => healing,
        }
    }

    /// Describes what the encounter is waiting for, for use in a message.
    pub fn awaited(&self) -> String {
        let name = |id| self.label(id);
        match self.prompt() {
            Prompt::Over(_) => "the encounter is over".into(),
            Prompt::Choice(win) => format!("{} has a choice to make first", name(win.winner)),
            Prompt::Idle(id) => format!("{} has nobody to attack, and must first do something else or pass", name(id)),
            Prompt::Shortfall => "the shortfall must be paid first: carry or banes".into(),
            Prompt::Roll(Roll::Exchange { pair: [a, b], .. }) => {
                format!("the dice of {} and {} are waiting", name(a), name(b))
            }
            Prompt::Roll(Roll::Resist(id)) => format!("{}'s roll to resist is waiting", name(id)),
            Prompt::Roll(Roll::Regenerate(id)) => format!("{}'s regeneration roll is waiting", name(id)),
            Prompt::Roll(Roll::Aid(id)) => format!("{}'s {} is waiting", name(id), self.help_word("healing roll")),
            Prompt::Roll(Roll::Augment(id)) => format!("{}'s augment roll is waiting", name(id)),
            Prompt::Roll(Roll::Stage) => "the boons are waiting".into(),
            Prompt::Roll(Roll::Toss) => "the toss is waiting".into(),
        }
    }
}

impl Play {
    fn apply_input(&mut self, input: &Input) -> Result<()> {
        if let Some(kind) = input.kind().filter(|&kind| !self.state.rules.has(kind)) {
            return Err(self.state.not_in_these_rules(kind.noun()));
        }
        match input {
            Input::Dice { roll, faces, overrides } => self.dice(*roll, faces, *overrides),
            Input::Choose(who, choice) => self.make(*who, Move::Choice(*choice)),
            Input::Declare(who, declaration) => self.make(*who, Move::Declare(*declaration)),
            Input::Augment(augment) => self.augment(augment),
            Input::Heal { with, patient } => {
                self.make(with.0, Move::Heal { patient: *patient, rating: self.state.rating_of(with)? })
            }
            Input::Help { who, ally, help } => self.make(*who, Move::Help(*ally, *help)),
            Input::Finish { who, fallen } => self.make(*who, Move::Finish(*fallen)),
            Input::QuickRoll(roll, faces) => self.quick_roll(roll, faces),
            Input::Pass(who, text) => {
                limits::text("the words for a pass", text).and_then(|()| self.make(*who, Move::Pass))
            }
            Input::Await(who) => {
                self.state.part_mut(*who).change_condition(|now| now.is_awaited = true);
                Ok(())
            }
            Input::Goal(side, goal) => self.set_goal(*side, *goal),
            Input::Roles(who, roles) => self.set_roles(*who, *roles),
            Input::ChangeSides { who, side } => self.change_sides(who, *side),
            Input::Target { who, foe } => self.make(self.state.leader(*who), Move::Target(self.state.leader(*foe))),
            Input::Join(entrants) => self.join(entrants),
            Input::Regroup { who, sizes } => self.regroup(who, sizes),
            Input::Promote { leader, follower } => self.promote(*leader, *follower),
            Input::Leave(who, exit) => self.leave(who, *exit),
            Input::Return(who) => self.come_back(who),
            Input::End(winner) => self.end(*winner),
            Input::PlayOn => self.play_on(),
            Input::Use(with) => self.switch_ability(with),
            Input::Modify { who, name, amount, lasts } => self.modify(who, name, *amount, *lasts),
            Input::Lift(who, name) => self.lift(*who, name),
            Input::Setback { who, name, amount } => self.setback(*who, name, *amount),
            Input::Set(who, ruling) => self.set(*who, *ruling),
            Input::Edit(who, sheet) => self.edit(*who, sheet),
            Input::Rules(rules) => self.change_rules(rules),
            Input::Effect(who, effect) => self.note_effect(*who, effect),
            Input::Note(text) => limits::text("a note", text),
            Input::Shortfall { in_banes } => self.pay_shortfall(*in_banes),
            Input::Lead(who) => self.lead(*who),
            Input::Bane(who, name) => self.bane(*who, name),
            Input::Buy(who, name) => self.buy(*who, name.as_deref()),
            Input::Sell(who, name) => self.sell(*who, name.as_deref()),
            Input::Tick(with) => self.tick(with),
            Input::Point(who) => self.hero_point(*who),
            Input::Coup => self.coup(),
        }
    }

    /// Whether the outcome needs to be judged again. A finished encounter keeps its result until something that it was
    /// judged by changes, even if this version of Riposte would judge it differently from the version that played it.
    fn may_change_the_result(&self, before: &State) -> bool {
        let is_same = |(now, was): (&Member, &Member)| {
            // Sheets affect the result only in a fight.
            let stats_of =
                |sheet: &Sheet| before.rules.fight().map(|fight| fight.stats(sheet, before.rules.conflict()));
            now.part == was.part && stats_of(&now.sheet) == stats_of(&was.sheet)
        };
        !before.is_over()
            || self.state.progress != before.progress
            || self.state.rules != before.rules
            || self.state.cast.len() != before.cast.len()
            || !self.state.cast.iter().zip(&before.cast).all(is_same)
    }

    fn dice(&mut self, roll: Roll, faces: &[Face], overrides: Overrides) -> Result<()> {
        let expected =
            self.state.dice_for(roll).ok_or_else(|| refusal!("that roll is not waiting: {}", self.state.awaited()))?;
        require!(
            faces.len() == expected.len(),
            "this roll takes {}, not {}",
            counted(expected.len(), "result"),
            faces.len()
        );
        for (wanted, &face) in expected.iter().zip(faces) {
            wanted.die.check(face.into())?;
        }
        let rules = self.state.rules.clone();
        let pair = [0, 1].map(|place| faces.get(place).copied().unwrap_or(0));
        match rules.shape() {
            Shape::Fight(_) => return self.fight_dice(roll, &expected, pair, overrides),
            Shape::Challenge(challenge) => self.attempt(challenge, pair[0]),
            Shape::Race(race) => self.run_stage(race, &expected, faces),
            Shape::Coins(coins) => self.toss(coins, pair),
        }
        Ok(())
    }

    /// After any input, checks whether the encounter is over and, in a fight, moves on to the next roll or choice.
    fn move_on(&mut self) {
        if self.state.progress.called {
            return;
        }
        let rules = self.state.rules.clone();
        match rules.shape() {
            Shape::Fight(_) => self.advance_fight(),
            Shape::Challenge(challenge) => self.judge_challenge(challenge),
            Shape::Race(race) => self.judge_race(race),
            Shape::Coins(_) => self.judge_coins(),
        }
    }

    /// Begins the next round of a contest that is not a fight. In a fight, the melee does this.
    fn next_round(&mut self) {
        let round = self.state.progress.round + 1;
        let schedule = self.state.schedule();
        self.state.progress.round = round;
        self.events.push(Event::RoundBegins(round));
        for id in self.state.ids() {
            self.drop_modifiers(id, Lasts::Exchange);
        }
        for arrival in schedule.iter().filter(|scheduled| scheduled.round <= round && scheduled.due == Due::Arrival) {
            self.catch_up(arrival.who);
            self.set_presence(arrival.who, Presence::Standing);
        }
        self.expire();
    }

    fn set_presence(&mut self, id: Id, presence: Presence) {
        let round = self.state.progress.round;
        let part = self.state.part_mut(id);
        part.presence = presence;
        part.left_in = if presence == Presence::Standing { 0 } else { round };
        self.events.push(Event::Becomes(id, presence));
    }

    fn drop_modifiers(&mut self, id: Id, lasts: Lasts) {
        if self.state.part(id).modifiers.iter().any(|modifier| modifier.lasts == lasts) {
            self.state.part_mut(id).modifiers.retain(|modifier| modifier.lasts != lasts);
        }
    }

    /// Removes the modifiers whose last round is past.
    fn expire(&mut self) {
        let round = self.state.progress.round;
        let is_past = |modifier: &super::part::Modifier| modifier.expires_in().is_some_and(|expiry| expiry <= round);
        for who in self.state.ids() {
            if self.state.part(who).modifiers.iter().any(is_past) {
                let past = self.state.part_mut(who).modifiers.extract_if(.., |modifier| is_past(modifier));
                self.events.extend(past.map(|modifier| Event::Expires { who, name: modifier.name }));
            }
        }
    }

    fn name(&self, id: Id) -> String {
        self.state.label(id)
    }

    fn require_under_way(&self) -> Result<()> {
        require!(!self.state.is_over(), "the encounter is over");
        Ok(())
    }

    fn require_standing(&self, id: Id) -> Result<()> {
        if self.state.stands(id) { Ok(()) } else { Err(self.state.not_standing(id)) }
    }
}
