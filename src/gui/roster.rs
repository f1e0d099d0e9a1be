//! The roster, beside Prepare: parties and entries to drag or click into an encounter.

use super::editor::Direction;
use egui::{Sense, Ui, vec2};

use super::action::Action;
use super::app_data::AppData;
use super::command::{Command, Commands, Dialog, LibraryRequest, Subject};
use super::dialogs::confirm_or_enter;
use super::files::FileJob;
use super::library::Library;
use super::theme::{self, palette};
use super::widgets::{self, Line, Strip, form_row, row_background};
use crate::encounter::{Copies, State};
use crate::refusal::Result;
use crate::rules::fighter::Side;
use crate::sheet::{LastingHarm, Sheet};
use crate::store::roster::{Entry, EntryKind, Party, Roster};
use crate::words::{capitalised, counted};

/// Sheets that are being dragged or sent from the roster to a side.
pub struct Dragged {
    sheets: Vec<Sheet>,
    /// How many copies of each sheet are added.
    count: u16,
}

impl Dragged {
    /// Makes the command that adds the sheets to `side`. Several copies of a sheet are numbered. A single copy is
    /// numbered too if the encounter already has someone of that name, unless it is one of the campaign's characters.
    pub fn joining(&self, state: &State, side: Side) -> Command {
        let copies = |sheet: &Sheet| {
            let has_namesake = state.ids().any(|id| state.sheet(id).base_name() == sheet.name);
            let is_numbered = self.count > 1 || (has_namesake && sheet.character.is_none());
            Copies { count: if is_numbered { Some(self.count) } else { None }, ..Copies::one(sheet.clone()) }
        };
        Command::join(state, side, &self.sheets.iter().map(copies).collect::<Vec<_>>())
    }
}

/// Makes the command for a change to the roster. `change` returns the message to show the GM.
fn change(change: impl FnOnce(&mut Roster) -> Result<String> + 'static) -> Command {
    Command::Library(LibraryRequest::Roster(Box::new(change)))
}

/// Makes the command that replaces `entry` with an edited copy of it.
pub fn edited(entry: &Entry, edit: impl FnOnce(&mut Entry)) -> Command {
    let mut entry = entry.clone();
    edit(&mut entry);
    Command::Library(LibraryRequest::Edit(Box::new(entry)))
}

#[derive(Default)]
pub struct RosterView {
    search: Line,
    /// How many copies of an entry are added at a time, beyond the first.
    extra_copies: i16,
}

impl RosterView {
    pub fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let library = data.library;
        let roster = data.library.roster();
        let title = |ui: &mut Ui, _: &mut Commands| {
            widgets::caption(ui, "Your sheets, and ready-made foes");
        };
        widgets::left_and_right(ui, out, title, |ui, out| {
            let button = widgets::quiet_menu_button(ui, "Add and share".into());
            widgets::menu(&button.accessible_name("Add to the roster, or share it"), |ui| menu_ui(ui, library, out));
        });
        if let Some(error) = library.editor.store().error() {
            widgets::error_label(ui, &format!("Your roster did not open, and is left as it is. {error}"));
            out.on(&ui.button("Set it aside, and use the last good one"), LibraryRequest::SetAside);
        }
        let field = |ui: &mut Ui, search: &mut Line| {
            search.ui(ui, "Search the roster", "Search, or #tag", ui.available_width());
        };
        widgets::left_and_right(ui, &mut self.search, field, |ui, search| {
            widgets::menu(&widgets::menu_button(ui, "Tags".into()).accessible_name("Tags"), |ui| {
                let tags = roster.tags().into_iter().map(|tag| (tag, format!("#{tag}")));
                for (label, query) in [("Everything", String::new())].into_iter().chain(tags) {
                    if ui.button(label).clicked() {
                        search.text = query;
                    }
                }
            });
        });
        let most = crate::limits::FIGHTERS as i16;
        let count = form_row(ui, "Add at a time", |ui| {
            widgets::stepper(ui, "the number added at a time", self.extra_copies + 1, 1..=most)
        });
        self.extra_copies = count.map_or(self.extra_copies, |count| count - 1);
        let count = self.extra_copies as u16 + 1;
        let (own_entries, ready_made): (Vec<&Entry>, Vec<&Entry>) =
            roster.search(&self.search.text).into_iter().partition(|entry| !entry.is_ready_made());
        widgets::scroll_area("roster").show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = theme::GAP_S;
            let wanted = self.search.text.to_lowercase();
            campaign_ui(ui, data, &wanted, out);
            let parties: Vec<&Party> =
                roster.parties().iter().filter(|party| party.name.to_lowercase().contains(&wanted)).collect();
            if !parties.is_empty() {
                widgets::section(ui, "Parties");
            }
            parties.into_iter().for_each(|party| party_ui(ui, data, party, out));
            widgets::section(ui, "Yours");
            if own_entries.is_empty() {
                let advice = "None yet. Paste a stat block, or save any sheet to the roster.";
                widgets::caption(ui, if wanted.is_empty() { advice } else { "None match." });
            }
            own_entries.into_iter().for_each(|entry| listing_ui(ui, data, entry, count, out));
            if !ready_made.is_empty() {
                widgets::section(ui, "Ready-made");
            }
            ready_made.into_iter().for_each(|entry| listing_ui(ui, data, entry, count, out));
        });
    }
}

fn menu_ui(ui: &mut Ui, library: &Library, out: &mut Commands) {
    for kind in EntryKind::ALL {
        out.on(&ui.button(format!("New {}", kind.name())), LibraryRequest::NewEntry(kind));
    }
    out.on(&ui.button(Action::PasteStatBlock.label()), Action::PasteStatBlock);
    out.on(&ui.button("Read a stat block from a file…"), Command::AskForPath(FileJob::ReadStatBlock));
    ui.separator();
    out.on(&ui.button("Import a roster…"), Command::AskForPath(FileJob::ImportRoster));
    out.on(&ui.button("Export the roster…"), Command::AskForPath(FileJob::ExportRoster(None)));
    let undo = egui::Button::new("Undo the last change to the roster");
    out.on(&ui.add_enabled(library.editor.next(Direction::Undo).is_some(), undo), LibraryRequest::Undo);
}

/// Draws a row that can be dragged to a side, or sent to one from its menu. `more` adds items to that menu.
fn row_ui(
    ui: &mut Ui,
    state: &State,
    [name, rating, note]: [&str; 3],
    sheets: &dyn Fn() -> Dragged,
    out: &mut Commands,
    more: impl FnOnce(&mut Ui, &mut Commands),
) -> egui::Response {
    let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width() - 6.0, 46.0), Sense::click_and_drag());
    // The buttons' area is made even when the row is out of sight. Otherwise scrolling would shift the ids of later
    // rows, and the focus with them.
    let mut buttons = widgets::overlay(ui, rect.shrink2(vec2(7.0, 0.0)));
    row.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{name} in the roster")));
    widgets::focus_ring(ui, &row);
    if !ui.is_rect_visible(rect) {
        return row;
    }
    let inner = row_background(ui, rect, widgets::RowLook::lit_if(row.hovered())).expand2(vec2(3.0, 0.0));
    let colours = palette(ui);
    if row.drag_started() {
        row.dnd_set_drag_payload(sheets());
    }
    if row.dragged() {
        egui::Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), row.id, egui::PopupAnchor::Pointer)
            .gap(12.0)
            .show(|ui| ui.label(format!("{name}: drop on a side")));
    }
    widgets::menu(&widgets::icon(&mut buttons, "+", &format!("Add {name}, and more")), |ui| {
        for side in (0..state.sides.len() as u8).map(Side) {
            let sheets = sheets();
            let side_name = state.side_in_words(side);
            let label = if sheets.count > 1 {
                format!("Add {} to {side_name}", sheets.count)
            } else {
                format!("Add to {side_name}")
            };
            out.on(&ui.button(label), sheets.joining(state, side));
        }
        ui.separator();
        more(ui, out);
    });
    let space = buttons.available_rect_before_wrap().with_min_x(inner.left());
    let mut top = Strip::from_left(ui, space, rect.top() + 15.0);
    top.text(name, theme::bold(theme::BODY), colours.text);
    top.small(rating, colours.text);
    Strip::from_left(ui, space, rect.top() + 33.0).small(note, colours.quiet);
    row
}

/// Lists the campaign's characters who are not in the open encounter, and whose names contain `wanted`.
fn campaign_ui(ui: &mut Ui, data: AppData<'_>, wanted: &str, out: &mut Commands) {
    let state = data.doc.state();
    let absent = data.absent().into_iter().filter(|sheet| sheet.name.to_lowercase().contains(wanted));
    for (place, sheet) in absent.enumerate() {
        if place == 0 {
            widgets::section(ui, "In the campaign");
        }
        let is_hero = sheet.character.is_some_and(|link| link.is_hero);
        let wound = sheet.harm[state.rules.conflict()].worst().map_or("", |row| state.rules.words().wound(row));
        let sheets = || Dragged { sheets: vec![sheet.clone()], count: 1 };
        let note = if is_hero { "hero" } else { "kept foe" };
        let row = ui.push_id(place, |ui| row_ui(ui, state, [&sheet.name, wound, note], &sheets, out, |_, _| ())).inner;
        out.on(&row, sheets().joining(state, if is_hero { state.players } else { state.foes_side() }));
    }
}

/// Draws the buttons that give a rest or a full recovery to the entries with these ids.
fn rest_ui(ui: &mut Ui, ids: &[u64], out: &mut Commands) {
    let resting = ids.to_vec();
    let recovering = ids.to_vec();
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

fn party_ui(ui: &mut Ui, AppData { doc, library, .. }: AppData<'_>, party: &Party, out: &mut Commands) {
    let members = || library.roster().members(party);
    let names = members().map(|entry| entry.sheet.name.as_str()).collect::<Vec<_>>().join(", ");
    let wounded = members().filter(|entry| entry.sheet.harm != LastingHarm::default()).count();
    let wounded = if wounded > 0 { format!("{wounded} wounded") } else { String::new() };
    let sheets =
        || Dragged { sheets: members().map(|entry| entry.copy(doc.state().rules.scale())).collect(), count: 1 };
    let row = row_ui(ui, doc.state(), [&party.name, &wounded, &names], &sheets, out, |ui, out| {
        rest_ui(ui, &party.members, out);
        if ui.button("Rename…").clicked() {
            out.dialog(Rename { old_name: party.name.clone(), field: Line { text: party.name.clone(), error: None } });
        }
        let index = library.roster().parties().iter().position(|listed| listed == party);
        out.on(&ui.button("Start a campaign with them…"), Command::AskForPath(FileJob::NewCampaign(index)));
        out.on(&ui.button("Export this party…"), Command::AskForPath(FileJob::ExportRoster(index)));
        let name = party.name.clone();
        out.on(
            &ui.button("Disband the party"),
            change(move |roster| roster.remove_party(&name).map(|_| format!("{name} is disbanded; its members stay."))),
        );
    });
    out.on(&row, sheets().joining(doc.state(), doc.state().players));
}

/// The dialog for renaming a party.
struct Rename {
    old_name: String,
    field: Line,
}

impl Dialog for Rename {
    fn title(&self, _: AppData<'_>) -> String {
        format!("Rename {}", self.old_name)
    }

    fn ui(&mut self, ui: &mut Ui, _: AppData<'_>, out: &mut Commands) {
        let entered = self.field.focused_ui(ui, "The party's name", "Name");
        let old = self.old_name.clone();
        let new = self.field.text.trim().to_owned();
        if confirm_or_enter(ui, "Rename it", new.is_empty().then_some("type a name"), entered) {
            out.send(change(move |roster| roster.rename_party(&old, &new).map(|()| String::new())));
        }
    }
}

/// Draws an entry's row in the list. Adding it to a side adds `count` copies.
fn listing_ui(ui: &mut Ui, AppData { doc, .. }: AppData<'_>, entry: &Entry, count: u16, out: &mut Commands) {
    let state = doc.state();
    let id = entry.id;
    let sheet = entry.copy(state.rules.scale());
    let rating = sheet
        .ability()
        .and_then(|ability| Some(format!("{} {}", ability.name, ability.rating.on(state.rules.scale())?)));
    let wound = sheet.harm[state.rules.conflict()].worst().map(|row| state.rules.words().wound(row).to_owned());
    let note: Vec<String> =
        wound.into_iter().chain([entry.kind.name().into()]).chain(entry.tags.iter().cloned()).collect();
    let texts: [&str; 3] = [&sheet.name, &rating.unwrap_or_default(), &note.join(" · ")];
    let row = row_ui(ui, state, texts, &|| Dragged { sheets: vec![sheet.clone()], count }, out, |ui, out| {
        out.on(&ui.button("Make a copy"), change(move |roster| roster.duplicate(id).map(|_| "Copied.".into())));
        if !entry.is_ready_made() {
            out.on(
                &ui.button("Remove from the roster"),
                change(move |roster| roster.remove(id).map(|entry| format!("{} is removed.", entry.sheet.name))),
            );
        }
    });
    out.on(&row, Command::Sheet(Some(Subject::Roster(id))));
}

/// Draws what a sheet has only in the roster: its kind, tags and parties. `marks` is called between the tags and the
/// parties, to draw the wounds and other marks that play has left on the sheet.
pub fn entry_ui(ui: &mut Ui, library: &Library, id: u64, marks: impl FnOnce(&mut Ui), out: &mut Commands) {
    let Some(entry) = library.roster().entry(id) else { return };
    widgets::card(ui, |ui| {
        let note = if entry.is_ready_made() {
            "Ready-made. Any change makes a copy of your own."
        } else {
            "In the roster. Encounters hold copies, and are offered your changes."
        };
        widgets::caption(ui, note);
        let kinds = EntryKind::ALL.map(|kind| capitalised(kind.name()));
        let kind = Some(entry.kind as usize);
        if let Some(index) = form_row(ui, "Kind", |ui| widgets::dropdown(ui, "Kind", 130.0, &kinds, kind)) {
            out.send(edited(entry, |entry| entry.kind = EntryKind::ALL[index]));
        }
        if let Some(tags) = form_row(ui, "Tags", |ui| {
            widgets::field(ui, "Tags", "marsh, undead…", ui.available_width(), &entry.tags.join(", "))
        }) {
            out.send(edited(entry, |entry| {
                entry.tags = tags.split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(String::from).collect()
            }));
        }
        marks(ui);
        if entry.is_ready_made() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            rest_ui(ui, &[id], out);
            for Party { name, members } in library.roster().parties() {
                if let Some(joins) = widgets::toggle(ui, &format!("In {name}"), members.contains(&id)) {
                    let name = name.clone();
                    out.send(change(move |roster| roster.set_member(&name, id, joins).map(|()| String::new())));
                }
            }
        });
    });
}
