//! Checks the reading of each row, and marks the rows that may have been misread so that the GM can look at them.
//!
//! A row passes if it has nothing like a rating in it. It also passes if the strict grammar in [`plain`] accepts all of
//! it, and finds as many ratings as the sheet gained. Any other row is marked, and so is a row whose meaning depends on
//! a marked row.

use super::rows::{Row, RowKind};
use super::{Reading, Subject, Taken, plain};
use crate::notation::scan;
use crate::rules::Rules;
use crate::sheet::{Scale, SectionKind};

/// The result of reading one row.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub taken: Taken,
    /// How many ratings the sheet gained.
    pub ratings: usize,
    /// Whether the row changed the keyword, which is the ability that a bare bonus builds on.
    pub has_new_keyword: bool,
}

/// Checks the rows of one block, which must be given to it in order.
pub struct Audit<'a> {
    rules: &'a Rules,
    /// Whether the keyword came from a plain line, and no line since then could have held another keyword.
    is_keyword_sure: bool,
    /// The line number of the previous row.
    last_line: usize,
    /// Whether the previous line may end in the middle of an item.
    was_cut: bool,
    /// Whether the GM has said what the previous line is.
    had_verdict: bool,
    /// The latest line that came after an empty one and gave no rating, as another character's name would.
    last_title: Option<usize>,
}

impl<'a> Audit<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, is_keyword_sure: true, last_line: 0, was_cut: false, had_verdict: false, last_title: None }
    }

    /// Marks a row for the GM if it may have been misread. `text` is the part of the row that holds its items.
    pub fn check(&mut self, row: &Row, text: &str, outcome: Outcome, reading: &mut Reading) {
        let scale = self.rules.scale();
        let is_bonus = scale == Scale::D20 && outcome.ratings > 0 && !outcome.has_new_keyword && text.contains('+');
        let is_heading = matches!(row.kind, RowKind::Heading(_) | RowKind::RunIn(_));
        let is_exempt = row.verdict.is_some()
            || scale == Scale::Unrated
            || (is_heading && !plain::has_something_like_a_rating(text, scale));
        let continues_last_line = self.was_cut && row.number == self.last_line + 1 && !text.contains(':');
        let reason_to_doubt = if is_exempt {
            None
        } else if continues_last_line {
            if !self.had_verdict {
                reading.mark(self.last_line, "Its last item may go on in the next line.");
            }
            Some("It may be the rest of the line above.")
        } else {
            self.reason_to_doubt(row, text, outcome, is_bonus, reading)
        };
        self.is_keyword_sure = match reason_to_doubt {
            Some(_) => self.is_keyword_sure && is_bonus,
            None => self.is_keyword_sure || outcome.has_new_keyword,
        };
        if let Some(why) = reason_to_doubt {
            reading.mark(row.number, why);
        }
        if let Some(title) = self.last_title.take_if(|_| reading.rates_again(row.number)) {
            reading.mark(title, "The same abilities come again after it, so it may be another character's name.");
        }
        let follows_gap = row.number > self.last_line + 1;
        let could_be_name =
            !is_exempt && outcome.ratings == 0 && outcome.taken != Taken::Name && reason_to_doubt.is_none();
        if follows_gap && could_be_name {
            self.last_title = Some(row.number);
        }
        let has_label = row.number == self.last_line && row.kind == RowKind::Text;
        self.was_cut = plain::may_be_cut(text, has_label, scale);
        self.last_line = row.number;
        self.had_verdict = row.verdict.is_some();
    }

    /// Returns the reason for marking a row, or `None` if the row passes. `is_bonus` says whether the row has a bonus,
    /// such as `Oar +2`, that builds on an earlier keyword.
    fn reason_to_doubt(
        &self,
        row: &Row,
        text: &str,
        outcome: Outcome,
        is_bonus: bool,
        reading: &Reading,
    ) -> Option<&'static str> {
        let scale = self.rules.scale();
        let Outcome { taken, ratings, .. } = outcome;
        if ratings == 0 && !plain::has_something_like_a_rating(text, scale) {
            return None;
        }
        // A label may head the list, as in `Warrior: Spear 17, Ride 13`.
        let is_label = |label: &str| ratings > 1 && !plain::has_something_like_a_rating(label, scale);
        let list = scan::at_colon(text).filter(|(label, _)| is_label(label)).map(|(_, list)| list);
        let is_one_name = |name: &str| scan::pieces(name).len() == 1 || text.contains('"');
        let is_plain = matches!(taken, Taken::Read | Taken::Partly)
            && reading.abilities_from(row.number).all(|ability| is_one_name(&ability.name))
            && [text].into_iter().chain(list).any(|text| plain::count_ratings(text, self.rules) == Some(ratings));
        // Gifts and faults have no level in Fudge, so a rated one is more likely a skill that has strayed.
        let mut rated = reading.abilities_from(row.number).filter(|ability| !ability.rating.is_empty());
        let has_strayed =
            scale == Scale::Fudge && rated.any(|ability| reading.copies.sheet.kind_of(ability) != SectionKind::Rated);
        Some(match (is_plain, ratings) {
            (false, 0) if taken == Taken::Name => "It was taken for the name, but has something like a rating.",
            (false, 0) => "It has something like a rating, and gave no ability.",
            (false, _) => "It is not plainly names and ratings, so it may be misread.",
            _ if has_strayed => "It has a rating where none is usual.",
            _ if is_bonus && !self.is_keyword_sure && !text.contains("(under ") => {
                "It may be built on the wrong keyword."
            }
            _ => return None,
        })
    }
}

impl Reading {
    fn mark(&mut self, line: usize, why: &str) {
        if !self.is_marked(line) {
            self.guess(Subject::Line, line, why.into(), []);
        }
    }

    /// Whether a line has another rating for an ability that an earlier line gave.
    fn rates_again(&self, line: usize) -> bool {
        let is_of_another_line = |place: usize| self.sources.get(place) != Some(&line);
        self.guesses.iter().any(|guess| {
            guess.line == line && matches!(guess.about, Subject::Ability(place) if is_of_another_line(place))
        })
    }
}
