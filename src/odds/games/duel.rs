//! A fight of one against one, as a game to solve.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::fray::Player;
use super::ledger::{Entry, Ledger};
use super::pairing::Pairing;
use crate::dice::Face;
use crate::encounter::Outcome;
use crate::encounter::melee::{Bout, Field, Melee, Mending, Twist, Wait, Win};
use crate::odds::solver::{Game, Solution, Turn};
use crate::odds::{Tactic, tactics};
use crate::rules::exchange::Spoils;
use crate::rules::fighter::{Fighter, Id};

/// The options after a win, the preferred first.
const SPOILS: [Spoils; 2] = [Spoils::Spend, Spoils::Build];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    entry: Entry,
    /// The rounds that begin here; more than one while nobody has a foe to face.
    opens: u16,
    /// How many of the two are past raising or pushing for the waiting exchange.
    declared: u8,
}

/// A raise or a push that is waiting to be declared.
#[derive(Clone, Copy)]
pub struct Declaration {
    pub bout: Bout,
    pub place: usize,
    most: u8,
}

impl Declaration {
    /// They are made in listed order, so one that has been made closes those before it.
    #[inline]
    fn waiting(melee: &Melee<'_>, bout: Bout, declared: u8, tactics: [Tactic; 2]) -> Option<Self> {
        let made = bout.pair.iter().rposition(|&id| melee[id].now.raised > 0 || melee[id].now.pushed > 0);
        let first = made.map_or(0, |place| place + 1).max(declared.into());
        (first..2)
            .filter(|&place| tactics[place] == Tactic::Best)
            .map(|place| Self { bout, place, most: melee.most_raise(bout).max(melee.most_push(bout.pair[place])) })
            .find(|declaration| declaration.most > 0)
    }

    #[inline]
    fn make(self, melee: &mut Melee<'_>, by: u8) {
        if melee.most_raise(self.bout) > 0 {
            melee.raise(self.bout, self.place, by);
        } else {
            melee.push(self.bout.pair[self.place], by);
        }
    }
}

/// Fudge reads only the difference of two rolls, so raises or pushes with the same net swing are one position.
fn cancel_out(melee: &mut Melee<'_>, bout: Bout) {
    let [first, second] = bout.pair.map(|id| melee[id].now);
    for id in bout.pair {
        melee[id].now.raised -= first.raised.min(second.raised);
        melee[id].now.pushed -= first.pushed.min(second.pushed);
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
    mends: FxHashMap<[i16; 2], Either>,
}

fn mending_chances(melee: &Melee<'_>, Mending { patient, rating, .. }: Mending) -> Either {
    let (rules, faces) = (melee.rules(), melee.rules().die().chances());
    let mut results = [([0; 2], 0.0); 2];
    for (dice, chance) in faces.iter().flat_map(|&(a, p)| faces.iter().map(move |&(b, q)| ([a, b], p * q))) {
        let result = &mut results[usize::from(rules.mend(&mut { melee[patient] }, rating, dice).1)];
        *result = (dice, result.1 + chance);
    }
    results
}

/// Plays on from a deed to the next roll or open choice, and names the position there.
struct Usher {
    tactics: [Tactic; 2],
    regenerators: bool,
    ledger: Ledger,
}

impl Usher {
    #[inline]
    fn onward(&mut self, melee: &mut Melee<'_>) -> Position {
        let round = melee.round;
        while let Wait::Choice(win) = tactics::advance(melee, self.regenerators)
            && let Some(spoils) = self.tactics[melee[win.winner].kit.side.index()].dictates(melee, win)
        {
            melee.choose(win, spoils, &mut ());
        }
        Position { entry: self.ledger.enter(melee), opens: (melee.round - round) as u16, declared: 0 }
    }
}

pub struct Duel {
    field: Field,
    /// Two copies of the fighters to work on.
    scratch: [Vec<Fighter>; 2],
    usher: Usher,
    rolls: Rolls,
}

impl Duel {
    pub fn new(pairing: &Pairing, tactics: [Tactic; 2]) -> Self {
        let regenerators = tactics::has_regenerators(&pairing.fighters);
        Self {
            field: pairing.field.clone(),
            scratch: [pairing.fighters.clone(), pairing.fighters.clone()],
            usher: Usher { tactics, regenerators, ledger: Ledger::new(pairing.split()) },
            rolls: Rolls::default(),
        }
    }

    /// Whether `pairing` is some state of this same duel.
    pub fn is_of(&self, pairing: &Pairing, tactics: [Tactic; 2]) -> bool {
        let kits = self.scratch[0].iter().map(|fighter| fighter.kit);
        self.usher.tactics == tactics
            && self.field == pairing.field
            && kits.eq(pairing.fighters.iter().map(|fighter| fighter.kit))
    }

    /// The position of a melee of these fighters, with the round under way counted.
    pub fn start(&mut self, mut melee: Melee<'_>) -> Position {
        let position = self.usher.onward(&mut melee);
        Position { opens: position.opens + 1, ..position }
    }

    pub fn melee(&self, position: Position) -> Melee<'_> {
        let mut melee = blank(&self.field, self.scratch[0].clone());
        self.usher.ledger.restore(position.entry, &mut melee);
        melee
    }

    /// The raise or push that `position` is a choice of, if it is one.
    pub fn declaration(&self, position: Position) -> Option<Declaration> {
        let melee = self.melee(position);
        let Some(Wait::Exchange(bout)) = melee.waiting().filter(|_| position.opens <= 1) else { return None };
        Declaration::waiting(&melee, bout, position.declared, self.usher.tactics)
    }
}

fn blank(field: &Field, fighters: Vec<Fighter>) -> Melee<'_> {
    Melee { field, fighters, round: 0, pending: None, outcome: None }
}

impl Game for Duel {
    type Position = Position;

    fn opens_round(position: Position) -> bool {
        position.opens > 0
    }

    fn turn(&mut self, position: Position, next: &mut Vec<(Position, f64)>) -> Turn {
        let Self { field, scratch, usher, rolls } = self;
        let [mut here, mut after] = std::mem::take(scratch).map(|fighters| blank(field, fighters));
        usher.ledger.restore(position.entry, &mut here);
        let turn = if position.opens > u16::from(here.outcome.is_none()) {
            next.push((Position { opens: position.opens - 1, ..position }, 1.0));
            Turn::Chance
        } else {
            Branches { here: &here, after: &mut after, usher, next }.grow(position.declared, rolls)
        };
        *scratch = [here.fighters, after.fighters];
        turn
    }
}

/// What can follow one position, in the making.
struct Branches<'a, 'field> {
    here: &'a Melee<'field>,
    after: &'a mut Melee<'field>,
    usher: &'a mut Usher,
    next: &'a mut Vec<(Position, f64)>,
}

impl Branches<'_, '_> {
    fn grow(mut self, declared: u8, rolls: &mut Rolls) -> Turn {
        let here = self.here;
        match here.waiting() {
            Some(Wait::Over(Outcome::Won(side))) => return Turn::Over(Some(side.0)),
            Some(Wait::Over(_)) | None => return Turn::Over(None),
            Some(Wait::Choice(win)) => {
                SPOILS.into_iter().for_each(|spoils| self.add(1.0, |melee| melee.choose(win, spoils, &mut ())));
                return Turn::Choice(here[win.winner].kit.side.0);
            }
            Some(Wait::Exchange(bout)) => {
                if let Some(declaration) = Declaration::waiting(here, bout, declared, self.usher.tactics) {
                    (0..=declaration.most).for_each(|by| self.declare(declaration, by));
                    return Turn::Choice(declaration.place as u8);
                }
                let leads = rolls.leads.entry((bout.pair, here.ratings(bout))).or_insert_with(|| here.leads(bout));
                for &(lead, chance) in &*leads {
                    self.add(chance, |melee| melee.settle(bout, lead, Twist::default(), &mut ()));
                }
            }
            Some(Wait::Resist(strike)) => {
                let results =
                    rolls.resists.entry(here.resisting(strike)).or_insert_with(|| here.resist_chances(strike));
                for &(dice, chance) in &*results {
                    self.add(chance, |melee| melee.resist(strike, dice, &mut ()));
                }
            }
            Some(Wait::Mend(mending)) => {
                let ratings = [mending.rating, here.rules().resistance(&here[mending.patient])];
                for &(dice, chance) in &*rolls.mends.entry(ratings).or_insert_with(|| mending_chances(here, mending)) {
                    self.add(chance, |melee| melee.mend(mending, dice, &mut ()));
                }
            }
        }
        Turn::Chance
    }

    #[inline]
    fn add(&mut self, chance: f64, deed: impl FnOnce(&mut Melee<'_>)) {
        if chance > 0.0 {
            self.after.clone_from(self.here);
            deed(self.after);
            self.next.push((self.usher.onward(self.after), chance));
        }
    }

    fn declare(&mut self, declaration: Declaration, by: u8) {
        self.after.clone_from(self.here);
        declaration.make(self.after, by);
        let mut declared = declaration.place as u8 + 1;
        if Declaration::waiting(self.after, declaration.bout, declared, self.usher.tactics).is_none() {
            cancel_out(self.after, declaration.bout);
            declared = 2;
        }
        self.next.push((Position { entry: self.usher.ledger.enter(self.after), opens: 0, declared }, 1.0));
    }
}

impl Solution<Duel> {
    /// The best thing to do with the win that is waiting at `position`. Where play can come back to that win,
    /// the pick made there counts, since it was checked to lead somewhere.
    pub fn spoils(&self, position: Position) -> Spoils {
        SPOILS[self.pick(Position { opens: 0, ..position }).or_else(|| self.pick(position)).unwrap_or(0)]
    }

    fn pick_in(&self, melee: &Melee<'_>, declared: u8) -> usize {
        let entry = self.game.usher.ledger.find(melee);
        (0..=1).find_map(|opens| self.pick(Position { entry: entry?, opens, declared })).unwrap_or(0)
    }
}

/// A simulated duel follows the solution's picks.
impl Player for Solution<Duel> {
    fn declare(&self, melee: &mut Melee<'_>, bout: Bout) {
        let mut declared = 0;
        while let Some(declaration) = Declaration::waiting(melee, bout, declared, self.game.usher.tactics) {
            declaration.make(melee, self.pick_in(melee, declared) as u8);
            declared = declaration.place as u8 + 1;
        }
    }

    fn judge(&self, melee: &Melee<'_>, _: Win) -> Spoils {
        SPOILS[self.pick_in(melee, 0)]
    }
}
