//! What every format draws on, with nothing in it that its audience may not know; and users' text made safe.

use super::Style;
use crate::encounter::Encounter;
use crate::odds::Analysis;
use crate::report::log::{self, Audience};
use crate::report::plot::{Chances, Source};
use crate::report::story::Story;
use crate::report::tally::Tally;
use crate::report::timeline::Timeline;
use crate::report::{phrases, recap, summary};
use crate::rules::fighter::{Id, Side};

pub struct Review<'a> {
    pub encounter: Encounter,
    pub audience: Audience,
    pub analysis: Option<&'a Analysis>,
    pub rules_name: String,
    pub timeline: Timeline,
    pub chances: Option<Chances>,
    pub tally: Tally,
    pub story: Story,
    pub recap: Vec<String>,
    pub log: Vec<log::Line>,
}

impl<'a> Review<'a> {
    pub fn of(encounter: &Encounter, analysis: Option<&'a Analysis>, style: &Style) -> Self {
        let (audience, is_for_players) = (style.audience, style.audience == Audience::Players);
        let encounter = if is_for_players { encounter.disguised() } else { encounter.clone() };
        let (analysis, tally) = (analysis.filter(|_| !is_for_players), Tally::of(&encounter));
        Self {
            story: if is_for_players {
                Story::bare(&encounter, audience, &[])
            } else {
                Story::of(&encounter, &tally, analysis)
            },
            rules_name: summary::rules_name(&encounter, &style.house_rules),
            timeline: Timeline::of(&encounter),
            chances: analysis.map(Chances::from),
            recap: recap::paragraphs(&encounter, audience),
            log: log::lines_for(&encounter, audience),
            encounter,
            audience,
            analysis,
            tally,
        }
    }

    pub fn is_for_players(&self) -> bool {
        self.audience == Audience::Players
    }

    pub fn sees(&self, id: Id) -> bool {
        self.audience.sees(self.encounter.state(), id)
    }

    pub fn source(&self) -> Source<'_> {
        Source {
            encounter: &self.encounter,
            timeline: &self.timeline,
            chances: self.chances.as_ref(),
            audience: self.audience,
        }
    }

    pub fn title(&self) -> &str {
        summary::title(&self.encounter)
    }

    /// "Let it ride · Heroes against Foes · finished".
    pub fn subtitle(&self) -> String {
        let state = self.encounter.state();
        let is_known =
            |&side: &Side| !self.is_for_players() || state.ids().any(|id| state.part(id).side == side && self.sees(id));
        let sides = (0..state.sides.len() as u8).map(Side).filter(is_known).map(|side| state.side_name(side));
        let sides = sides.collect::<Vec<_>>().join(" against ");
        format!("{} · {sides} · {}", self.rules_name, summary::status(&self.encounter))
    }

    /// The lines of the log, under the title of each round.
    pub fn rounds(&self) -> impl Iterator<Item = (String, &[log::Line])> {
        let rounds = self.log.chunk_by(|one, next| one.round == next.round);
        rounds.map(|lines| (phrases::round_title(self.encounter.state(), lines[0].round), lines))
    }
}

/// Text on one line, without the characters that steer a terminal, turn what follows around, or break XML.
pub fn plain(text: &str) -> String {
    let shown = |mark: char| match mark {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => None,
        _ => Some(mark).filter(|mark| !mark.is_control()),
    };
    text.chars().filter_map(shown).collect()
}

/// Text for an element of HTML or SVG. Users' text never goes into an attribute.
pub fn escaped(text: &str) -> String {
    html_escape::encode_text(&plain(text)).into()
}
