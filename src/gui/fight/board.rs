//! What the Fight view shows. It is worked out once for each revision of the encounter, and not in every frame.

use crate::encounter::melee::{Melee, MeleeSetup};
use crate::encounter::{Input, Prompt, Revision, Roll, State, Unspent};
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
    /// What the encounter is waiting for.
    pub prompt: Prompt,
    /// The exchanges of this round, with the played ones first. An exchange is one opposed roll between two fighters.
    pub rows: Vec<Row>,
    /// The rows in groups that share a fighter. Each group is drawn as one card.
    pub clusters: Vec<Cluster>,
    /// The index of the row whose dice or choice is waiting.
    pub active: Option<usize>,
    /// The target numbers of the two dice that are waiting, in a system that has them.
    pub targets: [Option<i32>; 2],
    /// The possible answers to the waiting choice, if there is one.
    pub offers: Vec<Offer>,
    /// The latest roll, if it is recent.
    pub last: Option<LastResult>,
    /// The index of the cluster whose card shows the result of `last`. With `None`, the result gets a card of its own.
    pub cluster_of_last: Option<usize>,
    /// The ways in which the latest roll can still be changed, by spending a point or by taking a setback.
    pub remedies: Vec<Remedy>,
    /// The prompt in words, for the entry line.
    pub question: String,
    /// The fighters who are in no row, each with the reason.
    pub aside: Vec<(Id, String)>,
    /// The names of the fighters who are out for good.
    pub gone: Vec<String>,
    /// A line about the fighters who are regenerating, which is empty if nobody is.
    pub regenerating: String,
    /// How each goal stands.
    pub standings: Vec<String>,
    /// A fighter who still has their action, but nobody to attack.
    pub unspent: Option<Unspent>,
    /// The stages of a challenge.
    pub stages: Vec<tracks::StageCard>,
    /// Why the encounter cannot start yet, if it cannot.
    pub not_ready: Option<String>,
    /// Whether the program rolls the foes' dice.
    pub rolls_for_foes: bool,
    /// In a fight, the parts of a [`Melee`], kept so that they are not rebuilt for every card.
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
        let input = |last: &LastResult| &encounter.steps()[last.step].input;
        let last = remedies::last_result(encounter, Audience::Gm)
            .filter(|last| matches!(input(last), Input::Dice { .. } | Input::QuickRoll(..)));
        let clusters = board::clusters(encounter, &rows);
        // Once its round is over, an exchange's result is shown in the card where the same two fighters meet again.
        let row_of_last = last.as_ref().and_then(|last| {
            let &Input::Dice { roll: Roll::Exchange { pair, .. }, .. } = input(last) else { return None };
            rows.iter().position(|row| row.bout.pair == pair)
        });
        let active = match prompt {
            Prompt::Choice(_) => played.checked_sub(1),
            Prompt::Roll(Roll::Exchange { .. }) => Some(played),
            _ => None,
        };
        let mut board = Self {
            revision: doc.revision(),
            prompt,
            cluster_of_last: row_of_last
                .and_then(|row| clusters.iter().position(|cluster| cluster.rows.contains(&row))),
            clusters,
            active,
            targets: [None; 2],
            offers: board::offers(state),
            remedies: last.iter().flat_map(|last| remedies::remedies(encounter, last.step)).collect(),
            last,
            question: if rolls_for_foes { board::question_for_players(state) } else { board::question(state) },
            standings: crate::report::goals::standings(state)
                .into_iter()
                .chain(headings::story_points(state))
                .collect(),
            unspent: encounter.unspent_action(),
            regenerating: headings::regenerating(state),
            aside,
            gone: gone.into_iter().map(|(id, _)| state.label(id)).collect(),
            stages: tracks::stages(encounter),
            not_ready: doc.not_ready(),
            rolls_for_foes,
            rows,
            fight: state.melee_setup().map(|setup| (setup.clone(), state.melee(&setup).fighters)),
        };
        if let Some(bout) = active.and_then(|row| board.rows.get(row)).map(|row| row.bout) {
            board.targets = bout.pair.map(|id| board.card(state, id, Some(bout)).needs.map(|needs| needs.target));
        }
        board
    }

    /// Whether there is a result to show, or a choice for the GM to make.
    pub fn has_result(&self) -> bool {
        self.last.is_some() || !self.offers.is_empty()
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
    /// The factor by which the cards and their text are enlarged in a large window.
    pub zoom: f32,
    /// Whether the encounter has ended, but the ending is not announced because a point could still reverse it.
    pub holds_the_ending: bool,
}
