//! Suggesting foes for a party, drawn from a list of creatures, so that the fight has a wanted danger and length.
//!
//! One cast of each of three *shapes* is offered: a lone foe, a leader with a band, and a mob in waves. A cast may come
//! with a *hold*, which is a goal by which a side wins if it lasts a number of rounds.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::search::{Draft, Offer, Search, Target};
use crate::dice::Roller;
use crate::encounter::{Copies, Setup};
use crate::notation::strength;
use crate::odds::adjustment::shift_ratings;
use crate::odds::{Cancelled, Danger, Monitor};
use crate::refusal::Result;
use crate::rules::fighter::{Roles, Side};
use crate::rules::goals::Goal;
use crate::sheet::{Scale, Sheet};
use crate::words::{counted, plural};

/// Sets how many different creatures are tried. Lone foes get three times this number, and bands and mobs one fewer
/// than it.
const VARIETY: usize = 4;
/// How many casts may be given a quick forecast, for lone foes, bands and mobs. A lone foe is the hardest to fit, and
/// the quickest to try.
const MOST_TRIED: [usize; 3] = [5, 4, 4];
/// An offer that misses by less than this is near enough to look no further.
const NEAR_ENOUGH: f64 = 0.8;
/// The most fighters in a suggested encounter, since good play is not worked out for more. A large party still gets
/// room for four foes.
const MOST_FIGHTERS: usize = 12;
/// The penalty for each level by which a creature's rating is moved.
const COST_OF_SCALING: f64 = 0.1;
/// The penalty for giving the party a hold that the GM did not ask for.
const COST_OF_A_HOLD: f64 = 0.35;
/// The penalty for giving the foes a hold. That can fit almost any wish, but the danger then comes from the time limit
/// and not from the foes, so it is a last resort.
const COST_OF_A_DEADLINE: f64 = 1.3;

/// What the GM asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wish {
    pub danger: Danger,
    pub rounds: u16,
    /// The seed for drawing creatures at random. A different seed gives different suggestions.
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// The offer, whose label names the foes, as in "Reaver Chief and 4 Reavers".
    pub offer: Offer,
    /// What kind of fight it is, as in "A leader whose band runs when they fall".
    pub shape: String,
    pub foes: Vec<Copies>,
}

/// A cast of foes before its ratings are scaled.
struct Cast {
    label: String,
    shape: String,
    foes: Vec<Copies>,
    /// Whether the fight needs a hold, because the foes arrive too far apart for it to last otherwise.
    needs_a_hold: bool,
    /// The number of losses at which the foes run, if they ever do.
    breaks_at: Option<u16>,
}

impl Cast {
    fn new(label: String, shape: &str, foes: Vec<Copies>) -> Self {
        Self { label, shape: shape.into(), foes, needs_a_hold: false, breaks_at: None }
    }
}

/// Suggests foes for one party, from one list of creatures.
pub struct Suggester {
    /// The set-up with its foes removed.
    party: Setup,
    foes_side: Side,
    /// The creatures, each with its tags. A leader is given a band that shares as many of its tags as possible.
    creatures: Vec<(Sheet, Vec<String>)>,
}

impl Suggester {
    /// Keeps the rules and the players' side of `setup`. Each creature comes with its tags.
    pub fn new(setup: &Setup, mut creatures: Vec<(Sheet, Vec<String>)>) -> Result<Self> {
        require!(
            setup.rules.fight().is_some(),
            "foes are suggested only for a fight, and these rules are for another contest"
        );
        let mut party = setup.clone();
        party.remove(&setup.ids().filter(|id| setup.cast[id.index()].side != setup.players).collect::<Vec<_>>());
        require!(!party.cast.is_empty(), "put the heroes in first, so that there is someone to measure the foes by");
        if let Some(id) = party.unrated().first() {
            refuse!("{} needs a rating", party.cast[id.index()].sheet.name);
        }
        while party.sides.len() > 2 {
            let last = Side(party.sides.len() as u8 - 1);
            party.remove_side(if last == party.players { Side(0) } else { last });
        }
        let foes_side = if party.players == Side(0) { Side(1) } else { Side(0) };
        party.goals.set(foes_side, Goal::default());
        creatures.retain(|(sheet, _)| sheet.rating(setup.rules.scale()).is_some());
        require!(!creatures.is_empty(), "no creature in the roster has those tags and a rating for these rules");
        Ok(Self { party, foes_side, creatures })
    }

    /// Offers one strong foe, a leader with a band and a mob in waves, the nearest first.
    pub fn suggest(&self, wish: Wish, monitor: &Monitor) -> Result<Vec<Suggestion>, Cancelled> {
        let roller = &mut Roller::seed_from_u64(wish.seed);
        let [weak, strong] = self.weak_and_strong(roller);
        let most_foes = MOST_FIGHTERS.saturating_sub(self.party.cast.len()).max(4) as u16;
        let shapes = [lone_foes(&strong), bands(&strong, &weak, most_foes), mobs(&weak, most_foes, wish.rounds)];
        let found: Result<Vec<_>, _> =
            shapes.par_iter().zip(MOST_TRIED).map(|(casts, tries)| self.nearest(casts, tries, wish, monitor)).collect();
        let mut found: Vec<Suggestion> = found?.into_iter().flatten().collect();
        found.sort_by(|one, other| one.offer.miss.total_cmp(&other.offer.miss));
        Ok(found)
    }

    /// The weakest two fifths of the creatures and the strongest half, each in a random order.
    fn weak_and_strong(&self, roller: &mut Roller) -> [Vec<&(Sheet, Vec<String>)>; 2] {
        let mut all: Vec<_> = self.creatures.iter().collect();
        all.shuffle(roller);
        all.sort_by_key(|(sheet, _)| (!sheet.traits.minion, self.rating(sheet)));
        [all[..(2 * all.len()).div_ceil(5)].to_vec(), all[all.len() / 2..].to_vec()].map(|mut half| {
            half.shuffle(roller);
            half
        })
    }

    fn rating(&self, sheet: &Sheet) -> i16 {
        sheet.rating(self.party.rules.scale()).map_or(0, |rating| rating.number())
    }

    /// The suggestion nearest to `wish` that can be made from `casts`, using at most `tries` quick forecasts.
    fn nearest(
        &self,
        casts: &[Cast],
        tries: usize,
        wish: Wish,
        monitor: &Monitor,
    ) -> Result<Option<Suggestion>, Cancelled> {
        let (drafts, details): (Vec<_>, Vec<_>) = casts.iter().flat_map(|cast| self.drafts(cast, wish)).unzip();
        let target = Target {
            chance: Some(wish.danger.chance()),
            rounds: Some(wish.rounds.into()),
            most_chance_of_a_fall: None,
        };
        let mut search = Search::new(drafts, target, wish.seed, monitor)?;
        for _ in 0..tries {
            let is_near = search.offers(1).first().is_some_and(|(_, offer)| offer.miss < NEAR_ENOUGH);
            if is_near || !search.try_more(1, 1, monitor)? {
                break;
            }
        }
        let suggestion = |(place, offer): (usize, Offer)| {
            let (shape, foes) = details[place].clone();
            Suggestion { offer, shape, foes }
        };
        Ok(search.offers(1).into_iter().next().map(suggestion))
    }

    /// A cast at each rating worth trying, with and without a hold. Each comes with its shape in words, and its foes.
    fn drafts(&self, cast: &Cast, wish: Wish) -> Vec<(Draft, (String, Vec<Copies>))> {
        let scale = self.party.rules.scale();
        let level = strength::level(scale);
        // The strongest foe is tried from three levels below the party to five above.
        let to_even = strength::Party::in_setup(&self.party).rating(0).map_or(0, |even| even.number())
            - self.rating(&cast.foes[0].sheet);
        let step = if scale == Scale::D20 { 3 } else { 1 };
        let shifts = (-3 * level..=5 * level).step_by(step).map(|by| to_even + by);
        let party = self.party.players;
        let gms_hold = self.party.goals.of(party).hold.map(|rounds| (party, rounds));
        // Either side may be given a hold. A hold for the party makes a short fight last, and a hold for the foes cuts
        // a long fight short. Each entry is the side that holds, and for how many rounds.
        let holds = match gms_hold {
            Some(_) => vec![gms_hold],
            None if cast.needs_a_hold => vec![Some((party, wish.rounds)), Some((party, wish.rounds + 1))],
            None => vec![
                None,
                Some((party, wish.rounds)),
                Some((party, wish.rounds + 1)),
                Some((self.foes_side, wish.rounds + 1)),
            ],
        };
        let mut drafts = Vec::new();
        for by in shifts {
            let scaled = |copies: &Copies| {
                Some(Copies { sheet: shift_ratings(copies.sheet.clone(), scale, by)?, ..copies.clone() })
            };
            let Some(foes) = cast.foes.iter().map(scaled).collect::<Option<Vec<_>>>() else { continue };
            for &hold in &holds {
                let mut setup = self.party.clone();
                for copies in &foes {
                    setup.add(self.foes_side, copies);
                }
                let hold_of = |side| hold.filter(|&(holder, _)| holder == side).map(|(_, rounds)| rounds);
                setup.goals.set(party, Goal { hold: hold_of(party), ..setup.goals.of(party) });
                setup.goals.set(self.foes_side, Goal { hold: hold_of(self.foes_side), break_at: cast.breaks_at });
                let is_hold_added = hold != gms_hold;
                let hold_words = hold.filter(|_| is_hold_added).map(|(holder, rounds)| {
                    format!(
                        ", to {} {}",
                        if holder == party { "hold off for" } else { "beat within" },
                        counted(rounds, "round")
                    )
                });
                let shape = cast.shape.clone() + &hold_words.unwrap_or_default();
                let hold_penalty = match hold {
                    Some((holder, _)) if holder != party => COST_OF_A_DEADLINE,
                    _ if is_hold_added && !cast.needs_a_hold => COST_OF_A_HOLD,
                    _ => 0.0,
                };
                let penalty = COST_OF_SCALING * f64::from(by.abs()) / f64::from(level) + hold_penalty;
                let marks =
                    vec![cast.label.clone(), cast.shape.clone(), format!("{:?}", hold.map(|(holder, _)| holder))];
                drafts.push((Draft { label: cast.label.clone(), setup, marks, penalty }, (shape, foes.clone())));
            }
        }
        drafts
    }
}

/// A creature's sheet and its tags.
type Creature<'a> = &'a (Sheet, Vec<String>);

fn lone_foes(strong: &[Creature<'_>]) -> Vec<Cast> {
    let cast =
        |(sheet, _): &Creature<'_>| Cast::new(sheet.name.clone(), "One strong foe", vec![Copies::one(sheet.clone())]);
    strong.iter().take(3 * VARIETY).map(cast).collect()
}

/// Casts of one strong leader with a band of weak creatures.
fn bands(strong: &[Creature<'_>], weak: &[Creature<'_>], most_foes: u16) -> Vec<Cast> {
    let shared_tags = |(_, tags): Creature<'_>, (_, other_tags): Creature<'_>| {
        tags.iter().filter(|tag| other_tags.contains(tag)).count()
    };
    let mut pairs: Vec<(Creature<'_>, Creature<'_>)> = (strong.iter().rev())
        .filter_map(|&leader| Some((leader, *weak.iter().max_by_key(|other| shared_tags(leader, other))?)))
        .collect();
    // Pairs that share at least two tags belong together, and come first.
    pairs.sort_by_key(|&(leader, band)| shared_tags(leader, band) < 2);
    let mut casts = Vec::new();
    for ((leader, _), (band, _)) in pairs.into_iter().take(VARIETY - 1) {
        for count in [2, 3, 5].into_iter().filter(|&count| count < most_foes) {
            for (vital, shape) in [(true, "A leader whose band runs when they fall"), (false, "A leader with a band")] {
                let foes = vec![
                    Copies { roles: Roles { vital, ..Roles::default() }, ..Copies::one(leader.clone()) },
                    Copies { count: Some(count), ..Copies::one(band.clone()) },
                ];
                casts.push(Cast::new(format!("{} and {count} {}", leader.name, plural(&band.name)), shape, foes));
            }
        }
    }
    casts
}

/// Casts of one kind of weak creature, which arrives in waves. `rounds` is the wanted length of the fight.
fn mobs(weak: &[Creature<'_>], most_foes: u16, rounds: u16) -> Vec<Cast> {
    let mut casts = Vec::new();
    for (sheet, _) in weak.iter().take(VARIETY - 1) {
        for (per_wave, waves) in
            [(2, 2), (3, 2), (4, 2), (2, 3)].into_iter().filter(|(per_wave, waves)| per_wave * waves <= most_foes)
        {
            // This makes a cast whose waves arrive `gap` rounds apart.
            let with_gap = |gap: u16| {
                let wave =
                    |wave: u16| Copies { count: Some(per_wave), arrives: 1 + wave * gap, ..Copies::one(sheet.clone()) };
                let label = format!(
                    "{} {}, in {} waves",
                    per_wave * waves,
                    plural(&sheet.name),
                    if waves == 2 { "two" } else { "three" }
                );
                Cast::new(label, "A mob", (0..waves).map(wave).collect())
            };
            let breaks_at = (per_wave * waves).div_ceil(2);
            casts.push(with_gap(1));
            casts.push(Cast {
                breaks_at: Some(breaks_at),
                shape: format!("A mob that runs when {breaks_at} are out"),
                ..with_gap(1)
            });
            let widest_gap = rounds / waves;
            if widest_gap > 1 {
                casts.push(Cast { needs_a_hold: true, ..with_gap(widest_gap) });
            }
        }
    }
    casts
}
