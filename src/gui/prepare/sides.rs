//! The sides of an encounter, and who is on each.

use std::collections::HashMap;

use egui::{RichText, Sense, Ui, vec2};

use crate::encounter::{Copies, Exit, Input, State};
use crate::gui::action::Action;
use crate::gui::app_data::AppData;
use crate::gui::command::{Command, Commands, LibraryRequest};
use crate::gui::fight::actions::{groups_ui, hiding_ui};
use crate::gui::roster::Dragged;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Line, Strip, row_background};
use crate::notation::cast;
use crate::report::card::title;
use crate::report::phrases::{absence, condition};
use crate::rules::fighter::{Id, Presence, Side};
use crate::sheet::Sheet;

#[derive(Default)]
pub struct Sides {
    lines: HashMap<Side, Line>,
    /// An empty encounter opens with the keyboard in its first cast line.
    has_opened: bool,
}

impl Sides {
    pub fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let (encounter, state) = (data.doc.encounter(), data.doc.state());
        widgets::columns(ui, theme::COLUMN_WIDTH, state.sides.len(), |ui, side| {
            self.side_ui(ui, data, Side(side as u8), out)
        });
        ui.horizontal(|ui| {
            out.on(&ui.button(Action::PasteStatBlock.label()), Action::PasteStatBlock);
            if state.sides.len() < *state.rules.sides().end() && widgets::quiet(ui, "+ Another side").clicked() {
                out.prepare(encounter, "adding a side", |setup| {
                    setup.add_side();
                });
            }
            if state.sides.len() > 1 && !encounter.has_begun() && widgets::quiet(ui, "Swap the sides").clicked() {
                out.prepare(encounter, "swapping the sides", |setup| setup.swap_sides());
            }
        });
    }

    fn side_ui(&mut self, ui: &mut Ui, data: AppData<'_>, side: Side, out: &mut Commands) {
        let (state, colours) = (data.doc.state(), palette(ui));
        let frame = widgets::card_frame(ui).fill(colours.panel).inner_margin(10);
        let contents = |ui: &mut Ui| {
            heading_ui(ui, data, side, out);
            let on_side = |&id: &Id| {
                state.part(id).side == side && !matches!(state.presence(id), Presence::Following(_) | Presence::Removed)
            };
            let members: Vec<Id> = state.ids().filter(on_side).collect();
            members.iter().for_each(|&id| member_ui(ui, data, id, out));
            if members.is_empty() {
                ui.weak("Nobody yet. Type a cast line below, or drag someone from the roster.");
            }
            self.cast_line_ui(ui, data, side, out);
        };
        let zone = ui.scope(|ui| widgets::framed(ui, frame, contents)).response;
        if zone.dnd_hover_payload::<Dragged>().is_some() {
            let edge = egui::Stroke::new(theme::THICK, colours.accent);
            ui.painter().rect_stroke(zone.rect, theme::RADIUS_CARD, edge, egui::StrokeKind::Inside);
        }
        if let Some(dragged) = zone.dnd_release_payload::<Dragged>() {
            out.send(dragged.joining(state, side));
        }
    }

    fn cast_line_ui(&mut self, ui: &mut Ui, AppData { doc, library }: AppData<'_>, side: Side, out: &mut Commands) {
        let (state, line) = (doc.state(), self.lines.entry(side).or_default());
        let name = state.side_name(side);
        let hint =
            if side == Side(0) { cast::example(state.rules.scale()) } else { "A cast line, or from the roster: 8 imp" };
        let (mut entered, mut clicked) = (false, false);
        let field = |ui: &mut Ui, _: &mut ()| {
            let response;
            (response, entered) = line.ui(ui, &format!("Cast line for {name}"), hint, ui.available_width());
            if !std::mem::replace(&mut self.has_opened, true) && state.cast.is_empty() {
                response.request_focus();
            }
        };
        widgets::left_and_right(ui, &mut (), field, |ui, _| {
            clicked = ui.button("Add").accessible_name(format!("Add to {name}")).clicked()
        });
        if clicked && line.text.trim().is_empty() {
            let sheet = Sheet::plain(if side == Side(0) { "Hero" } else { "Foe" }, state.rules.scale());
            out.send(Command::join(state, side, &[Copies { count: Some(1), ..Copies::one(sheet) }]));
            out.open_sheet(Id(state.cast.len() as u16));
        } else if (entered || clicked) && !line.text.trim().is_empty() {
            let batches = library.roster().read_line(&line.text, &state.rules).and_then(|batches| {
                let joining: usize = batches.iter().map(|copies| usize::from(copies.count.unwrap_or(1))).sum();
                crate::limits::at_most("fighters", state.cast.len() + joining, crate::limits::FIGHTERS)
                    .map(|()| batches)
            });
            out.0.extend(line.settle(batches).map(|batches| Command::join(state, side, &batches)));
        }
        line.error_ui(ui);
    }
}

fn heading_ui(ui: &mut Ui, AppData { doc, .. }: AppData<'_>, side: Side, out: &mut Commands) {
    let (encounter, state) = (doc.encounter(), doc.state());
    let name = |ui: &mut Ui, out: &mut Commands| {
        ui.spacing_mut().item_spacing.x = theme::GAP_XS;
        let (dot, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
        ui.painter().circle_filled(dot.center(), 5.0, palette(ui).side(side));
        widgets::as_heading(ui, theme::NAME, palette(ui).panel);
        let (label, name) = (format!("Name of side {}", side.0 + 1), &state.sides[side.index()]);
        if let Some(name) = widgets::field(ui, &label, "Name this side", ui.available_width(), name) {
            out.prepare(encounter, "a side's name", |setup| setup.sides[side.index()] = name);
        }
    };
    let count =
        state.ids().filter(|&id| state.part(id).side == side && state.presence(id) != Presence::Removed).count();
    widgets::left_and_right(ui, out, name, |ui, out| {
        widgets::menu(&widgets::icon(ui, "•••", &format!("More for the side {}", state.side_name(side))), |ui| {
            let keep = ui.add_enabled(count > 0, egui::Button::new("Keep in the roster as a party"));
            out.on(&keep, LibraryRequest::KeepSide(side));
            let spare = state.sides.len() > *state.rules.sides().start() && !encounter.has_begun();
            if ui.add_enabled(spare, egui::Button::new("Remove this side")).clicked() {
                out.prepare(encounter, "removing a side", |setup| setup.remove_side(side));
            }
        });
        widgets::caption(ui, if count == 0 { String::new() } else { format!("{count} strong") });
    });
}

fn details(state: &State, id: Id) -> String {
    let (sheet, part) = (state.sheet(id), state.part(id));
    let (others, mut parts) = (state.group(id).count(), Vec::new());
    parts.extend((others > 0).then(|| format!("a group of {}", others + 1)));
    parts.extend((part.presence == Presence::Expected).then(|| format!("arrives in round {}", part.arrives)));
    parts.extend(state.is_out(id).then(|| absence(state, part.presence).to_owned()));
    parts.extend(part.condition().wounds.worst().map(|_| condition(state, id, part.condition().wounds)));
    parts.extend(
        cast::trait_items(sheet, &state.rules).into_iter().chain(sheet.banes.iter().chain(&sheet.effects).cloned()),
    );
    parts.extend((sheet.abilities.len() > 1).then(|| format!("{} abilities", sheet.abilities.len())));
    parts.join(" · ")
}

fn member_ui(ui: &mut Ui, data: AppData<'_>, id: Id, out: &mut Commands) {
    let rect = widgets::row(ui, 54.0);
    let (state, colours) = (data.doc.state(), palette(ui));
    let whole = widgets::hotspot(ui, rect, id, || format!("{}'s sheet", title(state, id)));
    // Made even out of sight, so that the ids of later rows, and with them the focus, do not shift in scrolling.
    let [mut upper, mut lower] = [4.0, 27.0].map(|top| {
        let line = egui::Rect::from_min_size(rect.min + vec2(12.0, top), vec2(rect.width() - 16.0, 24.0));
        widgets::overlay(ui, line)
    });
    if !ui.is_rect_visible(rect) {
        return;
    }
    let (sheet, name) = (state.sheet(id), title(state, id));
    if whole.clicked() {
        out.open_sheet(id);
    }
    row_background(ui, rect, whole.hovered(), false);
    for spacing in [upper.spacing_mut(), lower.spacing_mut()] {
        (spacing.item_spacing.x, spacing.interact_size.y, spacing.button_padding) = (0.0, 22.0, vec2(6.0, 2.0));
    }
    let group: Vec<Id> = [id].into_iter().chain(state.group(id)).collect();
    out.on(
        &widgets::icon(&mut upper, "×", &format!("Remove {name}")),
        Command::arrange(Input::Leave(group.clone(), Exit::Remove)),
    );
    if widgets::icon(&mut upper, "copy", &format!("Duplicate {name}")).clicked() {
        if data.doc.encounter().has_begun() {
            let sheet = Sheet { name: sheet.kind().0.into(), ..sheet.clone() };
            out.send(Command::join(state, state.part(id).side, &[Copies { count: Some(1), ..Copies::one(sheet) }]));
        } else {
            out.prepare(data.doc.encounter(), &format!("copying {}", state.label(id)), |setup| setup.duplicate(id));
        }
    }
    widgets::menu(&widgets::icon(&mut upper, "•••", &format!("More for {name}")), |ui| {
        more_ui(ui, data, &group, out)
    });
    if let Some(target) = state.part(id).condition().target.filter(|_| state.stands(id)) {
        let text = RichText::new(format!("→ {}", title(state, target).chars().take(16).collect::<String>()))
            .small()
            .color(colours.of_member(state, target));
        let button = lower.add(egui::Button::new(text).frame_when_inactive(false));
        widgets::menu(&button.accessible_name(format!("{name}'s target")).on_hover_text("Choose a target"), |ui| {
            let is_foe = |&foe: &Id| state.stands(foe) && state.part(foe).side != state.part(id).side;
            for foe in state.listed().into_iter().filter(is_foe) {
                out.on(
                    &ui.selectable_label(foe == target, title(state, foe)),
                    Command::arrange(Input::Target { who: id, foe }),
                );
            }
        });
    }
    let mut top = Strip::from_left(ui, upper.available_rect_before_wrap(), rect.top() + 17.0);
    top.text_leaving(&name, theme::bold(theme::LARGE), colours.of_member(state, id), 60.0);
    let ability = sheet.ability().map_or("", |ability| &ability.name);
    match (sheet.rating(state.rules.scale()), state.rules.scale().ordinary()) {
        (None, Some(_)) => top.text("needs a rating", theme::regular(theme::BODY), colours.bad),
        (rating, _) => top.text(
            &format!("{ability} {}", rating.map(|rating| rating.to_string()).unwrap_or_default()),
            theme::regular(theme::BODY),
            colours.text,
        ),
    };
    let details = details(state, id);
    if !Strip::from_left(ui, lower.available_rect_before_wrap(), rect.top() + 39.0).small_whole(&details, colours.quiet)
    {
        whole.on_hover_text(details);
    }
}

fn more_ui(ui: &mut Ui, AppData { doc, .. }: AppData<'_>, group: &[Id], out: &mut Commands) {
    let (encounter, state, id) = (doc.encounter(), doc.state(), group[0]);
    groups_ui(ui, state, id, out);
    if group.len() > 1 {
        out.on(
            &ui.button("One fewer in the group"),
            Command::arrange(Input::Leave(group[group.len() - 1..].into(), Exit::Remove)),
        );
    }
    hiding_ui(ui, state, id, out);
    if encounter.has_begun() {
        return;
    }
    ui.menu_button("Arrives", |ui| {
        for round in 1..=12u16 {
            let label = if round == 1 { "At the start".into() } else { format!("In round {round}") };
            if ui.selectable_label(state.part(id).arrives.max(1) == round, label).clicked() {
                out.prepare(encounter, "an arrival", |setup| {
                    group.iter().for_each(|id| setup.cast[id.index()].arrives = round)
                });
            }
        }
    });
    if ui.button("List first").clicked() {
        let order: Vec<Id> = group.iter().copied().chain(state.ids().filter(|id| !group.contains(id))).collect();
        out.prepare(encounter, "the order of the cast", |setup| setup.rearrange(&order));
    }
    for side in (0..state.sides.len() as u8).map(Side).filter(|&side| side != state.part(id).side) {
        if ui.button(format!("Move to {}", state.side_in_words(side))).clicked() {
            out.prepare(encounter, "changing sides", |setup| setup.move_to(group, side));
        }
    }
}
