//! What each term on a card means, explained with the numbers of that card's character.

use super::inputs::lasting;
use super::systems::{self, Topic};
use crate::encounter::{FollowerStatus, State};
use crate::report::idiom::Idiom;
use crate::rules::fighter::Id;
use crate::rules::moves::MoveKind;
use crate::rules::moves::Stance;
use crate::words::{capitalised, counted, signed};

/// What the letter in a rating such as `5W` means, if it has one.
pub fn masteries(rating: &str) -> Option<&'static str> {
    let help = "W is a mastery, worth 20: 5W is 25, and 5W2 is 45. The die is rolled against the number before it.";
    let has_mastery = rating.starts_with(|first: char| first.is_ascii_digit()) && rating.contains('W');
    has_mastery.then_some(help)
}

/// The tooltip for a topic on a character's card: the words that all rule systems share, and then the system's own.
pub fn explain(state: &State, id: Id, topic: Topic) -> String {
    let Idiom { benched, wounded, wound, unharmed, .. } = Idiom::of(&state.rules);
    let rules = &*state.rules;
    let fighter = state.fighter(id);
    let rating = |rating: Option<i16>| rules.show(rating.unwrap_or(0));
    let shared = match topic {
        Topic::Modifier(place) => {
            let Some(modifier) = state.part(id).modifiers.get(place) else { return String::new() };
            let left =
                modifier.expires_in().map(|end| counted(end.saturating_sub(state.progress.round), rules.round_word()));
            let lasts = left.map_or_else(|| lasting(modifier.lasts), |left| format!("for {left}, counting this one"));
            return format!("{}: {} to their rolls, {lasts}.", capitalised(&modifier.name), signed(modifier.amount));
        }
        Topic::Role => return super::goals::explain(state, id),
        Topic::Followers => {
            let count = |wanted: fn(FollowerStatus) -> bool| {
                state.followers_of(id).filter(|(_, status)| wanted(*status)).count()
            };
            let present = count(|status| status == FollowerStatus::Present);
            let lost = count(|status| status == FollowerStatus::Lost);
            let away = count(|status| matches!(status, FollowerStatus::Benched(_)));
            let dice = if rules.has_boons() { " Each adds a die." } else { "" };
            format!("{present} present, {away} {benched}, {lost} lost.{dice}")
        }
        Topic::Points if rules.coins().is_some() => {
            "A hero point adds to one toss, as a fully relevant ability does.".into()
        }
        Topic::Points => format!("{} left.", super::phrases::points(rules, state.points(id))),
        Topic::Wound(_) if rules.fight().is_none() => {
            "From an earlier scene. It costs nothing here, unless you rule so.".into()
        }
        Topic::Augmenting => "Their action this round went on an augment, so a win of theirs does nothing.".into(),
        Topic::Healing => "Anyone on their side can roll any ability for it, in place of this round's attack.".into(),
        Topic::Regeneration => format!(
            "At each round's end, if {wounded}, they roll to mend, at a rating of {}. They go on even when they are \
             out, until a foe finishes them.",
            rating(fighter.stats.regenerates)
        ),
        Topic::Finishing => {
            "Puts a fallen foe out for good, so that they cannot get up. It takes no dice, in place of an attack."
                .into()
        }
        Topic::Relentless => format!("Their {wound}s give them no penalty."),
        Topic::PartlyImmune => format!(
            "After each loss they roll {} against the attacker's ability, and are {unharmed} if they win.",
            rating(fighter.stats.resists)
        ),
        Topic::RightWeapon => "They can harm the immune.".into(),
        Topic::Minion => format!("A minion is out at any {wound}."),
        Topic::Hidden if state.sheet(id).is_revealed_by_acting => {
            "The players' window leaves them out until they first act.".into()
        }
        Topic::Hidden => "The players' window leaves them out.".into(),
        Topic::Effect => "A lasting effect. It changes no number, unless you add a modifier.".into(),
        Topic::Bane => {
            "A bane: a complication, until a boon buys it off. In a race or a chase it costs a boon in every stage."
                .into()
        }
        Topic::Downgrade => "After a Major Defeat: abilities of this kind count as one step less relevant.".into(),
        Topic::Declaration if let Some(fight) = rules.fight().filter(|_| rules.has(MoveKind::Stance)) => {
            let system = systems::of_fight(fight);
            let effects = [Stance::Attack, Stance::Defence].map(|stance| {
                format!("{}: {}.", capitalised(system.stance_name(stance)), system.stance_effect(stance))
            });
            format!("A stance counts in one mutual exchange. {}", effects.join(" "))
        }
        Topic::Held
        | Topic::Risk
        | Topic::Declaration
        | Topic::Edge
        | Topic::Armour
        | Topic::Wound(_)
        | Topic::Shaken
        | Topic::Immune => String::new(),
    };
    let shared_applies = rules.fight().is_none_or(|fight| systems::of_fight(fight).uses_shared_explanation(topic));
    let shared = if shared_applies { shared } else { String::new() };
    let system_words = rules
        .fight()
        .map(|fight| systems::of_fight(fight).explain(topic, &fighter, Idiom::of(rules)))
        .unwrap_or_default();
    format!("{shared} {system_words}").trim().into()
}
