//! A fight of one against one, as a game to solve.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::fight::Policy;
use super::pairing::Pairing;
use super::states::{StateId, StateTable};
use crate::dice::Face;
use crate::encounter::melee::{Melee, MeleeSetup, Wait};
use crate::encounter::{HealingRoll, Outcome};
use crate::odds::solver::{Game, Solution, Turn};
use crate::odds::{Tactic, tactics};
use crate::rules::exchange::{Bout, Choice, Overrides, Win};
use crate::rules::fight::{Fight, all_throws};
use crate::rules::fighter::{Fighter, Id, SystemState};
use crate::rules::system::FightSystem;

/// The options after a win, the preferred first.
fn options(rules: &Fight) -> impl Iterator<Item = Choice> {
    rules.features().choices.into_iter().flat_map(|choices| [choices.spend, choices.build])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    entry: StateId,
    /// The rounds that begin here; more than one while nobody has a foe to face.
    opens: u16,
    /// How many of the two are past raising or pushing for the waiting exchange.
    declared: u8,
}

/// A raise or a push that is waiting to be declared.
#[derive(Clone, Copy)]
pub struct OpenDeclaration {
    pub bout: Bout,
    pub place: usize,
    most: u8,
}

impl OpenDeclaration {
    /// They are made in listed order, so one that has been made closes those before it.
    #[inline]
    fn waiting(melee: &Melee<'_>, bout: Bout, declared: u8, tactics: [Tactic; 2]) -> Option<Self> {
        let made = bout.pair.iter().rposition(|&id| melee[id].now.system.has_declared());
        let first = made.map_or(0, |place| place + 1).max(declared.into());
        (first..2)
            .filter(|&place| tactics[place] == Tactic::Best)
            .map(|place| Self { bout, place, most: melee.most_to_declare(bout, place) })
            .find(|declaration| declaration.most > 0)
    }
}

/// Each lead that an exchange can be read as, with its chance.
type Leads = ArrayVec<(i16, f64), 17>;

/// Dice that fail and dice that succeed, each with the chance of that result.
type Either = [([Face; 2], f64); 2];

/// The chances of each kind of roll, by the ratings in it, since few pairs of ratings ever meet.
#[derive(Default)]
struct Rolls {
    leads: FxHashMap<([Id; 2], [i32; 2]), Leads>,
    resists: FxHashMap<[i32; 2], Either>,
    heals: FxHashMap<[i16; 2], Either>,
}

fn healing_chances(melee: &Melee<'_>, HealingRoll { patient, rating, .. }: HealingRoll) -> Either {
    let (rules, mut results) = (melee.rules(), [([0; 2], 0.0); 2]);
    for (dice, chance) in all_throws(rules.features().die) {
        let result = &mut results[usize::from(rules.heal(&mut { melee[patient] }, rating, dice).1)];
        *result = (dice, result.1 + chance);
    }
    results
}

/// Advances a duel to its next roll or open choice, and gives the position there.
struct DuelStepper {
    tactics: [Tactic; 2],
    regenerators: bool,
    states: StateTable,
}

impl DuelStepper {
    #[inline]
    fn advance(&mut self, melee: &mut Melee<'_>) -> Position {
        let round = melee.round;
        while let Wait::Choice(win) = tactics::advance(melee, self.regenerators)
            && let Some(choice) = self.tactics[melee[win.winner].stats.side.index()].dictates(melee, win)
        {
            melee.choose(win, choice, &mut ());
        }
        Position { entry: self.states.enter(melee), opens: (melee.round - round) as u16, declared: 0 }
    }
}

pub struct Duel {
    setup: MeleeSetup,
    /// Two copies of the fighters to work on.
    scratch: [Vec<Fighter>; 2],
    stepper: DuelStepper,
    rolls: Rolls,
}

impl Duel {
    pub fn new(pairing: &Pairing, tactics: [Tactic; 2]) -> Self {
        let regenerators = tactics::has_regenerators(&pairing.fighters);
        Self {
            setup: pairing.setup.clone(),
            scratch: [pairing.fighters.clone(), pairing.fighters.clone()],
            stepper: DuelStepper { tactics, regenerators, states: StateTable::new(pairing.split()) },
            rolls: Rolls::default(),
        }
    }

    /// Whether `pairing` is some state of this same duel.
    pub fn is_of(&self, pairing: &Pairing, tactics: [Tactic; 2]) -> bool {
        let kits = self.scratch[0].iter().map(|fighter| fighter.stats);
        self.stepper.tactics == tactics
            && self.setup == pairing.setup
            && kits.eq(pairing.fighters.iter().map(|fighter| fighter.stats))
    }

    /// The position of a melee of these fighters, with the round under way counted.
    pub fn start(&mut self, mut melee: Melee<'_>) -> Position {
        let position = self.stepper.advance(&mut melee);
        Position { opens: position.opens + 1, ..position }
    }

    pub fn melee(&self, position: Position) -> Melee<'_> {
        let mut melee = blank(&self.setup, self.scratch[0].clone());
        self.stepper.states.restore(position.entry, &mut melee);
        melee
    }

    /// The raise or push that `position` is a choice of, if it is one.
    pub fn declaration(&self, position: Position) -> Option<OpenDeclaration> {
        let melee = self.melee(position);
        let Some(Wait::Exchange(bout)) = melee.waiting().filter(|_| position.opens <= 1) else { return None };
        OpenDeclaration::waiting(&melee, bout, position.declared, self.stepper.tactics)
    }
}

fn blank(setup: &MeleeSetup, fighters: Vec<Fighter>) -> Melee<'_> {
    Melee { setup, fighters, round: 0, pending: None, outcome: None }
}

impl Game for Duel {
    type Position = Position;

    fn opens_round(position: Position) -> bool {
        position.opens > 0
    }

    fn turn(&mut self, position: Position, next: &mut Vec<(Position, f64)>) -> Turn {
        let Self { setup, scratch, stepper, rolls } = self;
        let [mut here, mut after] = std::mem::take(scratch).map(|fighters| blank(setup, fighters));
        stepper.states.restore(position.entry, &mut here);
        let turn = if position.opens > u16::from(here.outcome.is_none()) {
            next.push((Position { opens: position.opens - 1, ..position }, 1.0));
            Turn::Chance
        } else {
            Branches { here: &here, after: &mut after, stepper, next }.expand(position.declared, rolls)
        };
        *scratch = [here.fighters, after.fighters];
        turn
    }
}

/// What can follow one position, in the making.
struct Branches<'a, 'setup> {
    here: &'a Melee<'setup>,
    after: &'a mut Melee<'setup>,
    stepper: &'a mut DuelStepper,
    next: &'a mut Vec<(Position, f64)>,
}

impl Branches<'_, '_> {
    fn expand(mut self, declared: u8, rolls: &mut Rolls) -> Turn {
        let here = self.here;
        match here.waiting() {
            Some(Wait::Over(Outcome::Won(side))) => return Turn::Over(Some(side.0)),
            Some(Wait::Over(_)) | None => return Turn::Over(None),
            Some(Wait::Choice(win)) => {
                options(here.rules()).for_each(|choice| self.add(1.0, |melee| melee.choose(win, choice, &mut ())));
                return Turn::Choice(here[win.winner].stats.side.0);
            }
            Some(Wait::Exchange(bout)) => {
                if let Some(declaration) = OpenDeclaration::waiting(here, bout, declared, self.stepper.tactics) {
                    (0..=declaration.most).for_each(|by| self.declare(declaration, by));
                    return Turn::Choice(declaration.place as u8);
                }
                let leads = rolls.leads.entry((bout.pair, here.ratings(bout))).or_insert_with(|| here.leads(bout));
                for &(lead, chance) in &*leads {
                    self.add(chance, |melee| melee.settle(bout, lead, Overrides::default(), &mut ()));
                }
            }
            Some(Wait::Resist(hit)) => {
                let results = rolls.resists.entry(here.resisting(hit)).or_insert_with(|| here.resist_chances(hit));
                for &(dice, chance) in &*results {
                    self.add(chance, |melee| melee.resist(hit, dice, &mut ()));
                }
            }
            Some(Wait::Heal(healing)) => {
                let ratings = [healing.rating, here.rules().resistance(&here[healing.patient])];
                for &(dice, chance) in &*rolls.heals.entry(ratings).or_insert_with(|| healing_chances(here, healing)) {
                    self.add(chance, |melee| melee.heal(healing, dice, &mut ()));
                }
            }
        }
        Turn::Chance
    }

    #[inline]
    fn add(&mut self, chance: f64, action: impl FnOnce(&mut Melee<'_>)) {
        if chance > 0.0 {
            self.after.clone_from(self.here);
            action(self.after);
            self.next.push((self.stepper.advance(self.after), chance));
        }
    }

    fn declare(&mut self, declaration: OpenDeclaration, by: u8) {
        self.after.clone_from(self.here);
        let OpenDeclaration { bout, place, .. } = declaration;
        self.after.declare(bout, place, by);
        let mut declared = place as u8 + 1;
        if OpenDeclaration::waiting(self.after, bout, declared, self.stepper.tactics).is_none() {
            // Declarations with the same net swing are one position.
            if let Some([first, second]) = self.after.pair_mut(bout.pair[0], bout.pair[1]) {
                SystemState::cancel_declarations([&mut first.now.system, &mut second.now.system]);
            }
            declared = 2;
        }
        self.next.push((Position { entry: self.stepper.states.enter(self.after), opens: 0, declared }, 1.0));
    }
}

impl Solution<Duel> {
    /// The best thing to do with the win that is waiting at `position`. Where play can come back to that win,
    /// the pick made there counts, since it was checked to lead somewhere.
    pub fn choice(&self, position: Position) -> Option<Choice> {
        let pick = self.pick(Position { opens: 0, ..position }).or_else(|| self.pick(position));
        options(&self.game.setup.rules).nth(pick.unwrap_or(0))
    }

    fn pick_in(&self, melee: &Melee<'_>, declared: u8) -> usize {
        let entry = self.game.stepper.states.find(melee);
        (0..=1).find_map(|opens| self.pick(Position { entry: entry?, opens, declared })).unwrap_or(0)
    }
}

/// A simulated duel follows the solution's picks.
impl Policy for Solution<Duel> {
    fn declare(&self, melee: &mut Melee<'_>, bout: Bout) {
        let mut declared = 0;
        while let Some(declaration) = OpenDeclaration::waiting(melee, bout, declared, self.game.stepper.tactics) {
            melee.declare(bout, declaration.place, self.pick_in(melee, declared) as u8);
            declared = declaration.place as u8 + 1;
        }
    }

    fn judge(&self, melee: &Melee<'_>, _: Win) -> Option<Choice> {
        options(melee.rules()).nth(self.pick_in(melee, 0))
    }
}
