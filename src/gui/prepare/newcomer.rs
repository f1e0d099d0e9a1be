//! The small form that adds someone to a side: a name, a count and a rating. The name field also takes a whole cast
//! line, which is the typed notation for a character with their ratings and traits.

use egui::{Response, Ui};

use crate::encounter::{Copies, State};
use crate::gui::app_data::AppData;
use crate::gui::command::{Command, Commands, Subject};
use crate::gui::theme;
use crate::gui::widgets::{self, Line};
use crate::limits;
use crate::notation::strength::{Party, STRENGTHS};
use crate::notation::{cast, goals};
use crate::refusal::Result;
use crate::rules::fighter::{Id, Side};
use crate::sheet::Sheet;
use crate::words::folded;

const COUNTS: [u16; 10] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 20];

#[derive(Default)]
pub struct Newcomer {
    line: Line,
    /// The index in [`COUNTS`] of the count that is picked.
    count_index: usize,
    /// The rating that is picked, as it is written in a cast line.
    rating: Option<String>,
    /// Whether `rating` was picked since the form last added someone. Only then does it replace the rating on a sheet
    /// that already exists.
    is_rating_fresh: bool,
}

/// The ratings to pick from, each as a label and as it is written in a cast line. Foes are first offered the ratings
/// that suit the party.
fn ratings(state: &State, side: Side) -> Vec<(String, String)> {
    let party = Party::in_play(state);
    let for_party = |(word, levels): (&str, i16)| {
        Some((format!("{word}: {}", state.rules.written(party.rating(levels)?)), word.to_owned()))
    };
    let for_party = STRENGTHS.into_iter().filter(|_| side != state.players).filter_map(for_party);
    let plain = state.rules.scale().usual_ratings().into_iter().map(|rating| state.rules.written(rating));
    for_party.chain(plain.map(|written| (written.clone(), written))).collect()
}

impl Newcomer {
    /// Draws the form, and returns the field for the name.
    pub fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, side: Side, out: &mut Commands) -> Response {
        let state = data.doc.state();
        let side_name = state.side_name(side);
        let ratings = ratings(state, side);
        let place_of = |written: &str| ratings.iter().position(|(_, candidate)| candidate == written);
        let usual = state.rules.scale().ordinary().map(|rating| state.rules.written(rating));
        // The list shows the rating that was picked. Failing that, it shows an even match for the party, or the
        // ordinary rating.
        let chosen = [self.rating.as_deref(), Some("even"), usual.as_deref()].into_iter().flatten().find_map(place_of);
        let typed = self.line.text.trim();
        let is_new_name = data.library.roster().blank_sheet_for_new_name(typed, &state.rules).is_some()
            && absent_character(data, side, typed).is_none();
        let is_known = !typed.is_empty() && !is_new_name;
        // A character of the campaign always keeps the rating on their sheet.
        let has_own_rating = is_known && (!self.is_rating_fresh || absent_character(data, side, typed).is_some());
        let mut field = None;
        let mut is_entered = false;
        let mut is_clicked = false;
        let name_ui = |ui: &mut Ui, form: &mut Self| {
            let (response, entered) =
                form.line.ui(ui, &format!("Someone new for {side_name}"), "Name", ui.available_width());
            let help = format!("A name, or a whole line such as {}", cast::example(&state.rules));
            field = Some(response.on_hover_text(help));
            is_entered = entered;
        };
        widgets::left_and_right(ui, self, name_ui, |ui, form| {
            ui.spacing_mut().item_spacing.x = theme::GAP_S;
            is_clicked = ui.button("Add").accessible_name(format!("Add to {side_name}")).clicked();
            if !ratings.is_empty() {
                let own_rating_label = is_known.then_some("their own");
                let labels: Vec<&str> =
                    ratings.iter().map(|(label, _)| label.as_str()).chain(own_rating_label).collect();
                let picked = widgets::dropdown(
                    ui,
                    &format!("Rating for {side_name}"),
                    if side == state.players { 96.0 } else { 140.0 },
                    &labels,
                    if has_own_rating { Some(ratings.len()) } else { chosen },
                );
                if let Some(place) = picked {
                    form.is_rating_fresh = place < ratings.len();
                    if let Some((_, written)) = ratings.get(place) {
                        form.rating = Some(written.clone());
                    }
                }
            }
            let counts = COUNTS.map(|count| format!("× {count}"));
            let picked =
                widgets::dropdown(ui, &format!("How many for {side_name}"), 66.0, &counts, Some(form.count_index));
            form.count_index = picked.unwrap_or(form.count_index);
        });
        if is_clicked || (is_entered && !self.line.text.trim().is_empty()) {
            // A hero's name that is only typed and entered gets a blank sheet, which is opened to be filled in.
            let is_blank = side == state.players && self.rating.is_none() && !is_clicked;
            let rating = chosen.filter(|_| !is_blank).map(|place| ratings[place].1.as_str());
            let wants_sheet = self.line.text.trim().is_empty() || (rating.is_none() && is_new_name);
            let batches = self.read(data, side, rating);
            if let Some(batches) = self.line.settle(batches) {
                self.count_index = 0;
                self.is_rating_fresh = false;
                out.send(Command::join(state, side, &batches));
                if wants_sheet {
                    let first = Id(state.cast.len() as u16);
                    let are_copies = batches[0].count > Some(1) && !data.doc.encounter().has_begun();
                    out.send(Command::Sheet(Some(if are_copies {
                        Subject::Copies(first)
                    } else {
                        Subject::Member(first)
                    })));
                }
            }
        }
        self.line.error_ui(ui);
        field.unwrap_or_else(|| ui.response())
    }

    /// Works out the sheets that the form adds. Whatever is typed overrides the drop-down lists. A name that the roster
    /// knows brings its own sheet, whose rating changes only if one has just been picked.
    fn read(&self, data: AppData<'_>, side: Side, rating: Option<&str>) -> Result<Vec<Copies>> {
        let state = data.doc.state();
        let roster = data.library.roster();
        let party = Party::in_play(state);
        let unnamed = if side == state.players { "Hero" } else { "Foe" };
        let typed = Some(self.line.text.trim()).filter(|text| !text.is_empty());
        if let Some(sheet) = typed.and_then(|name| absent_character(data, side, name)) {
            return Ok(vec![Copies::one(sheet)]);
        }
        // A stranger is a new, blank sheet, for a name that the roster does not know or for no name at all.
        let stranger = match typed {
            Some(line) => roster.blank_sheet_for_new_name(line, &state.rules),
            None => Some(Copies { count: Some(1), ..Copies::one(Sheet::laid_out(unnamed, state.rules.scale())) }),
        };
        let rated = |rating: &str| -> Result<Sheet> {
            let line = party.write_out_strength(&format!("{unnamed}: {rating}"))?;
            Ok(cast::read(&line, &state.rules, &|_| Ok(None))?.sheet)
        };
        let mut batches = match (stranger, rating) {
            (Some(stranger), Some(rating)) => {
                let mut sheet = Sheet { name: stranger.sheet.name, ..rated(rating)? };
                sheet.sections = stranger.sheet.sections;
                vec![Copies { count: stranger.count, ..Copies::one(sheet) }]
            }
            (Some(stranger), None) => vec![stranger],
            (None, _) => roster.read_line(&party.write_out_strength(typed.unwrap_or_default())?, &state.rules)?,
        };
        if let [only] = &mut batches[..]
            && let Some(rating) = rating
            && self.is_rating_fresh
            && !self.line.text.contains(':')
            && let Some(ability) = only.sheet.abilities.get_mut(only.sheet.in_use)
        {
            let scale = state.rules.scale();
            ability.rating.put(scale, rated(rating)?.rating(scale));
        }
        if let [only] = &mut batches[..]
            && COUNTS[self.count_index] > 1
            && (only.count.is_none() || typed.is_none())
        {
            only.count = Some(COUNTS[self.count_index]);
            only.sheet.name = crate::words::singular_if_plural(&only.sheet.name).unwrap_or(only.sheet.name.clone());
        }
        batches.iter_mut().try_for_each(|copies| goals::find_ward(copies, state))?;
        let joining: usize = batches.iter().map(|copies| usize::from(copies.count.unwrap_or(1))).sum();
        limits::at_most("fighters", state.cast.len() + joining, limits::FIGHTERS).map(|()| batches)
    }
}

/// The campaign's character whose name was typed, if they belong on this side and are not in the encounter yet.
fn absent_character(data: AppData<'_>, side: Side, typed: &str) -> Option<Sheet> {
    let belongs =
        |sheet: &Sheet| sheet.character.is_some_and(|link| link.is_hero == (side == data.doc.state().players));
    data.absent().into_iter().filter(belongs).find(|sheet| folded(&sheet.name) == folded(typed))
}
