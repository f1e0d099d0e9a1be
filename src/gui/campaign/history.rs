//! The History tab. It shows some notable findings about the campaign, and under them a chart with a column for each
//! played encounter and a row for each hero.

use std::ops::RangeInclusive;

use egui::{Rect, Sense, Ui, UiBuilder, vec2};

use super::past_odds::{Key, PastOdds};
use crate::campaign::Campaign;
use crate::encounter::Encounter;
use crate::gui::action::Action;
use crate::gui::command::{CampaignRequest, Commands};
use crate::gui::editor::CampaignEditor;
use crate::gui::plot::canvas;
use crate::gui::theme::{self, palette};
use crate::gui::view::View;
use crate::gui::widgets;
use crate::ids::EncounterId;
use crate::report::past::{self, Chart, Finding, Past};
use crate::words::counted;

/// How many files are read in one frame. It is enough for the columns that are first in sight.
const READ_AT_A_TIME: usize = 10;
/// The height that is kept for the findings, so that the graphs do not move when one comes in.
const FINDINGS_HEIGHT: f32 = 72.0;

/// What a [`Page`] was built from.
#[derive(PartialEq)]
struct PageKey {
    /// The campaign's edition, which changes with every edit.
    edition: u64,
    nights: RangeInclusive<u32>,
}

/// What the tab draws, cached between frames.
struct Page {
    key: PageKey,
    past: Past,
    /// The encounters whose files have been read, in the order of their columns.
    encounters: Vec<(Key, Encounter)>,
    /// Whether every file has been read. Totals are shown only then.
    is_whole: bool,
}

#[derive(Default)]
pub struct HistoryView {
    /// The first and the last night to show. `None` leaves that end open.
    nights: [Option<u32>; 2],
    page: Option<Page>,
    odds: PastOdds,
}

impl HistoryView {
    fn nights(&self) -> RangeInclusive<u32> {
        self.nights[0].unwrap_or(0)..=self.nights[1].unwrap_or(u32::MAX)
    }

    pub fn cancel(&mut self) {
        self.odds.cancel();
    }

    /// The played encounters on the nights shown whose files have not been read yet, the latest first.
    fn unread(&self, editor: &CampaignEditor) -> impl Iterator<Item = EncounterId> {
        let latest_first = past::played_on(editor.campaign(), &self.nights()).into_iter().rev();
        latest_first.map(|(_, id, _)| id).filter(|&id| editor.store().is_unread(id))
    }

    /// Reads a few more of the files that the page needs, so that a long campaign does not hold up the window.
    pub fn read_more(&self, ctx: &egui::Context, editor: &mut CampaignEditor) {
        let next: Vec<EncounterId> = self.unread(editor).take(READ_AT_A_TIME).collect();
        if !next.is_empty() {
            editor.store_mut().load_each(next);
            ctx.request_repaint();
        }
    }

    /// Whether the page has everything but its odds.
    #[cfg(feature = "unstable")]
    pub fn is_whole(&self) -> bool {
        self.page.as_ref().is_some_and(|page| page.is_whole)
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &CampaignEditor, out: &mut Commands) {
        let key = PageKey { edition: editor.edition(), nights: self.nights() };
        let is_whole = self.unread(editor).next().is_none();
        // Each batch of files that is read changes the edition. The page is not rebuilt until the last batch is in.
        self.page.take_if(|page| {
            let is_still_reading = !is_whole && !page.is_whole && page.key.nights == key.nights;
            page.key != key && !is_still_reading
        });
        let page = self.page.get_or_insert_with(|| Page::of(editor, key, is_whole));
        if page.is_whole {
            self.odds.follow(ui.ctx(), &page.encounters);
        }
        let read_columns = page.past.columns.iter_mut().filter(|column| column.played.is_some());
        for (column, (key, _)) in read_columns.zip(&page.encounters) {
            column.foreseen = self.odds.of(*key);
        }

        let heading = |ui: &mut Ui, _: &mut Commands| {
            ui.heading(page.past.heading());
            let waiting =
                page.past.columns.iter().filter(|column| column.played.is_some() && column.foreseen.is_none());
            let remark = match waiting.count() {
                _ if !page.is_whole => Some("Reading the encounters…".into()),
                0 => page.past.gaps(),
                waiting => Some(format!("Working out the odds of {}…", counted(waiting, "encounter"))),
            };
            widgets::caption(ui, remark.unwrap_or("Click an encounter to review it.".into()));
        };
        widgets::left_and_right(ui, out, heading, |ui, out| {
            out.on(&ui.button(Action::Export.label()), Action::Export);
            nights_ui(ui, editor.campaign(), &mut self.nights);
        });
        if page.past.columns.is_empty() {
            ui.weak("Nothing has been played on these nights. Each encounter gets a column here once it has begun.");
            return;
        }
        widgets::scroll_area("history").show(ui, |ui| {
            findings_ui(ui, page);
            chart_ui(ui, page, out);
        });
    }
}

impl Page {
    fn of(editor: &CampaignEditor, key: PageKey, is_whole: bool) -> Self {
        let folder = editor.store();
        let played = past::played_on(editor.campaign(), &key.nights).into_iter();
        let encounters = played.filter_map(|(_, id, record)| {
            Some(((id, record.digest), past::from_the_partys_side(editor.campaign(), folder.encounter(id)?)))
        });
        let encounters = encounters.collect();
        Self { past: Past::of(editor.campaign(), &key.nights, |id| folder.encounter(id)), encounters, key, is_whole }
    }
}

/// Draws the drop-down lists for the last and the first night shown, from right to left. If a choice would put the
/// first night after the last, both become the chosen night.
fn nights_ui(ui: &mut Ui, campaign: &Campaign, nights: &mut [Option<u32>; 2]) {
    for (end, word, name, open_end_label) in
        [(1, "to", "The last night shown", "the latest"), (0, "From", "The first night shown", "the start")]
    {
        let choices: Vec<Option<u32>> =
            [None].into_iter().chain(campaign.nights.iter().rev().map(|night| Some(night.number))).collect();
        let labels: Vec<String> = choices
            .iter()
            .map(|night| night.map_or(open_end_label.into(), |number| format!("night {number}")))
            .collect();
        if let Some(picked) =
            widgets::dropdown(ui, name, 100.0, &labels, choices.iter().position(|&night| night == nights[end]))
        {
            nights[end] = choices[picked];
            if matches!(*nights, [Some(first), Some(last)] if first > last) {
                nights[1 - end] = nights[end];
            }
        }
        ui.weak(word);
    }
}

fn findings_ui(ui: &mut Ui, page: &Page) {
    let findings: Vec<Finding> = if page.is_whole { page.past.findings() } else { Vec::new() };
    ui.scope(|ui| {
        ui.set_min_height(FINDINGS_HEIGHT);
        if findings.is_empty() && page.is_whole {
            ui.weak("Nothing stands out so far.");
        }
        widgets::columns(ui, 170.0, if findings.is_empty() { 0 } else { 4 }, |ui, place| {
            let Some(finding) = findings.get(place) else { return };
            widgets::card(ui, |ui| {
                ui.set_min_height(FINDINGS_HEIGHT - 22.0);
                ui.spacing_mut().item_spacing.y = theme::GAP_XS;
                ui.label(widgets::section_title(ui, finding.title));
                ui.label(&finding.text);
            });
        });
    });
}

/// Draws the chart. The heroes' names on the left and the summary of their dice on the right stay in place, and the
/// columns between them scroll.
fn chart_ui(ui: &mut Ui, Page { past, is_whole, .. }: &Page, out: &mut Commands) {
    let colours = palette(ui);
    let measure = canvas::measure(ui);
    let chart = Chart::new(past, (ui.available_width() / 110.0).clamp(theme::TINY, 17.0).floor(), &measure);
    let [names_width, dice_width] = chart.margins();
    let whole = widgets::row(ui, chart.height() + theme::VIEW_PAD);
    let middle = Rect::from_x_y_ranges(whole.left() + names_width..=whole.right() - dice_width, whole.y_range());
    let width = chart.column_width(middle.width(), past.columns.len());

    canvas::paint(ui, &chart.names(), whole.min, colours.table);
    if *is_whole {
        let left = middle.right().min(middle.left() + width * past.columns.len() as f32);
        let place = whole.with_min_x(left).with_max_x(left + dice_width);
        canvas::paint(ui, &chart.dice(), place.min, colours.table);
        let words = || past.heroes.iter().map(past::Hero::words).collect::<Vec<_>>().join("\n");
        let response = ui.interact(place, ui.make_persistent_id("dice"), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, words()));
        response.on_hover_ui_at_pointer(|ui| {
            ui.label(words());
        });
    }

    let ui = &mut ui.new_child(UiBuilder::new().max_rect(middle));
    // The wheel scrolls the columns, unless the page itself needs it.
    ui.style_mut().always_scroll_the_only_direction = ui.clip_rect().contains_rect(whole);
    let columns = egui::ScrollArea::horizontal().id_salt(past.columns.len()).stick_to_right(true).auto_shrink(false);
    columns.scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::VisibleWhenNeeded).show(ui, |ui| {
        let (all, _) = ui.allocate_exact_size(vec2(width * past.columns.len() as f32, chart.height()), Sense::hover());
        for (index, column) in past.columns.iter().enumerate() {
            let rect = Rect::from_min_size(all.min + vec2(index as f32 * width, 0.0), vec2(width, all.height()));
            // The columns just out of sight are drawn too, so that Tab can reach them.
            if !ui.is_rect_visible(rect.expand2(vec2(width, 0.0))) {
                continue;
            }
            let button = widgets::hotspot(ui, rect, column.id, || format!("Review {}", column.words()));
            let background = if button.hovered() { colours.card } else { colours.table };
            ui.painter().rect_filled(rect.shrink(theme::THICK), theme::RADIUS_CELL, background);
            canvas::paint(ui, &chart.column(index, width), rect.min, background);
            out.on(&button, CampaignRequest::Open(column.id, View::Review));
            button.on_hover_ui_at_pointer(|ui| {
                ui.label(column.words());
            });
        }
    });
}
