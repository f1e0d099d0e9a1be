//! One character at a glance: the rating with its sum, the wound track, followers and traits.

use super::phrases::{absence, points, row_name, row_title, stance_name, worst_wound};
use super::systems;
pub use super::systems::{Chip, Needs, Tone, Topic};
use super::tint::Tint;
use crate::encounter::melee::Melee;
use crate::encounter::{Encounter, Entrant, FollowerStatus, Lasts, Ruling, Setup, State};
use crate::notation::copies_on_side;
use crate::rules::common::CommonRules;
use crate::rules::exchange::{Bout, Situation, Term};
use crate::rules::fight::Fight;
use crate::rules::fighter::{Fighter, Id, Presence, Side};
use crate::rules::moves::MoveKind;
use crate::rules::moves::Stance;
use crate::rules::system::FightSystem;
use crate::rules::{Rules, Shape};
use crate::sheet::{Conflict, Severity, Sheet, Wounds};
use crate::words::{counted, plural, signed};

/// One row of a wound track, with a box for each wound of that severity that the character can take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoxRow {
    pub severity: Severity,
    pub name: String,
    pub boxes: u8,
    pub ticked: u8,
}

/// What the window shows of one character during play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub id: Id,
    pub name: String,
    pub tint: Tint,
    /// The name of the ability that they would roll.
    pub ability: String,
    /// The rating that the next roll starts from, or the reason why there is none.
    pub rating: String,
    /// The parts that add up to the rating, such as "Cutlass Great" and "Hurt −1".
    pub sum: Vec<String>,
    /// What the die must show, where the rating does not say so plainly.
    pub needs: Option<Needs>,
    /// The rows of the wound track, from the lightest wound to the worst.
    pub track: Vec<BoxRow>,
    /// What the track comes to, in a word or two: "unhurt", "2 Scratches" or "Hurt".
    pub harm: String,
    /// Whether this is a minion, whose track is a single box that stands for being out.
    pub is_minion: bool,
    pub chips: Vec<Chip>,
    /// The kinds of move that the card has a button for. A move that has a target, such as healing, is made by someone
    /// else on this character.
    pub actions: Vec<MoveKind>,
    pub out: bool,
}

/// The name to show for a character. A group's leader goes by the plural, such as "Imps", if the group holds every copy
/// of that name that is still in play and nobody else. Any other group is "Imp 1's group".
pub fn title(state: &State, id: Id) -> String {
    if state.group(id).next().is_none() {
        return state.label(id);
    }
    let kin = copies_on_side(state, id);
    let is_only_group = kin.iter().all(|&other| state.leader(other) == id || state.is_out(other))
        && state.group(id).all(|other| kin.contains(&other));
    if is_only_group { plural(state.sheet(id).base_name()) } else { format!("{}'s group", state.label(id)) }
}

impl Card {
    /// The card for whatever `id` does next.
    pub fn of(state: &State, id: Id) -> Self {
        match state.melee_setup() {
            Some(setup) => Self::in_melee(state, &state.melee(&setup), id, None),
            None => Self::outside_a_fight(state, id),
        }
    }

    /// The card that a sheet would start an encounter with under these rules.
    pub fn alone(sheet: &Sheet, rules: &Rules) -> Self {
        let alone = Setup { cast: vec![Entrant::new(Side(0), sheet.clone())], ..Setup::new(rules.clone()) };
        Encounter::new(alone).map(|encounter| Self::of(encounter.state(), Id(0))).unwrap_or_default()
    }

    /// The card of a fighter, for `bout` if they are in one.
    pub fn in_melee(state: &State, melee: &Melee<'_>, id: Id, bout: Option<Bout>) -> Self {
        let fight = melee.rules();
        let fighter = &melee[id];
        let placed = bout.and_then(|bout| Some((bout, bout.place_of(id)?)));
        let situation = placed.map_or_else(|| melee.next_situation(id), |(bout, place)| melee.situation(bout, place));
        let rating = fight.rating(fighter, situation);
        // With no opponent named, the die is described as it is rolled against an equal.
        let (ratings, place) = placed.map_or(([rating; 2], 0), |(bout, place)| (melee.ratings(bout), place));
        let boxes = fight.track(fighter).boxes;
        let row = |severity| BoxRow {
            severity,
            name: row_title(state, id, severity),
            boxes: boxes[severity],
            ticked: fighter.now.ticked()[severity],
        };
        let is_minion = fighter.stats.minion && !(fighter.now.own.is_shared_by_group() && fighter.followers.heirs > 0);
        let track = if is_minion {
            vec![BoxRow {
                severity: Severity::Severe,
                name: "minion".into(),
                boxes: 1,
                ticked: fighter.has_fallen().into(),
            }]
        } else {
            Severity::ALL.into_iter().filter(|&severity| boxes[severity] > 0).map(row).collect()
        };
        Self {
            sum: rating_parts(state, fight, fighter, id, situation),
            needs: systems::of_fight(fight).needs(ratings, place),
            track,
            harm: if is_minion { "minion".into() } else { worst_wound(state, id) },
            is_minion,
            actions: actions(melee, id),
            chips: fight_chips(state, fight, fighter, id),
            ..Self::basic(state, id, state.rules.show(rating))
        }
    }

    /// The ruling that a click on a wound box makes. It ticks the row up to that box, or clears the box if it is the
    /// last one ticked.
    pub fn after_click(&self, row: &BoxRow, index: u8) -> Ruling {
        if self.is_minion {
            return if row.ticked == 0 { Ruling::Out } else { Ruling::Up };
        }
        let mut wounds = Wounds::NONE;
        self.track.iter().for_each(|row| wounds[row.severity] = row.ticked);
        wounds[row.severity] = if index + 1 == row.ticked { index } else { index + 1 };
        Ruling::Wounds(wounds)
    }

    /// The worst row of the track that has a box ticked.
    pub fn worst_row(&self) -> Option<&BoxRow> {
        self.track.iter().rfind(|row| row.ticked > 0)
    }

    pub fn topic_of(&self, row: &BoxRow) -> Topic {
        if self.is_minion { Topic::Minion } else { Topic::Wound(row.severity) }
    }

    /// A card with only the name, colour, ability and rating. For someone who is out, the reason replaces the rating.
    fn basic(state: &State, id: Id, rating: String) -> Self {
        let out = state.is_out(id);
        let rating = if out {
            let system_words =
                state.rules.fight().and_then(|fight| systems::of_fight(fight).standing(&state.fighter(id)));
            system_words.unwrap_or_else(|| absence(state, state.presence(state.leader(id))).into())
        } else {
            rating
        };
        let ability = state.ability_now(id).filter(|_| !out).map(|ability| ability.name.clone()).unwrap_or_default();
        Self { id, name: title(state, id), tint: Tint::of(state, id), ability, rating, out, ..Self::default() }
    }

    fn outside_a_fight(state: &State, id: Id) -> Self {
        let sheet = state.sheet(id);
        let chip = |text, tone, topic| Chip { text, tone, topic, public: true };
        // A wound from an earlier scene costs nothing here, but the GM may want to rule on it.
        let wound = sheet.harm[state.rules.conflict()].worst();
        let wound = wound.map(|row| chip(state.rules.words().wound(row).into(), Tone::Harm, Topic::Wound(row)));
        if let Shape::Coins(_) = state.rules.shape() {
            let mut chips = Vec::new();
            if state.points(id) > 0 {
                chips.push(chip(points(&state.rules, state.points(id)), Tone::Bonus, Topic::Points));
            }
            for category in sheet.downgraded.iter() {
                chips.push(chip(format!("{} downgraded", category.name()), Tone::Harm, Topic::Downgrade));
            }
            chips.extend(wound);
            chips.extend(noted_chips(state, id));
            return Self { chips, ability: String::new(), ..Self::basic(state, id, String::new()) };
        }
        let is_helper = matches!(state.rules.shape(), Shape::Challenge(_)) && state.challenger() != Some(id);
        let mut sum = vec![ability(state, id)];
        let helpers = state.helpers(id);
        if helpers > 0 && !is_helper {
            sum.push(format!("{} +{helpers}d", counted(helpers, "helper")));
        }
        sum.extend(
            state.part(id).modifiers.iter().map(|modifier| format!("{} {}d", modifier.name, signed(modifier.amount))),
        );
        let banes = sheet.banes.iter().map(|bane| chip(bane.clone(), Tone::Harm, Topic::Bane));
        let chips = banes.chain(followers_chip(state, id)).chain(wound).chain(noted_chips(state, id)).collect();
        let rating = if is_helper { "helps".into() } else { state.pool(id).to_string() };
        Self { sum, chips, ..Self::basic(state, id, rating) }
    }
}

/// Picks out, from the moves that the melee has, those that are wanted often enough to have a button.
fn actions(melee: &Melee<'_>, id: Id) -> Vec<MoveKind> {
    let fighter = &melee[id];
    let facts = melee.facts();
    let can_make = |kind| melee.moves(id, kind).next().is_some();
    let can_be_given = |kind| !fighter.stats.minion && melee.moves_on(id, kind).next().is_some();
    let has_button = |&kind: &MoveKind| match kind {
        MoveKind::Wager => melee.attack_of(id).is_some() && can_make(kind),
        MoveKind::Heal | MoveKind::Assist => fighter.is_wounded() && can_be_given(kind),
        MoveKind::Lend => can_be_given(kind),
        MoveKind::Finish => !fighter.stats.is_hero && can_be_given(kind),
        _ => can_make(kind),
    };
    if melee.outcome.is_some() {
        return Vec::new();
    }
    facts.declaration.into_iter().chain([facts.aid, MoveKind::Finish]).filter(has_button).collect()
}

/// The ability that they would roll, with its bare rating.
fn ability(state: &State, id: Id) -> String {
    state.ability_now(id).map(|ability| super::phrases::ability(ability, &state.rules)).unwrap_or_default()
}

/// A phrase for each part of a fighter's rating, such as "Cutlass Great" and "followers +2".
fn rating_parts(state: &State, fight: &Fight, fighter: &Fighter, id: Id, situation: Situation<'_>) -> Vec<String> {
    let modifiers = &state.part(id).modifiers;
    let mut parts = Vec::new();
    fight.terms(fighter, situation, |term, amount| {
        let name = match term {
            Term::Ability => {
                parts.push(ability(state, id));
                return;
            }
            _ if amount == 0 => return,
            Term::Wounds => match fighter.now.ticked().worst() {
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
            Term::Outnumbered => "outnumbered".into(),
            Term::Numbers => "numbers".into(),
            Term::Shield => "foe's shield".into(),
            Term::Stance => stance_name(state, fighter.now.stance()).into(),
            Term::Augments => {
                let pinned = modifiers
                    .iter()
                    .filter(|modifier| modifier.lasts == Lasts::Pinned)
                    .map(|modifier| modifier.name.as_str());
                let mut names = Vec::new();
                let immunity_augments = fighter.stats.augments[0] > 0;
                if immunity_augments {
                    names.push("immunity");
                }
                names.extend(pinned);
                names.join(", ")
            }
        };
        parts.push(format!("{name} {}", signed(amount)));
    });
    let unpinned = modifiers.iter().filter(|modifier| modifier.lasts != Lasts::Pinned && modifier.amount != 0);
    parts.extend(unpinned.map(|modifier| format!("{} {}", modifier.name, signed(modifier.amount))));
    parts
}

/// The chip that counts someone's followers: "2 followers", "1 of 2 followers", or "group of 4".
fn followers_chip(state: &State, id: Id) -> Option<Chip> {
    let (all, present) = state.followers_of(id).fold((0, 0), |(all, present), (_, status)| {
        (all + 1, present + usize::from(status == FollowerStatus::Present))
    });
    let word = state.rules.follower_word();
    let is_group = state.group(id).next().is_some();
    let text = match (is_group, present == all) {
        (true, true) => format!("group of {}", all + 1),
        (true, false) => format!("group: {} of {}", present + 1, all + 1),
        (false, true) => counted(all, word),
        (false, false) => format!("{present} of {}", counted(all, word)),
    };
    let public = state.group(id).all(|member| !state.sheet(member).hidden);
    (all > 0).then_some(Chip { text, tone: Tone::Plain, topic: Topic::Followers, public })
}

/// The chips for what the GM has put on someone, such as modifiers, under any rules.
fn noted_chips(state: &State, id: Id) -> Vec<Chip> {
    let sheet = state.sheet(id);
    let mut chips = Vec::new();
    let unit = if state.rules.has_boons() { "d" } else { "" };
    if sheet.hidden {
        chips.push(Chip { text: "hidden".into(), tone: Tone::Plain, topic: Topic::Hidden, public: false });
    }
    for (place, modifier) in state.part(id).modifiers.iter().enumerate() {
        let (text, tone) = match modifier.amount {
            0 => (modifier.name.clone(), Tone::Harm),
            amount => (
                format!("{} {}{unit}", modifier.name, signed(amount)),
                if amount > 0 { Tone::Boon } else { Tone::Harm },
            ),
        };
        chips.push(Chip {
            text,
            tone,
            topic: Topic::Modifier(place),
            public: modifier.amount == 0 && !modifier.augment,
        });
    }
    let effect = |text: &String| Chip { text: text.clone(), tone: Tone::Plain, topic: Topic::Effect, public: false };
    chips.extend(sheet.effects.iter().map(effect));
    chips
}

/// A fighter's chips. Those that change as the fight goes on come first, since there may be no room for the last.
fn fight_chips(state: &State, fight: &Fight, fighter: &Fighter, id: Id) -> Vec<Chip> {
    let Fighter { stats, now, .. } = fighter;
    let mut chips = systems::of_fight(fight).chips(fighter);
    if now.stance() != Stance::None {
        chips.insert(
            0,
            Chip {
                text: stance_name(state, now.stance()).into(),
                tone: Tone::Bonus,
                topic: Topic::Declaration,
                public: true,
            },
        );
    }
    if now.busy {
        chips.push(Chip { text: "augmenting".into(), tone: Tone::Plain, topic: Topic::Augmenting, public: true });
    }
    let role = |text| Chip { text, tone: Tone::Plain, topic: Topic::Role, public: true };
    chips.extend(super::goals::roles_of(state, id).into_iter().map(role));
    chips.extend(followers_chip(state, id));
    chips.extend(noted_chips(state, id));
    let regenerates = stats.regenerates.is_some() && fighter.presence != Presence::Finished;
    let is_fight = state.rules.conflict() == Conflict::Fight;
    let [edge, armour] = systems::of_fight(fight).edge_and_armour(stats);
    // Each entry is whether the fighter has the trait, the topic that explains it, and the chip's text.
    let traits = [
        (state.points(id) > 0, Topic::Points, points(&state.rules, state.points(id))),
        (
            regenerates,
            Topic::Regeneration,
            if is_fight { "regenerates" } else { state.rules.words().regeneration() }.into(),
        ),
        (edge.is_some(), Topic::Edge, edge.unwrap_or_default()),
        (armour.is_some(), Topic::Armour, armour.unwrap_or_default()),
        (stats.immune, Topic::Immune, "immune".into()),
        (stats.resists.is_some(), Topic::PartlyImmune, "partly immune".into()),
        (stats.relentless, Topic::Relentless, "relentless".into()),
        (stats.right_weapon, Topic::RightWeapon, "right weapon".into()),
    ];
    for (_, topic, text) in traits.into_iter().filter(|(has, ..)| *has) {
        let tone = if topic == Topic::Regeneration { Tone::Boon } else { Tone::Plain };
        chips.push(Chip { text, tone, topic, public: false });
    }
    chips
}
