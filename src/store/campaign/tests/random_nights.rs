//! Plays random nights, and compares the party with a naive model that shares no code with the campaign.
//!
//! The model keeps one list of all that has happened, and works every sheet out again from the start. The fights
//! consist only of rulings whose effects the model can work out by itself. The model is never told when files are
//! renamed, are copied or arrive late, since that must make no difference.

use std::fs;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Gm, sheet};
use crate::campaign::{Campaign, Care, Counting, FileName, Role};
use crate::dice::{self, Roller};
use crate::encounter::correction::Correction;
use crate::encounter::{FollowerStatus, Input, Journal, Order, Ruling, State};
use crate::ids::EncounterId;
use crate::rules::fighter::Id;
use crate::sheet::{Conflict, Sheet, Weapon, Wounds};

const HEROES: usize = 2;

/// The parts of a hero's sheet that the model tracks.
#[derive(Clone, Debug, PartialEq)]
struct Hero {
    name: String,
    /// The counts of Hurt and Very Hurt wounds, first for fights and then for debates.
    wounds: [[u8; 2]; 2],
    points: i32,
    experience: i32,
    /// For each follower, the kind of conflict that they were lost in: 0 for a fight, and 1 for a debate.
    followers: Vec<Option<usize>>,
    weapons: Vec<String>,
}

/// Something that the GM enters about one hero during a fight.
#[derive(Clone, Debug)]
enum Action {
    Wound([u8; 2]),
    Out,
    Points(i32),
    /// The follower at this index is lost.
    Lose(usize),
    /// The follower at this index is promoted to a fighter. The flag says whether they then fall.
    Promote(usize, bool),
    Weapon(String),
    Rename(String),
}

struct Fight {
    id: EncounterId,
    /// The kind of conflict: 0 for a fight, and 1 for a debate.
    conflict: usize,
    /// Each hero as they were when the fight began, or `None` for a hero who was away.
    entered: Vec<Option<Hero>>,
    /// The actions in order, each with its hero's index. `None` is the entry that ends the fight.
    entries: Vec<Option<(usize, Action)>>,
    is_skipped: bool,
    /// The fight's `effect` on each hero when the history was last reordered. It is `None` before the fight begins, and
    /// after it has first counted.
    effects: Option<[Option<(Hero, bool)>; HEROES]>,
}

#[derive(Clone, PartialEq)]
enum Happening {
    /// One hero's part in a fight: the fight's index, and then the hero's.
    Fight(usize, usize),
    Rest,
    Recovery,
    /// The hero's index, the experience that they get, and the points that they get.
    Award(usize, i32, i32),
    /// The GM clears this hero's wounds from fights by hand.
    Heal(usize),
}

struct Model {
    first: Vec<Hero>,
    fights: Vec<Fight>,
    happened: Vec<Happening>,
    away: [bool; HEROES],
}

impl Fight {
    fn counts(&self) -> bool {
        self.entries.iter().any(Option::is_none) && !self.is_skipped
    }

    /// A hero as the fight leaves them, and whether it sets their wounds.
    fn effect(&self, who: usize) -> Option<(Hero, bool)> {
        let entered = self.entered.get(who)?.as_ref()?;
        let mut left = entered.clone();
        let mut is_touched = false;
        let mut is_out = false;
        for (_, action) in self.entries.iter().flatten().filter(|(actor, _)| *actor == who) {
            match action.clone() {
                Action::Wound(wounds) => {
                    is_touched |= wounds != entered.wounds[self.conflict];
                    left.wounds[self.conflict] = wounds;
                }
                Action::Out => is_out = true,
                Action::Points(points) => left.points = points,
                Action::Lose(follower) | Action::Promote(follower, true) => {
                    left.followers[follower] = Some(self.conflict)
                }
                Action::Promote(_, false) => {}
                Action::Weapon(name) => left.weapons.push(name),
                Action::Rename(name) => left.name = name,
            }
        }
        left.wounds[self.conflict][1] = left.wounds[self.conflict][1].max(is_out.into());
        Some((left, is_touched || is_out))
    }

    fn apply(&self, who: usize, hero: &mut Hero) {
        let (Some(entered), Some((left, sets_wounds)), true) = (&self.entered[who], self.effect(who), self.counts())
        else {
            return;
        };
        if sets_wounds {
            hero.wounds[self.conflict] = left.wounds[self.conflict];
        }
        if left.name != entered.name {
            hero.name = left.name;
        }
        hero.weapons.extend_from_slice(&left.weapons[entered.weapons.len()..]);
        hero.points = (hero.points + left.points - entered.points).max(0);
        for (follower, lost_in) in
            left.followers.into_iter().enumerate().filter(|(at, is)| *is != entered.followers[*at])
        {
            hero.followers[follower] = lost_in;
        }
    }
}

impl Model {
    fn hero(&self, who: usize) -> Hero {
        let mut hero = self.first[who].clone();
        for happening in &self.happened {
            match *happening {
                Happening::Fight(fight, whose) if whose == who => self.fights[fight].apply(who, &mut hero),
                Happening::Rest => hero.wounds = hero.wounds.map(|[_, severe]| [severe, 0]),
                Happening::Recovery => {
                    hero.wounds = [[0; 2]; 2];
                    hero.followers.fill(None);
                }
                Happening::Award(to, experience, points) if to == who => {
                    hero.experience = (hero.experience + experience).max(0);
                    hero.points = (hero.points + points).max(0);
                }
                Happening::Heal(patient) if patient == who => hero.wounds[0] = [0; 2],
                Happening::Fight(..) | Happening::Award(..) | Happening::Heal(_) => {}
            }
        }
        hero.weapons.sort();
        hero
    }
}

fn hero_from(sheet: &Sheet) -> Hero {
    let mut weapons: Vec<String> = sheet.weapons.iter().map(|weapon| weapon.name.clone()).collect();
    weapons.sort();
    Hero {
        name: sheet.name.clone(),
        wounds: [Conflict::Fight, Conflict::Debate].map(|conflict| [1, 2].map(|row| sheet.harm[conflict].0[row])),
        points: sheet.points.into(),
        experience: sheet.experience.into(),
        followers: sheet.followers.iter().map(|item| item.lost_in.map(|conflict| conflict as usize)).collect(),
        weapons,
    }
}

struct Game {
    gm: Gm,
    model: Model,
    dice: Roller,
    /// Every revision of every encounter's file so far.
    revisions: Vec<(EncounterId, Vec<u8>)>,
    names_made: usize,
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut gm = Gm::new();
        gm.change(|campaign| {
            campaign.characters.clear();
            let lines = ["Meg: Good, follower Hal, 2 followers, 3 points", "Dag: Good, follower Gus, 1 point"];
            for line in lines {
                campaign.add_character(Role::Hero, &sheet(line))?;
            }
            Ok(())
        });
        let first = gm.campaign().characters.iter().map(|item| hero_from(item.sheet())).collect();
        let model = Model { first, fights: Vec::new(), happened: Vec::new(), away: [false; HEROES] };
        Self { gm, model, dice: dice::roller(Some(seed)), revisions: Vec::new(), names_made: 0 }
    }

    fn fresh_name(&mut self) -> String {
        self.names_made += 1;
        format!("Name{}", self.names_made)
    }

    fn wounds(&mut self) -> [u8; 2] {
        [(); 2].map(|()| self.dice.random_range(0..2))
    }

    fn turn(&mut self) {
        let who = self.dice.random_range(0..HEROES);
        let fights = self.model.fights.len();
        // One of the last three fights is picked, most often the latest.
        let fight = fights.saturating_sub(1 + self.dice.random_range(0..3usize).min(self.dice.random_range(0..5)));
        match self.dice.random_range(0..20) {
            0 | 1 => self.prepare(),
            _ if fights == 0 => self.prepare(),
            2..=10 => self.play_sitting(fight),
            11..=13 => self.between_fights(who),
            14 => {
                self.model.fights[fight].is_skipped ^= true;
                let Fight { id, is_skipped, .. } = self.model.fights[fight];
                let counting = if is_skipped { Counting::Skipped } else { Counting::WhenOver };
                self.gm.change(|campaign| campaign.set_counting(id, counting));
                self.reorder_history(fight);
            }
            15 => {
                self.model.away[who] ^= true;
                let hero = self.gm.campaign().characters[who].id;
                let is_away = self.model.away[who];
                self.gm.change(|campaign| campaign.set_away(1, hero, is_away));
            }
            16..=18 => self.disturb_file(self.model.fights[fight].id),
            _ => {
                self.gm.reopen();
            }
        }
    }

    fn prepare(&mut self) {
        let conflict = usize::from(self.dice.random_bool(0.25));
        let title = self.fresh_name();
        let id = self.gm.prepare_against(&title, ["ride", "ride vocabulary=debate"][conflict], "Meg: Good");
        self.model.fights.push(Fight {
            id,
            conflict,
            entered: Vec::new(),
            entries: Vec::new(),
            is_skipped: false,
            effects: None,
        });
    }

    /// Moves a fight to the end of the history for each hero on whom its effect has changed. A fight that has ever
    /// counted stays where it is.
    fn reorder_history(&mut self, number: usize) {
        let fight = &mut self.model.fights[number];
        let now = [0, 1].map(|who| fight.effect(who));
        let Some(before) = fight.effects.take() else { return };
        for who in (0..HEROES).filter(|&who| before[who] != now[who] && !fight.entries.is_empty()) {
            self.model.happened.retain(|happening| *happening != Happening::Fight(number, who));
            self.model.happened.push(Happening::Fight(number, who));
        }
        fight.effects = (!fight.counts()).then_some(if fight.entries.is_empty() { before } else { now });
    }

    /// Makes a rest, a recovery, an award or an edit by hand, and sometimes undoes it.
    fn between_fights(&mut self, who: usize) {
        let experience = self.dice.random_range(-2..4);
        let points = self.dice.random_range(-2..3);
        let all =
            [Happening::Rest, Happening::Recovery, Happening::Award(who, experience, points), Happening::Heal(who)];
        let happening = all.choose(&mut self.dice).unwrap().clone();
        let before = self.gm.campaign().clone();
        let changes_nothing = happening == Happening::Heal(who) && self.model.hero(who).wounds[0] == [0; 2];
        self.gm.change(|campaign: &mut Campaign| match happening {
            Happening::Rest => {
                campaign.give_care(1, Care::Rest);
                Ok(())
            }
            Happening::Recovery => {
                campaign.give_care(1, Care::Recovery);
                Ok(())
            }
            Happening::Award(..) => campaign.characters[who].award(1, experience as i16, points as i16, ""),
            _ => campaign.characters[who].edit(1, |sheet| sheet.harm[Conflict::Fight] = Wounds::NONE),
        });
        if self.dice.random_bool(0.2) {
            let after = self.gm.campaign().clone();
            self.gm.set(|campaign| campaign.merge(&after, &before));
        } else if !changes_nothing {
            self.model.happened.push(happening);
        }
    }

    /// Opens a fight, and plays, corrects, undoes and redoes a little, with a save after each.
    fn play_sitting(&mut self, fight: usize) {
        let id = self.model.fights[fight].id;
        self.gm.folder.reload().unwrap();
        let (encounter, mut file) = self.gm.folder.load(id).unwrap();
        let mut journal = Journal::new(encounter);
        // A sitting either goes back or plays on, so that the model's undo need only drop its last entry.
        let is_going_back = self.dice.random_bool(0.25);
        let mut undone = Vec::new();
        for _ in 0..self.dice.random_range(1..6) {
            let entries = &mut self.model.fights[fight].entries;
            if is_going_back && (undone.is_empty() || self.dice.random_bool(0.6)) {
                let Some(entry) = entries.pop() else { continue };
                undone.push(entry);
                journal.apply(Order::Undo).unwrap();
            } else if is_going_back {
                entries.extend(undone.pop());
                journal.apply(Order::Redo).unwrap();
            } else if self.dice.random_bool(0.25) {
                self.correct(fight, &mut journal);
            } else {
                self.play(fight, &mut journal);
            }
            journal.refresh(self.gm.campaign().setup_with_current_party(id, journal.encounter().setup())).unwrap();
            let before = fs::read(self.gm.path(FileName::CAMPAIGN)).unwrap();
            file.save(journal.encounter(), None).unwrap();
            self.revisions.push((id, fs::read(&file.path).unwrap()));
            self.gm.folder.note_saved(&file, journal.encounter()).unwrap();
            self.gm.folder.save().unwrap();
            self.reorder_history(fight);
            if self.dice.random_bool(0.1) {
                // Put the campaign's old file back, as after a crash between the two saves or a late sync.
                fs::write(self.gm.path(FileName::CAMPAIGN), before).unwrap();
                self.gm.reopen().set(|campaign| campaign.title.push('.'));
            }
            self.check();
        }
    }

    fn place_of(&self, who: usize, state: &State) -> Option<Id> {
        let link = self.gm.campaign().characters[who].link();
        state.ids().find(|&id| state.sheet(id).character == Some(link))
    }

    fn play(&mut self, fight: usize, journal: &mut Journal) {
        let state = journal.state().clone();
        let who = self.dice.random_range(0..HEROES);
        let is_new = !journal.encounter().has_begun();
        let entered: Vec<_> = (0..HEROES).map(|who| (!self.model.away[who]).then(|| self.model.hero(who))).collect();
        if is_new {
            let cast: Vec<_> =
                (0..HEROES).map(|who| self.place_of(who, &state).map(|id| hero_from(state.sheet(id)))).collect();
            assert_eq!(cast, entered, "an unplayed encounter has the party as it stands");
        }
        let Some(id) = self.place_of(who, &state) else { return };
        let follower = self.dice.random_range(0..state.sheet(id).followers.len());
        let follower_is_present = state.stands(id) && state.part(id).follower(follower, 1) == FollowerStatus::Present;
        let others_stand =
            state.ids().any(|other| other != id && state.stands(other) && state.part(other).side == state.players);
        let action = match self.dice.random_range(0..11) {
            0 | 1 => Some(Action::Wound(self.wounds())),
            2 if others_stand => Some(Action::Out),
            3 => Some(Action::Points(self.dice.random_range(0..4))),
            4 if follower_is_present => Some(Action::Lose(follower)),
            5 if follower_is_present => Some(Action::Promote(follower, self.dice.random_bool(0.5))),
            6 => Some(Action::Weapon(self.fresh_name())),
            7 => Some(Action::Rename(self.fresh_name())),
            _ => None,
        };
        let inputs = action.as_ref().map_or(vec![Input::End(None)], |action| inputs(action, id, &state));
        if journal.apply(Order::Play(inputs)).is_err() {
            return;
        }
        if is_new {
            self.model.happened.retain(|happening| !matches!(happening, Happening::Fight(other, _) if *other == fight));
            self.model.fights[fight].effects = Some([None, None]);
            self.model.fights[fight].entered = entered;
        }
        self.model.fights[fight].entries.push(action.map(|action| (who, action)));
    }

    /// Picks an entry at random and, if it is a wound, corrects it to another wound.
    fn correct(&mut self, fight: usize, journal: &mut Journal) {
        let steps = journal.encounter().steps().iter().enumerate();
        let wounds = self.wounds();
        let starts: Vec<usize> = steps.filter(|(_, step)| !step.joined).map(|(at, _)| at).collect();
        let entry = self.dice.random_range(0..starts.len().max(1));
        let Some(&Some((who, Action::Wound(_)))) = self.model.fights[fight].entries.get(entry) else { return };
        let with = inputs(&Action::Wound(wounds), self.place_of(who, journal.state()).unwrap(), journal.state());
        let dropped = journal.apply(Order::Correct(Correction { at: starts[entry], with, ..Correction::default() }));
        assert_eq!(dropped, Ok(Vec::new()));
        self.model.fights[fight].entries[entry] = Some((who, Action::Wound(wounds)));
    }

    /// Renames an encounter's file, leaves an older copy of it, or has it arrive late.
    fn disturb_file(&mut self, id: EncounterId) {
        self.gm.folder.reload().unwrap();
        let path = self.gm.path_of(id);
        let name = self.fresh_name() + ".ron";
        let earlier: Vec<_> =
            self.revisions.iter().filter(|(of, _)| *of == id).map(|(_, bytes)| bytes.clone()).collect();
        match (self.dice.random_range(0..4), earlier.choose(&mut self.dice)) {
            (0, Some(older)) => fs::write(self.gm.path(&name), older).unwrap(),
            (1 | 2, older) => {
                let latest = fs::read(&path).unwrap();
                older.map_or_else(|| fs::remove_file(&path), |older| fs::write(&path, older)).unwrap();
                self.gm.reopen();
                self.check();
                self.between_fights(0);
                fs::write(&path, latest).unwrap();
            }
            _ => fs::rename(&path, self.gm.path(&name)).unwrap(),
        }
        self.gm.folder.reload().unwrap();
    }

    #[track_caller]
    fn check(&self) {
        let party: Vec<Hero> = self.gm.campaign().characters.iter().map(|item| hero_from(item.sheet())).collect();
        assert_eq!(party, (0..HEROES).map(|who| self.model.hero(who)).collect::<Vec<_>>());
    }
}

fn inputs(action: &Action, id: Id, state: &State) -> Vec<Input> {
    let mut sheet = state.sheet(id).clone();
    match action.clone() {
        Action::Wound([hurt, severe]) => return vec![Input::Set(id, Ruling::Wounds(Wounds([1, hurt, severe])))],
        Action::Out => return vec![Input::Set(id, Ruling::Out)],
        Action::Points(points) => return vec![Input::Set(id, Ruling::Points(points as u8))],
        Action::Lose(follower) => return vec![Input::Set(id, Ruling::Follower(follower, FollowerStatus::Lost))],
        Action::Promote(follower, falls) => {
            let falls = falls.then_some(Input::Set(Id(state.cast.len() as u16), Ruling::Out));
            return [Input::Promote { leader: id, follower }].into_iter().chain(falls).collect();
        }
        Action::Weapon(name) => sheet.weapons.push(Weapon { name, ..Weapon::default() }),
        Action::Rename(name) => sheet.name = name,
    }
    vec![Input::Edit(id, sheet.into())]
}

/// `RIPOSTE_TRIALS` sets the number of games.
#[test]
fn the_party_always_equals_that_of_a_naive_model() {
    let games = std::env::var("RIPOSTE_TRIALS").map_or(12, |games| games.parse().unwrap());
    let mut finished = 0;
    for seed in 0..games {
        println!("seed {seed}");
        let mut game = Game::new(seed);
        for _ in 0..60 {
            game.turn();
            game.check();
        }
        let warnings = game.gm.reopen().warnings();
        assert!(warnings.iter().all(|warning| warning.contains("is an older copy")), "{warnings:?}");
        game.check();
        finished += game.model.fights.iter().filter(|fight| fight.counts()).count() as u64;
    }
    assert!(finished >= 2 * games, "only {finished} fights were finished");
}
