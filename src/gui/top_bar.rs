//! The bar across the top: menus, the title, the views, undo, and whether all is saved.

use egui::{Align, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::action::{Action, MENUS};
use super::app_data::AppData;
use super::command::Commands;
use super::editor::{CampaignEditor, Direction};
use super::theme::{self, palette};
use super::undo;
use super::view::View;
use super::widgets::{self, Strip};
use crate::campaign::Campaign;
use crate::report::summary;
use crate::store::campaign::Unsaved;

const VIEWS: [View; 5] = [View::Campaign, View::Prepare, View::Fight, View::Review, View::Odds];

/// Draws the bar. `is_typing` says whether an entry is half typed, and `is_on` says which of the switches in the menus
/// are on.
pub fn ui(ui: &mut Ui, data: AppData<'_>, is_typing: bool, is_on: &dyn Fn(Action) -> bool, out: &mut Commands) {
    let AppData { doc, view, .. } = data;
    let bar = ui.available_rect_before_wrap();
    let colours = palette(ui);
    let child_ui = |ui: &mut Ui, rect, layout| ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    let mut left = child_ui(ui, bar, Layout::left_to_right(Align::Center));
    menus(&mut left, data, is_on, out);
    ui.allocate_rect(bar, egui::Sense::hover());
    if view == View::Start && doc.is_blank() {
        return;
    }
    let campaign = data.campaign().filter(|_| view == View::Campaign);
    let views: &[View] = if data.is_on_unrelated_campaign_page() {
        &[]
    } else if data.campaign().is_some() {
        &VIEWS
    } else {
        // With no campaign open, its tab is left out.
        &VIEWS[1..]
    };
    let pad = if bar.width() < 1000.0 { 7.0 } else { 13.0 };
    let width = views.len() as f32 * (47.0 + 2.0 * pad);
    let tabs = Rect::from_center_size(bar.center() + vec2(bar.width() * 0.06, 0.0), vec2(width, bar.height()));
    let mut middle = child_ui(ui, tabs, Layout::left_to_right(Align::Center));
    middle.spacing_mut().button_padding = vec2(pad, 6.0);
    let labels: Vec<&str> = views.iter().map(|&view| Action::Show(view).label()).collect();
    if let Some(index) = widgets::segments(&mut middle, &labels, views.iter().position(|&tab| tab == view)) {
        out.send(Action::Show(views[index]));
    }
    let between = Rect::from_x_y_ranges(left.min_rect().right() + 14.0..=tabs.left() - 8.0, bar.y_range());
    let mut title = Strip::from_left(ui, between, bar.center().y);
    if Action::LeaveWhatIf.applies(doc) {
        let name = Action::LeaveWhatIf.label();
        let back = title.button(&format!("← {name}"), name).or_else(|| title.button("← Back", name));
        if back.is_some_and(|button| button.clicked()) {
            out.send(Action::LeaveWhatIf);
        }
    }
    if title.room() > 40.0 {
        title.text(
            campaign.map_or(summary::title(doc.encounter()), Campaign::name),
            theme::bold(theme::NAME),
            colours.text,
        );
    }
    // Leave a gap after the title.
    title.take(4.0, 0.0, 0.0);
    if campaign.is_none() {
        title.chip(&summary::rules_name(doc.encounter(), &data.library.house_rules), colours.quiet);
    }

    let mut right = child_ui(ui, bar.with_min_x(middle.min_rect().right() + 6.0), Layout::right_to_left(Align::Center));
    right.spacing_mut().item_spacing.x = 0.0;
    right.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    let editor = data.library.campaign.as_ref().filter(|_| campaign.is_some() || doc.listed.is_some());
    let is_stalled = doc.listed.as_ref().is_some_and(|listed| listed.is_stalled);
    let saves_itself = doc.listed.is_some() && !is_stalled;
    // The Save button also shows whether everything is saved.
    let (text, colour, help) = match (doc.is_saved(), &doc.file, &doc.recovery_error) {
        _ if let Some(unsaved) = editor.and_then(CampaignEditor::unsaved) => {
            ("! Not saved", colours.bad, why_unsaved(unsaved))
        }
        _ if campaign.is_some() && editor.is_some_and(CampaignEditor::is_saving) => {
            ("Saving…", colours.quiet, "It is saved as it changes.".into())
        }
        _ if campaign.is_some() && (doc.is_saved() || !is_stalled) => {
            ("✓ Saved", colours.good, "A campaign and its encounters are saved as they change.".into())
        }
        (false, ..) if saves_itself => ("Saving…", colours.quiet, "It is saved as it changes.".into()),
        (true, Some(file), _) => ("✓ Saved", colours.good, file.path.display().to_string()),
        (true, None, _) => ("Save", colours.quiet, "Not in a file yet.".into()),
        (false, _, None) => (
            "● Save",
            colours.accent,
            "Not saved yet. A recovery copy has every step, and the start page will offer it.".into(),
        ),
        (false, _, Some(cause)) => ("! Save now", colours.bad, format!("No recovery copy is being kept. {cause}")),
    };
    let save = right.add(egui::Button::new(RichText::new(text).color(colour)).frame_when_inactive(false));
    out.on(&save.on_hover_text(help), Action::Save);
    // Undo and Redo both keep their places, so that a second click on one never lands on the other.
    let [undo, redo] = [Direction::Undo, Direction::Redo]
        .map(|direction| undo::next(direction, data, is_typing).map(|next| next.label));
    if undo.is_some() || redo.is_some() {
        let button = right.add_enabled_ui(redo.is_some(), |ui| widgets::quiet(ui, "Redo")).inner;
        out.on(&button.on_hover_text(format!("Redo: {}", redo.unwrap_or_default())), Action::Redo);
    }
    if let Some(change) = undo {
        let full_label = format!("Undo: {change}");
        let label = if right.available_width() < 110.0 { "Undo" } else { &full_label };
        right.spacing_mut().button_padding.x = 6.0;
        out.on(
            &widgets::quiet(&mut right, label).accessible_name(&full_label).on_hover_text(&full_label),
            Action::Undo,
        );
    }
}

/// Why the campaign is not saved, and what is being done about it.
pub fn why_unsaved(unsaved: &Unsaved) -> String {
    let kept = if unsaved.is_at_risk { "No recovery copy can be written either" } else { "Your changes are kept" };
    format!("The campaign is not saved. {unsaved}. {kept}, and Riposte keeps trying.")
}

fn menus(ui: &mut Ui, data: AppData<'_>, is_on: &dyn Fn(Action) -> bool, out: &mut Commands) {
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.spacing_mut().button_padding.x = 6.0;
    let buttons = MENUS.map(|(name, _)| widgets::quiet(ui, name));
    let any_open =
        buttons.iter().any(|button| egui::Popup::is_id_open(ui.ctx(), egui::Popup::default_response_id(button)));
    for (button, (_, groups)) in buttons.iter().zip(MENUS) {
        // While one menu is open, moving the pointer over another opens that one instead.
        if any_open && button.hovered() && ui.input(|input| input.pointer.is_moving()) {
            egui::Popup::open_id(ui.ctx(), egui::Popup::default_response_id(button));
        }
        widgets::menu(button, |ui| {
            ui.set_min_width(250.0);
            for (index, group) in groups.iter().enumerate() {
                if index > 0 {
                    ui.separator();
                }
                for &action in *group {
                    let keys = format!("{}{}", if is_on(action) { "✓  " } else { "" }, action.shortcut_text(ui.ctx()));
                    let item =
                        ui.add_enabled(action.is_offered(data), egui::Button::new(action.label()).shortcut_text(keys));
                    out.on(&item.accessible_name(action.label()), action);
                }
            }
        });
    }
}
