//! The roster, beside Prepare: parties and entries to drag or click into an encounter.

use egui::{Sense, Ui, vec2};

use super::action::Action;
use super::change::Change;
use super::command::{Command, Dialog, Out, Request, Subject};
use super::dialogs::confirm;
use super::files::Errand;
use super::room::Room;
use super::shelf::Shelf;
use super::theme::{self, palette};
use super::widgets::{self, Line, Strip, form_row, ground};
use crate::encounter::{State, Troop};
use crate::refusal::Result;
use crate::rules::fighter::Side;
use crate::sheet::{Sheet, Wounds};
use crate::store::roster::{Entry, Kind, Party, Roster};
use crate::words::{capitalised, counted};

/// Sheets on their way from the roster to a side.
pub struct Dragged(Vec<Sheet>);

impl Dragged {
    /// A sheet that is in the encounter already joins as a numbered copy.
    pub fn joining(&self, state: &State, side: Side) -> Change {
        let troop = |sheet: &Sheet| {
            let repeats = state.ids().any(|id| state.sheet(id).kind().0 == sheet.name);
            Troop { count: repeats.then_some(1), ..Troop::one(sheet.clone()) }
        };
        Change::Add(side, self.0.iter().map(troop).collect())
    }
}

fn change(change: impl FnOnce(&mut Roster) -> Result<String> + 'static) -> Command {
    Command::Shelf(Request::Roster(Box::new(change)))
}

pub fn edited(entry: &Entry, edit: impl FnOnce(&mut Entry)) -> Command {
    let mut entry = entry.clone();
    edit(&mut entry);
    Command::Shelf(Request::Edit(Box::new(entry)))
}

#[derive(Default)]
pub struct RosterView {
    search: Line,
}

impl RosterView {
    pub fn ui(&mut self, ui: &mut Ui, room: Room<'_>, out: &mut Out) {
        let (shelf, roster) = (room.shelf, room.shelf.roster());
        widgets::ends(
            ui,
            out,
            |ui, _| drop(ui.label(widgets::strong("Roster", theme::NAME))),
            |ui, out| {
                widgets::menu(
                    &widgets::opener(ui, "Add and share".into(), false)
                        .accessible_name("Add to the roster, or share it"),
                    |ui| {
                        Kind::ALL.into_iter().for_each(|kind| {
                            out.on(&ui.button(format!("New {}", kind.name())), Command::Shelf(Request::NewEntry(kind)))
                        });
                        out.on(&ui.button(Action::PasteStatBlock.label()), Action::PasteStatBlock);
                        out.on(&ui.button("Read a stat block from a file…"), Command::Ask(Errand::ReadStatBlock));
                        ui.separator();
                        out.on(&ui.button("Import a roster…"), Command::Ask(Errand::ImportRoster));
                        out.on(&ui.button("Export the roster…"), Command::Ask(Errand::ExportRoster(None)));
                        out.on(
                            &ui.add_enabled(
                                shelf.editor.undoable().is_some(),
                                egui::Button::new("Undo the last change to the roster"),
                            ),
                            Command::Shelf(Request::Undo),
                        );
                    },
                );
            },
        );
        if let Some(trouble) = shelf.editor.file.error() {
            widgets::complaint(ui, &format!("Your roster did not open, and is left as it is. {trouble}"));
            out.on(&ui.button("Set it aside, and use the last good one"), Command::Shelf(Request::SetAside));
        }
        widgets::ends(
            ui,
            &mut self.search,
            |ui, search| drop(search.ui(ui, "Search the roster", "Search, or #tag", ui.available_width())),
            |ui, search| {
                widgets::menu(&widgets::opener(ui, "Tags".into(), true).accessible_name("Tags"), |ui| {
                    for (label, query) in [("Everything", String::new())]
                        .into_iter()
                        .chain(roster.tags().into_iter().map(|tag| (tag, format!("#{tag}"))))
                    {
                        if ui.button(label).clicked() {
                            search.text = query;
                        }
                    }
                });
            },
        );
        let (own, ready): (Vec<&Entry>, Vec<&Entry>) =
            roster.search(&self.search.text).into_iter().partition(|entry| !entry.is_ready_made());
        egui::ScrollArea::vertical().id_salt("roster").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let wanted = self.search.text.to_lowercase();
            let parties: Vec<&Party> =
                roster.parties().iter().filter(|party| party.name.to_lowercase().contains(&wanted)).collect();
            if !parties.is_empty() {
                widgets::section(ui, "Parties");
            }
            parties.into_iter().for_each(|party| party_ui(ui, room, party, out));
            widgets::section(ui, "Yours");
            if own.is_empty() {
                widgets::aside(
                    ui,
                    if wanted.is_empty() {
                        "None yet. Paste a stat block, or save any sheet to the roster."
                    } else {
                        "None match."
                    },
                );
            }
            own.into_iter().for_each(|entry| listing_ui(ui, room, entry, out));
            if !ready.is_empty() {
                widgets::section(ui, "Ready-made");
            }
            ready.into_iter().for_each(|entry| listing_ui(ui, room, entry, out));
        });
    }
}

/// A row that can be dragged to a side, or sent to one from its menu, which `more` adds to.
fn row_ui(
    ui: &mut Ui,
    state: &State,
    [name, rating, note]: [&str; 3],
    sheets: &dyn Fn() -> Dragged,
    out: &mut Out,
    more: impl FnOnce(&mut Ui, &mut Out),
) -> egui::Response {
    let (rect, whole) = ui.allocate_exact_size(vec2(ui.available_width() - 6.0, 46.0), Sense::click_and_drag());
    // Made even out of sight, so that the ids of later rows, and with them the focus, do not shift in scrolling.
    let mut buttons = widgets::overlay(ui, rect.shrink2(vec2(7.0, 0.0)));
    whole.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{name} in the roster")));
    widgets::focus_ring(ui, &whole);
    if !ui.is_rect_visible(rect) {
        return whole;
    }
    let (inner, colours) = (ground(ui, rect, whole.hovered(), false).expand2(vec2(3.0, 0.0)), palette(ui));
    if whole.drag_started() {
        whole.dnd_set_drag_payload(sheets());
    }
    if whole.dragged() {
        egui::Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), whole.id, egui::PopupAnchor::Pointer)
            .gap(12.0)
            .show(|ui| ui.label(format!("{name}: drop on a side")));
    }
    widgets::menu(&widgets::icon(&mut buttons, "+", &format!("Add {name}, and more")), |ui| {
        for side in (0..state.sides.len() as u8).map(Side) {
            out.on(&ui.button(format!("Add to {}", state.side_in_words(side))), sheets().joining(state, side));
        }
        ui.separator();
        more(ui, out);
    });
    let room = buttons.available_rect_before_wrap().with_min_x(inner.left());
    let mut top = Strip::from_left(ui, room, rect.top() + 15.0);
    top.text(name, theme::bold(theme::BODY), colours.text);
    top.text(rating, theme::regular(theme::SMALL), colours.text);
    Strip::from_left(ui, room, rect.top() + 33.0).text(note, theme::regular(theme::SMALL), colours.quiet);
    whole
}

fn rest_ui(ui: &mut Ui, ids: &[u64], out: &mut Out) {
    let (resting, recovering) = (ids.to_vec(), ids.to_vec());
    let rest = ui.button("Rest").on_hover_text("Mends one level of wound.");
    out.on(
        &rest,
        change(move |roster| Ok(format!("A rest: {} mended a level.", counted(roster.rest(&resting)?, "character")))),
    );
    let recover =
        ui.button("Recover fully").on_hover_text("As between game nights: wounds, banes, ticks and downgrades go.");
    out.on(
        &recover,
        change(move |roster| Ok(format!("{} recovered.", counted(roster.recover(&recovering)?, "character")))),
    );
}

fn party_ui(ui: &mut Ui, Room { desk, shelf }: Room<'_>, party: &Party, out: &mut Out) {
    let members = || shelf.roster().members(party);
    let names = members().map(|entry| entry.sheet.name.as_str()).collect::<Vec<_>>().join(", ");
    let hurt = Some(members().filter(|entry| entry.sheet.wounds != Wounds::NONE).count())
        .filter(|&hurt| hurt > 0)
        .map(|hurt| format!("{hurt} wounded"));
    let sheets = || Dragged(members().map(|entry| entry.copy(desk.state().rules.scale())).collect());
    let row = row_ui(ui, desk.state(), [&party.name, &hurt.unwrap_or_default(), &names], &sheets, out, |ui, out| {
        rest_ui(ui, &party.members, out);
        if ui.button("Rename…").clicked() {
            out.dialog(Rename(party.name.clone(), Line { text: party.name.clone(), error: None }));
        }
        out.on(
            &ui.button("Export this party…"),
            Command::Ask(Errand::ExportRoster(shelf.roster().parties().iter().position(|one| one == party))),
        );
        let name = party.name.clone();
        out.on(
            &ui.button("Disband the party"),
            change(move |roster| roster.remove_party(&name).map(|_| format!("{name} is disbanded; its members stay."))),
        );
    });
    out.on(&row, sheets().joining(desk.state(), Side(0)));
}

/// A party's name, and its new one.
struct Rename(String, Line);

impl Dialog for Rename {
    fn title(&self, _: Room<'_>) -> String {
        format!("Rename {}", self.0)
    }

    fn ui(&mut self, ui: &mut Ui, _: Room<'_>, out: &mut Out) {
        let entered = self.1.focused_ui(ui, "The party's name", "Name");
        let (old, new) = (self.0.clone(), self.1.text.trim().to_owned());
        if confirm(ui, "Rename it", new.is_empty().then_some("type a name"), entered) {
            out.send(change(move |roster| roster.rename_party(&old, &new).map(|()| String::new())));
        }
    }
}

fn listing_ui(ui: &mut Ui, Room { desk, .. }: Room<'_>, entry: &Entry, out: &mut Out) {
    let (state, id) = (desk.state(), entry.id);
    let sheet = entry.copy(state.rules.scale());
    let rating = sheet
        .ability()
        .and_then(|ability| Some(format!("{} {}", ability.name, ability.rating.on(state.rules.scale())?)));
    let wound = sheet.wounds.worst().map(|row| state.rules.words().wound(row).to_owned());
    let note: Vec<String> =
        wound.into_iter().chain([entry.kind.name().into()]).chain(entry.tags.iter().cloned()).collect();
    let row = row_ui(
        ui,
        state,
        [&sheet.name, &rating.unwrap_or_default(), &note.join(" · ")],
        &|| Dragged(vec![sheet.clone()]),
        out,
        |ui, out| {
            out.on(&ui.button("Make a copy"), change(move |roster| roster.duplicate(id).map(|_| "Copied.".into())));
            if !entry.is_ready_made() {
                out.on(
                    &ui.button("Remove from the roster"),
                    change(move |roster| roster.remove(id).map(|entry| format!("{} is removed.", entry.sheet.name))),
                );
            }
        },
    );
    out.on(&row, Command::Sheet(Some(Subject::Roster(id))));
}

/// What a sheet has only in the roster: its kind, tags and parties, and what it carries between scenes.
pub fn entry_ui(ui: &mut Ui, shelf: &Shelf, id: u64, out: &mut Out) {
    let Some(entry) = shelf.entry(id) else { return };
    widgets::card(ui, |ui| {
        widgets::aside(
            ui,
            if entry.is_ready_made() {
                "Ready-made. Any change makes a copy of your own."
            } else {
                "In the roster. Encounters hold copies, and are offered your changes."
            },
        );
        if let Some(index) = form_row(ui, "Kind", |ui| {
            widgets::dropdown(
                ui,
                "Kind",
                130.0,
                &Kind::ALL.map(|kind| capitalised(kind.name())),
                Some(entry.kind as usize),
            )
        }) {
            out.send(edited(entry, |entry| entry.kind = Kind::ALL[index]));
        }
        if let Some(tags) = form_row(ui, "Tags", |ui| {
            widgets::field(ui, "Tags", "marsh, undead…", ui.available_width(), &entry.tags.join(", "))
        }) {
            out.send(edited(entry, |entry| {
                entry.tags = tags.split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(String::from).collect()
            }));
        }
        if let Some(points) =
            form_row(ui, "Points", |ui| widgets::stepper(ui, "points", entry.sheet.points.into(), crate::limits::TALLY))
        {
            out.send(edited(entry, |entry| entry.sheet.points = points as u8));
        }
        let wound = entry.sheet.wounds.worst().map_or(0, |row| row as usize);
        if let Some(index) =
            form_row(ui, "Wound", |ui| widgets::dropdown(ui, "Wound", 130.0, &["None", "Hurt", "Severe"], Some(wound)))
        {
            out.send(edited(entry, |entry| {
                entry.sheet.wounds = [Wounds::NONE, Wounds([0, 1, 0]), Wounds([0, 0, 1])][index]
            }));
        }
        if entry.is_ready_made() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            rest_ui(ui, &[id], out);
            for Party { name, members } in shelf.roster().parties() {
                if let Some(joins) = widgets::toggle(ui, &format!("In {name}"), members.contains(&id)) {
                    let name = name.clone();
                    out.send(change(move |roster| roster.set_member(&name, id, joins).map(|()| String::new())));
                }
            }
        });
    });
}
