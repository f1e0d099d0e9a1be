//! An encounter told in full, as plain words and figures. Exports are drawn from this, and not from the encounter.

mod rows;
mod series;
pub mod tables;

use self::tables::Table;
use super::log::{self, Audience, Line};
use super::plot::{Chances, Figure, Source, View};
use super::recap::Recap;
use super::story::Story;
use super::tally::Tally;
use super::timeline::Timeline;
use super::{phrases, summary};
use crate::encounter::{Encounter, State};
use crate::odds::Analysis;
use crate::rules::fighter::{Id, Side};
use crate::rules::{HouseRules, Preset};

/// Everything that an export shows of one encounter, already worded for the GM or for the players.
#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub title: String,
    /// Such as "Let it ride · Heroes against Foes · finished".
    pub subtitle: String,
    pub preset: Preset,
    pub notes: String,
    /// How many rounds the encounter has taken, or 0 before play.
    pub rounds: u32,
    pub story: Story,
    pub recap: Recap,
    /// The lines of the log, under the title of each round.
    pub log: Vec<(String, Vec<Line>)>,
    pub cast: Table,
    /// Each character's counts of wins, losses and hits.
    pub figures: Table,
    pub graphs: Figure,
    /// The rows of a spreadsheet, the headings first.
    pub rows: Vec<Vec<String>>,
    /// The plotted values, as the JSON export has them.
    pub series: serde_json::Value,
}

/// What an account is made from.
struct AccountInputs<'a> {
    source: Source<'a>,
    analysis: Option<&'a Analysis>,
    hides_foes_wounds: bool,
    tally: Tally,
    log: &'a [Line],
}

impl Account {
    /// The full account, for the GM. Without an `analysis`, whatever needs the odds is left out.
    pub fn for_gm(encounter: &Encounter, analysis: Option<&Analysis>, house_rules: &[HouseRules]) -> Self {
        let timeline = Timeline::of(encounter);
        let chances = analysis.map(|analysis| Chances::of(analysis, encounter));
        let source = Source { encounter, timeline: &timeline, chances: chances.as_ref(), audience: Audience::Gm };
        let hides_foes_wounds = false;
        Self::of(source, analysis, &summary::rules_name(encounter, house_rules), hides_foes_wounds)
    }

    pub(super) fn of(
        source: Source<'_>,
        analysis: Option<&Analysis>,
        rules_name: &str,
        hides_foes_wounds: bool,
    ) -> Self {
        let Source { encounter, audience, .. } = source;
        let state = source.encounter.state();
        let log = log::lines_for(encounter, audience);
        let inputs = AccountInputs { source, analysis, hides_foes_wounds, tally: Tally::of(encounter), log: &log };
        let rounds = log.chunk_by(|one, next| one.round == next.round);
        Self {
            title: summary::title(encounter).into(),
            subtitle: format!("{rules_name} · {} · {}", inputs.sides(), summary::status(encounter)),
            preset: state.rules.preset(),
            notes: encounter.setup().notes.clone(),
            rounds: encounter.rounds_played(),
            story: if inputs.is_for_players() {
                Story::bare(encounter, audience, &[])
            } else {
                Story::of(encounter, &inputs.tally, analysis)
            },
            recap: Recap::of(encounter, audience),
            log: rounds.map(|lines| (phrases::round_title(state, lines[0].round), lines.to_vec())).collect(),
            cast: tables::cast(&inputs),
            figures: tables::figures(&inputs),
            graphs: Figure::new(&source, &View::default()),
            rows: rows::rows(&inputs),
            series: series::json(&inputs),
        }
    }

    pub fn has_begun(&self) -> bool {
        self.rounds > 0
    }
}

impl AccountInputs<'_> {
    fn encounter(&self) -> &Encounter {
        self.source.encounter
    }

    fn state(&self) -> &State {
        self.source.state()
    }

    fn is_for_players(&self) -> bool {
        self.source.audience == Audience::Players
    }

    /// Whether the account's audience can see this character.
    fn sees(&self, id: Id) -> bool {
        self.source.audience.sees(self.state(), id)
    }

    /// The names of the sides, as in "Heroes against Foes".
    fn sides(&self) -> String {
        let state = self.state();
        let is_known =
            |&side: &Side| !self.is_for_players() || state.ids().any(|id| state.part(id).side == side && self.sees(id));
        let sides = (0..state.sides.len() as u8).map(Side).filter(is_known).map(|side| state.side_name(side));
        sides.collect::<Vec<_>>().join(" against ")
    }
}
