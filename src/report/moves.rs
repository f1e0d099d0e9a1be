//! A fighter's legal moves as a menu offers them, each with what would come of it.

use super::card::title;
use super::phrases::stance_name;
use super::systems;
use crate::encounter::melee::Melee;
use crate::encounter::{AbilityRef, Input, Move, Pending, State};
use crate::notation::items::lexicon::HEALING;
use crate::rules::exchange::Bout;
use crate::rules::fighter::Id;
use crate::rules::moves::{Declaration, Declarations, Help, MoveKind, Stance};
use crate::sheet::Conflict;
use crate::sheet::rating::{SUPERB, ladder};
use crate::words::{capitalised, percent, signed_tenths};

/// A menu has about this many wagers.
const WAGERS: u16 = 12;
/// The amounts of advantage points that a menu offers to lend to an ally.
const LOANS: [i16; 6] = [3, 5, 10, 15, 20, 30];

/// A label, and the input that it makes.
pub type Offer = (String, Input);

/// The word on a card's button for a kind of move.
pub fn button_word(state: &State, kind: MoveKind) -> &'static str {
    match kind {
        MoveKind::Raise => "Raise",
        MoveKind::Push => "Push",
        MoveKind::Stance => "Stance",
        MoveKind::Wager => "Wager",
        MoveKind::Target => "Next foe",
        MoveKind::Heal if state.rules.conflict() == Conflict::Fight => "Heal",
        MoveKind::Heal => "Restore",
        MoveKind::Assist => "Assist",
        MoveKind::Lend => "Lend to",
        MoveKind::Finish => "Finish",
        _ => kind.noun(),
    }
}

/// The moves of one kind that `who` can make now. The label of a move on someone else begins with their name.
pub fn by(state: &State, who: Id, kind: MoveKind) -> Vec<Offer> {
    let Some(setup) = state.melee_setup() else { return Vec::new() };
    let melee = state.melee(&setup);
    let named = |action: Move| {
        let name = action.object().map(|other| title(state, other)).unwrap_or_default();
        offers(state, &melee, who, action).into_iter().map(move |(label, input)| (name.clone() + &label, input))
    };
    melee.moves(who, kind).flat_map(named).collect()
}

/// The moves of one kind that anyone could make on `other`, labelled as in "By Bran, with Bind Wounds Good".
pub fn on(state: &State, other: Id, kind: MoveKind) -> Vec<Offer> {
    let Some(setup) = state.melee_setup() else { return Vec::new() };
    let melee = state.melee(&setup);
    let named = |(who, action)| {
        let offers = offers(state, &melee, who, action).into_iter();
        offers.map(move |(label, input)| (format!("By {}{label}", title(state, who)), input))
    };
    let (free, busy): (Vec<_>, Vec<_>) =
        melee.moves_on(other, kind).partition(|&(who, action)| melee.check(who, action).is_ok());
    // If nobody is free to make the move, the blocked moves are offered, so that a menu can say why each is blocked.
    let moves = if free.is_empty() { busy } else { free };
    healers_first(state, moves.into_iter().flat_map(named).collect())
}

/// The menu entries for one move. There are none if menus leave the move out. For a move on someone else, each label is
/// only the part that follows a name.
fn offers(state: &State, melee: &Melee<'_>, who: Id, action: Move) -> Vec<Offer> {
    let offer = match action {
        Move::Declare(declaration) => {
            declaration_label(state, melee, who, declaration).map(|label| (label, Input::Declare(who, declaration)))
        }
        Move::Target(foe) => {
            let attacks = melee[foe].now.target.map(|target| format!(", who is on {}", title(state, target)));
            Some((attacks.unwrap_or_default(), Input::Target { who, foe }))
        }
        Move::Heal { patient, .. } => return healing_offers(state, who, patient),
        Move::Help(ally, help) => {
            help_label(melee, who, ally, help).map(|label| (label, Input::Help { who, ally, help }))
        }
        Move::Finish(fallen) => Some((String::new(), Input::Finish { who, fallen })),
        Move::Pass => Some(("Pass".into(), Input::Pass(who, String::new()))),
        Move::Choice(_) | Move::Points(_) | Move::Add(_) | Move::Shortfall { .. } => None,
    };
    offer.into_iter().collect()
}

/// The mean of `measure` after the exchange, if `who` declares this. The first mean is for `who`, and the second for
/// their opponent.
fn means(
    melee: &Melee<'_>,
    bout: Bout,
    who: Id,
    declaration: Declaration,
    measure: impl Fn(&Melee<'_>, Id) -> f64,
) -> [f64; 2] {
    let opponent = if bout.pair[0] == who { bout.pair[1] } else { bout.pair[0] };
    let mut declared = melee.clone();
    declared.make(who, Move::Declare(declaration), &mut ());
    let mut sums = [0.0; 2];
    declared.outcomes(bout, |after, chance| {
        for (sum, id) in sums.iter_mut().zip([who, opponent]) {
            *sum += chance * measure(after, id);
        }
    });
    sums
}

/// The chance that `who` is harmed in the exchange if they take this stance, and then the chance that their opponent
/// is.
fn harm_chances(melee: &Melee<'_>, bout: Bout, who: Id, stance: Stance) -> [String; 2] {
    means(melee, bout, who, Declaration::Stance(stance), |after, id| melee.is_harmed_in(after, id).into()).map(percent)
}

/// Whether a menu offers this wager: all the small ones, and then larger ones in even steps up to `most`.
fn is_round_wager(wager: u16, most: u16) -> bool {
    // The step is the smallest of 1, 2, 5 or a multiple of 5 that gives no more than about `WAGERS` entries.
    let step = [1, 2, 5].into_iter().find(|step| most <= step * WAGERS).unwrap_or(most / WAGERS / 5 * 5 + 5);
    wager <= 5 || wager.is_multiple_of(step) || wager == most
}

/// The menu label for a declaration, with what would come of it. Returns `None` if the menu leaves it out.
fn declaration_label(state: &State, melee: &Melee<'_>, who: Id, declaration: Declaration) -> Option<String> {
    let own_state = melee[who].now.own;
    let chances_of_falling = |bout| means(melee, bout, who, declaration, |after, id| (!after[id].stands()).into());
    let in_words = |[own, theirs]: [f64; 2]| format!("puts the foe out {}, goes out {}", percent(theirs), percent(own));
    match declaration {
        Declaration::Raise(by) => {
            let to = i16::from(own_state.risk()?) + by as i16;
            if by != 1 && to > SUPERB {
                return None;
            }
            Some(format!("Risk to {}, at −{by} to the roll", ladder(to.min(SUPERB))))
        }
        Declaration::Push(by) => Some(format!("+{by} to the roll, leaving {}", own_state.held()? - by as i16)),
        Declaration::Stance(stance) => {
            let bout = melee.attack_of(who)?;
            let [own, theirs] = harm_chances(melee, bout, who, stance);
            let name = capitalised(stance_name(state, stance));
            let effect = systems::of_fight(melee.rules()).stance_effect(stance);
            Some(format!("{name}: {effect}\nHarms {theirs}, is harmed {own}; {}", in_words(chances_of_falling(bout))))
        }
        Declaration::Wager(wager) => {
            let Declarations::Wagers { most, .. } = melee.declarations_of(who)? else { return None };
            let bout = melee.attack_of(who).filter(|_| is_round_wager(wager, most))?;
            let held = |melee: &Melee<'_>, id: Id| f64::from(melee[id].now.own.held().unwrap_or(0));
            let [own, theirs] =
                means(melee, bout, who, declaration, |after, id| held(after, id) - held(melee, id)).map(signed_tenths);
            let out = chances_of_falling(bout);
            let ends = if out == [0.0; 2] { String::new() } else { format!("; {}", in_words(out)) };
            Some(format!("Wager {wager}: on average {own} AP, the foe {theirs}{ends}"))
        }
    }
}

/// What comes of the waiting exchange if `who` takes no stance, to weigh the stances against.
pub fn without_a_stance(state: &State, who: Id) -> Option<String> {
    let setup = state.melee_setup().filter(|_| state.rules.has(MoveKind::Stance))?;
    let melee = state.melee(&setup);
    let [own, theirs] = harm_chances(&melee, melee.attack_of(who)?, who, Stance::None);
    Some(format!("With no stance: harms {theirs}, is harmed {own}."))
}

/// The end of the menu label for an assist or a loan, with its chances. Returns `None` if the menu leaves it out.
fn help_label(melee: &Melee<'_>, helper: Id, ally: Id, help: Help) -> Option<String> {
    // The menu has only a few sizes of loan, and none that would put the helper out by leaving them no points.
    if let Help::Lend(amount) = help
        && (!LOANS.contains(&amount) || Some(amount) == melee[helper].now.own.held())
    {
        return None;
    }
    let mut after = melee.clone();
    after.make(helper, Move::Help(ally, help), &mut ());
    let Some(Pending::Help(roll)) = after.pending else { return None };
    let rule = melee.facts().dice;
    // This gives the chance that the helper wins the roll if `sign` is 1, or loses it if `sign` is −1.
    let chance = |sign| {
        let throws = rule
            .throws()
            .iter()
            .filter(|(dice, _)| rule.against_resistance(roll.ratings(), *dice).lead.signum() == sign);
        percent(throws.map(|(_, chance)| chance).sum())
    };
    Some(match help {
        Help::Assist => {
            format!(", against {}: takes points off {}, adds some {}", roll.resistance, chance(1), chance(-1))
        }
        Help::Lend(amount) => format!(", {amount} AP: they arrive {}", chance(1)),
    })
}

/// An offer to heal with each ability that is marked as one that heals or, if none is, with each that has a rating.
fn healing_offers(state: &State, healer: Id, patient: Id) -> Vec<Offer> {
    let sheet = state.sheet(healer);
    let has_marked = sheet.healing_ability(state.rules.scale()).is_some();
    let abilities = sheet.rollable(state.rules.scale()).filter(|(ability, _)| ability.heals || !has_marked);
    let cure = |(ability, rating): (&crate::sheet::Ability, _)| {
        let name = &ability.name;
        let label = format!(", with {name} {}", state.rules.written(rating));
        (label, Input::Heal { with: AbilityRef(healer, name.clone()), patient })
    };
    healers_first(state, abilities.map(cure).collect())
}

/// Puts first the offers to heal with an ability that is marked for it, and then those whose name suggests healing.
fn healers_first(state: &State, mut offers: Vec<Offer>) -> Vec<Offer> {
    offers.sort_by_key(|(_, input)| {
        // The key is whether the ability is unmarked, and whether its name is unlike healing. `false` sorts first.
        let Input::Heal { with: AbilityRef(who, name), .. } = input else { return (true, true) };
        let is_marked = state.sheet(*who).abilities.iter().any(|ability| ability.heals && ability.name == *name);
        (!is_marked, !HEALING.is_in(name))
    });
    offers
}
