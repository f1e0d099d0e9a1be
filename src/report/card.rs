//! One character at a glance: the rating with its sum, the wound track, followers and traits.

use super::phrases::{absence, row_name};
use super::systems;
pub use super::systems::{Chip, Tone};
use crate::encounter::melee::Melee;
use crate::encounter::{FollowerRef, FollowerStatus, Lasts, State};
use crate::notation::kin;
use crate::rules::Shape;
use crate::rules::exchange::{Bout, Situation, Term};
use crate::rules::fight::Fight;
use crate::rules::fighter::{Fighter, Id, Presence};
use crate::rules::system::FightSystem;
use crate::sheet::Severity;
use crate::words::{counted, plural, signed};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoxRow {
    pub severity: Severity,
    pub name: String,
    pub boxes: u8,
    pub ticked: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub id: Id,
    pub name: String,
    /// What the next roll starts from, or why there is none.
    pub rating: String,
    /// The rating's parts.
    pub sum: Vec<String>,
    /// What the die must show, where the rating does not say so plainly.
    pub needs: Option<String>,
    pub track: Vec<BoxRow>,
    pub followers: Vec<(FollowerRef, FollowerStatus)>,
    pub chips: Vec<Chip>,
    pub out: bool,
}

/// The name on a row: a group goes by its plural while it is the only one of its kind.
pub fn title(state: &State, id: Id) -> String {
    if state.group(id).next().is_none() {
        return state.label(id);
    }
    let kin = kin(state, id);
    let alone = kin.iter().all(|&other| state.leader(other) == id || state.is_out(other))
        && state.group(id).all(|other| kin.contains(&other));
    if alone { plural(state.sheet(id).kind().0) } else { format!("{}'s group", state.label(id)) }
}

impl Card {
    /// The card for whatever `id` does next.
    pub fn of(state: &State, id: Id) -> Self {
        match state.melee_setup() {
            Some(setup) => Self::in_melee(state, &state.melee(&setup), id, None),
            None => Self::outside_a_fight(state, id),
        }
    }

    /// The card of a fighter, for `bout` if they are in one.
    pub fn in_melee(state: &State, melee: &Melee<'_>, id: Id, bout: Option<Bout>) -> Self {
        let (fight, fighter) = (melee.rules(), &melee[id]);
        let placed = bout.and_then(|bout| Some((bout, bout.place_of(id)?)));
        let situation = placed.map_or_else(|| melee.next_situation(id), |(bout, place)| melee.situations(bout)[place]);
        let needs = placed.and_then(|(bout, place)| systems::of_fight(fight).needs(melee, bout, place));
        let boxes = fight.boxes(fighter);
        let row = |severity| BoxRow {
            severity,
            name: row_name(state, id, severity),
            boxes: boxes[severity],
            ticked: fighter.now.wounds[severity],
        };
        Self {
            sum: sum(state, fight, fighter, id, situation),
            needs,
            track: Severity::ALL.into_iter().filter(|&severity| boxes[severity] > 0).map(row).collect(),
            chips: fight_chips(state, fight, fighter, id),
            ..Self::named(state, id, state.rules.scale().show(fight.rating(fighter, situation)))
        }
    }

    fn named(state: &State, id: Id, rating: String) -> Self {
        let out = state.is_out(id);
        let rating = if out { absence(state, state.presence(state.leader(id))).into() } else { rating };
        Self { id, name: title(state, id), rating, followers: state.followers_of(id).collect(), out, ..Self::default() }
    }

    fn outside_a_fight(state: &State, id: Id) -> Self {
        let sheet = state.sheet(id);
        let chip = |text, tone| Chip { text, tone, public: true };
        // A wound from an earlier scene costs nothing here, but the GM may want to rule on it.
        let wound = sheet.wounds.worst().map(|row| chip(state.rules.words().wound(row).into(), Tone::Harm));
        if let Shape::Coins(_) = state.rules.shape() {
            let points = (state.points(id) > 0).then(|| chip(counted(state.points(id), "hero point"), Tone::Bonus));
            let downgrades =
                sheet.downgraded.iter().map(|category| chip(format!("{} downgraded", category.name()), Tone::Harm));
            return Self {
                chips: points.into_iter().chain(downgrades).chain(wound).collect(),
                followers: Vec::new(),
                ..Self::named(state, id, String::new())
            };
        }
        let helps = matches!(state.rules.shape(), Shape::Challenge(_)) && state.challenger() != Some(id);
        let mut sum = vec![ability(state, id)];
        sum.extend(
            Some(state.helpers(id))
                .filter(|&helpers| helpers > 0 && !helps)
                .map(|helpers| format!("{} +{helpers}d", counted(helpers, "helper"))),
        );
        sum.extend(
            state.part(id).modifiers.iter().map(|modifier| format!("{} {}d", modifier.name, signed(modifier.amount))),
        );
        let chips = sheet.banes.iter().map(|bane| chip(bane.clone(), Tone::Harm)).chain(wound).collect();
        Self { sum, chips, ..Self::named(state, id, if helps { "helps".into() } else { state.pool(id).to_string() }) }
    }
}

/// The ability in use, with its bare rating.
fn ability(state: &State, id: Id) -> String {
    let sheet = state.sheet(id);
    let rating = sheet.rating(state.rules.scale()).map(|rating| rating.to_string()).unwrap_or_default();
    format!("{} {rating}", sheet.ability().map_or("", |ability| &ability.name)).trim().into()
}

fn sum(state: &State, fight: &Fight, fighter: &Fighter, id: Id, situation: Situation) -> Vec<String> {
    let modifiers = &state.part(id).modifiers;
    let mut parts = Vec::new();
    fight.terms(fighter, situation, |term, amount| {
        let name = match term {
            Term::Ability => return parts.push(ability(state, id)),
            _ if amount == 0 => return,
            Term::Wounds => match fighter.now.wounds.worst() {
                Some(Severity::Light) | None => plural(&row_name(state, id, Severity::Light)),
                Some(row) => row_name(state, id, row),
            },
            Term::Followers | Term::Horde if fighter.followers.heirs > 0 => {
                format!("group of {}", u32::from(fighter.followers.present) + 1)
            }
            Term::Followers => "followers".into(),
            Term::Horde => "horde".into(),
            Term::Riding => "riding".into(),
            Term::Raised => "raised".into(),
            Term::Pushed => "pushed".into(),
            Term::Shaken => "shaken".into(),
            Term::Augments => {
                let pinned = modifiers
                    .iter()
                    .filter(|modifier| modifier.lasts == Lasts::Pinned)
                    .map(|modifier| modifier.name.as_str());
                (fighter.stats.augments[0] > 0)
                    .then_some("immunity")
                    .into_iter()
                    .chain(pinned)
                    .collect::<Vec<_>>()
                    .join(", ")
            }
        };
        parts.push(format!("{name} {}", signed(amount)));
    });
    let own = modifiers.iter().filter(|modifier| modifier.lasts != Lasts::Pinned && modifier.amount != 0);
    parts.extend(own.map(|modifier| format!("{} {}", modifier.name, signed(modifier.amount))));
    parts
}

fn fight_chips(state: &State, fight: &Fight, fighter: &Fighter, id: Id) -> Vec<Chip> {
    let (Fighter { stats, now, .. }, mut chips) = (fighter, systems::of_fight(fight).chips(fighter));
    let mut add = |has: bool, tone, public, text: &dyn Fn() -> String| {
        chips.extend(has.then(|| Chip { text: text(), tone, public }))
    };
    if let Some(worst) = now.wounds.worst().filter(|&worst| worst > Severity::Light) {
        add(true, Tone::Harm, true, &|| row_name(state, id, worst));
    }
    add(now.busy, Tone::Plain, true, &|| "augmenting".into());
    for setback in state.part(id).modifiers.iter().filter(|modifier| modifier.amount == 0 && !modifier.augment) {
        add(true, Tone::Harm, true, &|| setback.name.clone());
    }
    add(state.points(id) > 0, Tone::Plain, false, &|| counted(state.points(id), "point"));
    add(stats.edge != 0, Tone::Plain, false, &|| format!("edge {}", stats.edge));
    add(stats.armour != 0, Tone::Plain, false, &|| format!("armour {}", stats.armour));
    add(stats.regenerates.is_some() && fighter.presence != Presence::Finished, Tone::Boon, false, &|| {
        "regenerates".into()
    });
    let traits = [
        (stats.immune, "immune"),
        (stats.resists.is_some(), "partly immune"),
        (stats.relentless, "relentless"),
        (stats.minion, "minion"),
    ];
    for (has, name) in
        traits.into_iter().chain([(stats.right_weapon, "right weapon"), (state.sheet(id).hidden, "hidden")])
    {
        add(has, Tone::Plain, false, &|| name.into());
    }
    chips
}
