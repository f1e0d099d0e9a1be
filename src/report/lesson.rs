//! What the first example says to a newcomer, as each thing comes up.

use crate::encounter::{Encounter, Event, Prompt};
use crate::words::signed;

/// The one thing that a newcomer should know now. The lessons are written for a duel with a choice to ride or cash.
pub fn lesson(encounter: &Encounter) -> Option<String> {
    let state = encounter.state();
    let choices = state.rules.choices()?;
    let hero = state.ids().find(|&id| state.part(id).side == state.players)?;
    let last_exchange =
        encounter.steps().iter().rposition(|step| matches!(step.events.first(), Some(Event::Exchange { .. })));
    let events = || last_exchange.into_iter().flat_map(|step| encounter.aftermath(step));
    let held = |id| state.part(id).condition().own.held().unwrap_or(0);
    let on_last_exchange = events().find_map(|event| match *event {
        Event::Hit { on, .. } if state.points(on) > 0 => Some(format!(
            "{} has a fudge point, which would lower that hit. The button under the result shows what it would do, \
             and a click spends it.",
            state.label(on)
        )),
        Event::Wounded { who, .. } => Some(format!(
            "The hit ticked {}'s boxes. Scratches cost nothing, but the worse rows take from every roll. Point at \
             anything to see what it means.",
            state.label(who)
        )),
        Event::Builds { who, to: 1.., .. } => Some(format!(
            "{} now rides {}: it adds to every roll, and to the next hit. But one lost exchange loses it all. The \
             plot on the right follows it.",
            state.label(who),
            signed(held(who))
        )),
        _ => None,
    });
    Some(match state.prompt() {
        Prompt::Over(_) => "That is a whole fight. “Review it” shows where it turned, and the start page has larger \
                            ones to try."
            .into(),
        Prompt::Choice(win) if held(win.winner) == 0 => format!(
            "{} won, and chooses: {} it, for a bonus on later rolls, or {} it in, for a hit now. With no bonus yet \
             the hit is light. ★ marks the better choice.",
            state.label(win.winner),
            choices.build.word(),
            choices.spend.word()
        ),
        Prompt::Choice(win) => format!(
            "{} won while holding {}. Cashing in now puts all of that into the hit; riding on risks it on the next \
             roll.",
            state.label(win.winner),
            signed(held(win.winner))
        ),
        _ if last_exchange.is_none() => "Both roll four Fudge dice and add their rating. Click each empty box and \
            pick what was rolled, or click “Roll for me” above."
            .into(),
        _ => on_last_exchange.unwrap_or_else(|| {
            format!(
                "Roll again. If it drags, {} can “Raise” first: a worse roll now, for harder hits on both from then \
                 on. Undo takes back anything.",
                state.label(hero)
            )
        }),
    })
}
