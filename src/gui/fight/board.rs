//! What the Fight view shows, worked out once for each revision.

use crate::encounter::melee::{Melee, MeleeSetup};
use crate::encounter::{Prompt, Revision, Roll, State, Unspent};
use crate::gui::document::Document;
use crate::gui::odds_worker::OddsWorker;
use crate::report::board::{self, Cluster, Offer, Row};
use crate::report::card::Card;
use crate::report::headings;
use crate::report::log::Audience;
use crate::report::remedies::{self, LastResult, Remedy};
use crate::report::tracks;
use crate::rules::exchange::Bout;
use crate::rules::fighter::{Fighter, Id, Presence};

pub struct Board {
    pub revision: Revision,
    pub prompt: Prompt,
    pub rows: Vec<Row>,
    pub clusters: Vec<Cluster>,
    /// The row whose dice or choice is waiting.
    pub active: Option<usize>,
    /// Whether this is a fight between two, with nobody else in it.
    pub is_duel: bool,
    pub offers: Vec<Offer>,
    pub last: Option<LastResult>,
    pub remedies: Vec<Remedy>,
    pub question: String,
    /// The fighters who are in no row, each with the reason.
    pub aside: Vec<(Id, String)>,
    /// The names of the fighters who are out for good.
    pub gone: Vec<String>,
    pub regenerating: String,
    /// How each goal stands.
    pub standings: Vec<String>,
    pub unspent: Option<Unspent>,
    /// Whether the players could have a choice of target, or of whom to heal, at the start of a round.
    pub may_have_plans: bool,
    pub stages: Vec<tracks::StageCard>,
    pub not_ready: Option<String>,
    pub rolls_for_foes: bool,
    fight: Option<(MeleeSetup, Vec<Fighter>)>,
}

impl Board {
    pub fn of(doc: &Document, rolls_for_foes: bool) -> Self {
        let encounter = doc.encounter();
        let state = doc.state();
        let prompt = doc.state().prompt();
        let rows = board::rows(encounter, encounter.steps().len(), state);
        let (gone, aside): (Vec<_>, _) = board::outside_the_rows(state, &rows)
            .into_iter()
            .partition(|(id, _)| state.presence(*id) == Presence::Finished);
        let played = rows.iter().take_while(|row| row.played.is_some()).count();
        let last = remedies::last_result(encounter, Audience::Reader);
        let is_apart = |&id: &Id| !matches!(state.presence(id), Presence::Following(_) | Presence::Removed);
        let is_hero = |id: Id| state.part(id).side == state.players;
        let standing_foes = state.ids().filter(|&id| state.stands(id) && !is_hero(id)).count();
        let has_healer =
            state.ids().any(|id| is_hero(id) && state.sheet(id).healing_ability(state.rules.scale()).is_some());
        Self {
            revision: doc.revision(),
            prompt,
            clusters: board::clusters(state, &rows),
            active: match prompt {
                Prompt::Choice(_) => played.checked_sub(1),
                Prompt::Roll(Roll::Exchange { .. }) => Some(played),
                _ => None,
            },
            is_duel: rows.len() == 1 && state.ids().filter(is_apart).count() == 2,
            offers: board::offers(state),
            remedies: last.iter().flat_map(|last| remedies::remedies(encounter, last.step)).collect(),
            last,
            question: if rolls_for_foes { board::question_for_players(state) } else { board::question(state) },
            standings: crate::report::goals::standings(state)
                .into_iter()
                .chain(headings::story_points(state))
                .collect(),
            may_have_plans: state.rules.fight().is_some() && !state.is_over() && (standing_foes > 1 || has_healer),
            unspent: encounter.unspent_action(),
            regenerating: headings::regenerating(state),
            aside,
            gone: gone.into_iter().map(|(id, _)| state.label(id)).collect(),
            stages: tracks::stages(encounter),
            not_ready: doc.not_ready(),
            rolls_for_foes,
            rows,
            fight: state.melee_setup().map(|setup| (setup.clone(), state.melee(&setup).fighters)),
        }
    }

    /// `id`'s card, for `bout` if they are in one.
    pub fn card(&self, state: &State, id: Id, bout: Option<Bout>) -> Card {
        let Some((setup, fighters)) = &self.fight else { return Card::of(state, id) };
        let round = state.progress.round;
        let pending = state.progress.pending();
        let outcome = state.progress.outcome;
        Card::in_melee(
            state,
            &Melee {
                setup,
                fighters: fighters.clone(),
                round,
                pending,
                outcome,
                decided_by: state.progress.decided_by(),
            },
            id,
            bout,
        )
    }
}

/// The data that every part of the Fight view reads.
#[derive(Clone, Copy)]
pub struct FightData<'a> {
    pub doc: &'a Document,
    pub state: &'a State,
    pub board: &'a Board,
    /// `None` while win chances are switched off.
    pub worker: Option<&'a OddsWorker>,
}
