//! Shows a stat block's text line by line, with how each line was read and buttons to have it read another way.

use egui::{RichText, TextEdit, Ui, vec2};

use crate::gui::theme::{self, palette};
use crate::notation::statblock::{Line, Reading, Taken, Verdict, Verdicts};

const MOST_LINES_SHOWN: usize = 200;

/// What the GM has done to a line, which is identified by its number.
pub enum LineChange {
    /// The GM has said what the line is. With no verdict, Riposte goes back to its own reading of the line.
    Judged(usize, Option<Verdict>),
    Edited {
        number: usize,
        old: String,
        new: String,
    },
}

/// Draws the lines of one stat block, and returns any change that the GM made. `verdicts` are what the GM has said that
/// lines are, and `focus` is the number of the line last clicked. A marked line is one that may have been misread.
pub fn ui(ui: &mut Ui, reading: &Reading, verdicts: &Verdicts, focus: &mut Option<usize>) -> Option<LineChange> {
    let mut change = None;
    ui.spacing_mut().item_spacing = vec2(theme::GAP_L, theme::GAP_XS);
    ui.spacing_mut().interact_size.y = 0.0;
    for line in reading.lines.iter().take(MOST_LINES_SHOWN) {
        let verdict = verdicts.get(&line.number).copied();
        let is_marked = reading.is_marked(line.number);
        let edit = ui.horizontal_top(|ui| line_ui(ui, reading, line, is_marked, focus)).inner;
        change = change.or(edit);
        if is_marked || verdict.is_some() || *focus == Some(line.number) {
            change = change.or(ui.horizontal_wrapped(|ui| verdicts_ui(ui, line, verdict, is_marked)).inner);
            ui.add_space(theme::GAP_S);
        }
    }
    change
}

fn line_ui(
    ui: &mut Ui,
    reading: &Reading,
    line: &Line,
    is_marked: bool,
    focus: &mut Option<usize>,
) -> Option<LineChange> {
    let colours = palette(ui);
    let mut text = line.text.clone();
    let field = TextEdit::multiline(&mut text)
        .id(egui::Id::unique(("pasted line", line.number)))
        .desired_rows(1)
        .return_key(None);
    let field =
        field.frame(egui::Frame::NONE).font(theme::regular(theme::DENSE)).desired_width(ui.available_width() * 0.58);
    let response = ui.add(field).accessible_name(format!("Line {}", line.number));
    let colour = match line.taken {
        _ if is_marked => colours.accent,
        Taken::Name | Taken::Read | Taken::Partly => colours.good,
        Taken::Heading | Taken::Note => colours.quiet,
    };
    let summary = RichText::new(format!("{}{}", if is_marked { "? " } else { "" }, how_it_was_read(reading, line)));
    let outcome = ui.add(egui::Label::new(summary.size(theme::DENSE).color(colour)).wrap().sense(egui::Sense::click()));
    if response.gained_focus() || outcome.clicked() {
        *focus = Some(line.number);
    }
    let reasons: Vec<&str> =
        reading.guesses.iter().filter(|guess| guess.line == line.number).map(|guess| guess.why.as_str()).collect();
    if is_marked {
        outcome.on_hover_text(reasons.join("\n"));
    }
    // A line must stay one line, because the GM's verdicts on the others are stored by line number.
    let new = text.replace(['\r', '\n'], " ");
    response.changed().then(|| LineChange::Edited { number: line.number, old: line.text.clone(), new })
}

/// Says what became of a line, such as "Sword Great · Dodge Fair" or "in the notes".
fn how_it_was_read(reading: &Reading, line: &Line) -> String {
    let abilities = reading.abilities_from(line.number);
    let mut parts: Vec<String> =
        abilities.map(|ability| format!("{} {}", ability.name, String::from(ability.rating)).trim().into()).collect();
    if parts.is_empty() {
        parts.push(line.taken.name().into());
    } else if line.taken == Taken::Partly {
        parts.push("a note".into());
    }
    parts.join(" · ")
}

/// Draws the buttons with which the GM says what a line is. A click on the verdict already `given` takes it back.
fn verdicts_ui(ui: &mut Ui, line: &Line, given: Option<Verdict>, is_marked: bool) -> Option<LineChange> {
    let mut buttons = vec![
        (Verdict::Ability, "Ability"),
        (Verdict::Flaw, "Flaw"),
        (Verdict::Gear, "Gear"),
        (Verdict::Note, "Note"),
        (Verdict::Name, "Start a sheet"),
    ];
    if is_marked || given == Some(Verdict::Right) {
        buttons.insert(0, (Verdict::Right, "Right as it is"));
    }
    let mut change = None;
    ui.spacing_mut().item_spacing.x = theme::GAP_S;
    ui.add_space(theme::GAP_L);
    ui.spacing_mut().button_padding = vec2(theme::GAP_M, 1.0);
    for (verdict, label) in buttons {
        let button = egui::Button::new(RichText::new(label).small()).selected(given == Some(verdict));
        if ui.add(button).accessible_name(format!("{label}: line {}", line.number)).clicked() {
            let new_verdict = if given == Some(verdict) { None } else { Some(verdict) };
            change = Some(LineChange::Judged(line.number, new_verdict));
        }
    }
    change
}
