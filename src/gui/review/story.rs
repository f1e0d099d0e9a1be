//! The story beside the graphs: who won, at what cost, and the moments that decided it.

use crate::report::heroes::{HeroRow, Round};
use egui::{Color32, RichText, Sense, Ui, vec2};

use crate::encounter::{Revision, State};
use crate::gui::command::{Command, Commands};
use crate::gui::document::Document;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::odds::Analysis;
use crate::report::odds as words;
use crate::report::story::{Ledger, Story, TurningPoint};
use crate::report::tally::{Record, Tally};
use crate::words::signed;

#[derive(Default)]
pub struct StoryView {
    cached: Option<CachedStory>,
}

struct CachedStory {
    revision: Revision,
    /// Whether the analysis behind the story was only a rough one, or `None` if the story was made without any.
    is_rough: Option<bool>,
    tally: Tally,
    story: Story,
}

impl StoryView {
    /// Draws the story. `moment` is the moment picked on the graphs, as the number of steps played by then.
    pub fn ui(&mut self, ui: &mut Ui, doc: &Document, analysis: Option<&Analysis>, moment: usize, out: &mut Commands) {
        let analysis = analysis.filter(|analysis| analysis.is_whole);
        let state = doc.state();
        let revision = doc.revision();
        let is_rough = analysis.map(Analysis::is_rough);
        self.cached.take_if(|cached| cached.revision != revision || cached.is_rough != is_rough);
        let CachedStory { tally, story, .. } = self.cached.get_or_insert_with(|| {
            let tally = Tally::of(doc.encounter());
            let story = Story::of(doc.encounter(), &tally, analysis);
            CachedStory { revision, is_rough, tally, story }
        });
        ui.set_width(ui.available_width() - theme::GAP_L);
        ui.label(widgets::strong(&story.headline, theme::TITLE));
        ui.weak(&story.outline);
        if analysis.is_none() {
            widgets::caption(ui, "The turning points follow once the odds of every step are worked out.");
        }
        if analysis.is_some_and(Analysis::is_rough) {
            widgets::caption(ui, "The chances are still settling…");
        }
        if !story.turning_points.is_empty() {
            widgets::section(ui, "Turning points");
        }
        for (point, number) in story.turning_points.iter().zip(1..) {
            turning_point_ui(ui, point, number, moment, out);
        }
        if let Some(ledger) = &story.ledger {
            ledger_ui(ui, ledger);
        }
        if !story.heroes.is_empty() {
            widgets::section(ui, &format!("Rolls made in each {}", story.round_word));
        }
        for hero in &story.heroes {
            hero_ui(ui, hero, story.round_word);
        }
        for (title, remarks) in story.chapters() {
            widgets::section(ui, title);
            for remark in remarks {
                let mut text = egui::text::LayoutJob::default();
                let head = egui::TextFormat::simple(theme::bold(theme::PROSE), palette(ui).accent);
                text.append(&format!("{}  ", remark.head), 0.0, head);
                text.append(
                    &remark.text,
                    0.0,
                    egui::TextFormat::simple(theme::regular(theme::PROSE), palette(ui).text),
                );
                let sense = if remark.step.is_some() { Sense::click() } else { Sense::hover() };
                let label = ui.add(egui::Label::new(text).sense(sense));
                if let Some(step) = remark.step {
                    widgets::focus_ring(ui, &label);
                    out.on(&label.on_hover_cursor(egui::CursorIcon::PointingHand), Command::ShowMoment(step + 1));
                }
            }
        }
        record_ui(ui, state, tally);
        if let Some(analysis) = analysis
            && let Some(opening) = analysis.points.first()
        {
            ui.add_space(theme::GAP_L);
            let tactics = words::tactics(state, &analysis.tactics, opening.method);
            widgets::caption(ui, format!("The win chance: {}; {tactics}.", words::method(opening.method)));
        }
    }
}

fn turning_point_ui(ui: &mut Ui, point: &TurningPoint, number: u32, moment: usize, out: &mut Commands) {
    const HEADING_HEIGHT: f32 = 31.0;
    let colours = palette(ui);
    let width = ui.available_width() - 2.0 * theme::ROW_PAD;
    let text = ui.painter().layout_job(widgets::log_text(ui, &point.line, theme::PROSE, width));
    let rect = widgets::row(ui, HEADING_HEIGHT + text.size().y + theme::GAP_L);
    let name = || format!("Turning point {number}, {}, {}: {}", point.round, point.swing, point.line.text());
    let button = widgets::hotspot(ui, rect, ("turning point", number), name);
    let inner =
        widgets::row_background(ui, rect, widgets::RowLook::lit_if(button.hovered() || moment == point.line.steps.end));
    let mut right = Strip::from_right(ui, inner, rect.top() + 0.58 * HEADING_HEIGHT);
    right.text(&point.swing, theme::bold(theme::BODY), colours.text);
    let mut left = right.rest_from_left();
    left.text(&number.to_string(), theme::bold(theme::BODY), colours.accent);
    left.small(&point.round, colours.quiet);
    ui.painter().galley(inner.min + vec2(0.0, HEADING_HEIGHT), text, colours.text);
    out.on(&button, Command::ShowMoment(point.line.steps.end));
}

/// Draws the ledger, which lists what moved the players' chance of winning. Each cause has a bar, which goes to the
/// right if it helped the players and to the left if it hurt them.
fn ledger_ui(ui: &mut Ui, ledger: &Ledger) {
    let colours = palette(ui);
    let full_scale = ledger.parts.iter().map(|(_, points)| points.abs()).fold(10, i32::max);
    widgets::section(ui, &ledger.title);
    for (name, points) in &ledger.parts {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {}", signed(*points))));
        response.on_hover_text(
            "How far this moved the win chance, out of 100. A side's choices are compared with the best that \
             it could have made.",
        );
        let bars = rect
            .with_min_x(rect.left() + (rect.width() * 0.68).min(200.0))
            .with_max_x(rect.right() - 46.0)
            .shrink2(vec2(0.0, 4.0));
        let zero = bars.center().x;
        let length = bars.width() / 2.0 * *points as f32 / full_scale as f32;
        let bar = egui::Rect::from_x_y_ranges(egui::Rangef::new(zero, zero + length).as_positive(), bars.y_range());
        let colour = if *points < 0 { colours.sides[1] } else { colours.sides[0] };
        ui.painter().rect_filled(bar, theme::RADIUS_BAR, colour);
        ui.painter().vline(zero, rect.y_range(), (theme::THIN, colours.line));
        Strip::from_left(ui, rect.with_max_x(bars.left()), rect.center().y).text(
            name,
            theme::regular(theme::PROSE),
            colours.text,
        );
        Strip::from_right(ui, rect, rect.center().y).text(
            &format!("{}%", signed(*points)),
            theme::bold(theme::PROSE),
            colours.text,
        );
    }
}

/// Draws a hero's name and a cell for each round, with the number of rolls that they made in it. The cell is hollow for
/// a round in which they had nothing to do.
fn hero_ui(ui: &mut Ui, hero: &HeroRow, round_word: &str) {
    let colours = palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &hero.name));
    if ui.is_rect_visible(rect) {
        let (name, cells) = rect.split_left_right_at_fraction(0.3);
        Strip::from_left(ui, name, rect.center().y).text(&hero.name, theme::bold(theme::BODY), colours.tint(hero.tint));
        let pitch = (cells.width() / hero.rounds.len().max(1) as f32).min(24.0);
        for (place, round) in hero.rounds.iter().enumerate() {
            let corner = cells.min + vec2(place as f32 * pitch, 0.0);
            let cell = egui::Rect::from_min_size(corner, vec2(pitch * 0.88, cells.height()));
            let (text, fill, edge) = match round {
                Round::Busy(rolls) => {
                    (rolls.to_string(), colours.tint(hero.tint).gamma_multiply(0.45), Color32::TRANSPARENT)
                }
                Round::Idle => ("–".into(), Color32::TRANSPARENT, colours.accent),
                Round::Uncounted => continue,
            };
            ui.painter().rect(cell, theme::RADIUS_BOX, fill, (theme::THIN, edge), egui::StrokeKind::Inside);
            if pitch > 12.0 {
                ui.painter().text(
                    cell.center(),
                    egui::Align2::CENTER_CENTER,
                    text,
                    theme::regular(theme::TINY),
                    colours.text,
                );
            }
        }
    }
    ui.add_space(-theme::GAP_S);
    widgets::caption(ui, hero.words(round_word));
}

/// Draws a table of each contestant's totals. A column with an empty heading does not apply to these rules, and is left
/// out.
fn record_ui(ui: &mut Ui, state: &State, tally: &Tally) {
    widgets::section(ui, "The cast's record");
    let heads = Record::heads(&state.rules);
    let width = (ui.available_width() * 0.135).min(48.0);
    let row = |ui: &mut Ui, height: f32, name: RichText, figures: [RichText; 5]| {
        let name = |ui: &mut Ui, _: &mut ()| {
            ui.label(name);
        };
        widgets::left_and_right(ui, &mut (), name, |ui, _| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (figure, _) in figures.into_iter().zip(heads).rev().filter(|(_, head)| !head.is_empty()) {
                ui.allocate_ui_with_layout(vec2(width, height), egui::Layout::bottom_up(egui::Align::Center), |ui| {
                    ui.set_min_size(vec2(width, height));
                    ui.add(egui::Label::new(figure).wrap());
                });
            }
        });
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 18.0;
    // A column heading may take two lines.
    row(ui, 28.0, RichText::new(""), heads.map(|head| RichText::new(head).size(theme::TINY).weak()));
    for id in tally.contestants(state) {
        let name = RichText::new(state.label(id)).color(palette(ui).of_member(state, id));
        row(ui, 18.0, name, tally.record(id).figures().map(|figure| figure.to_string().into()));
    }
}
