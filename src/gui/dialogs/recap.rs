//! The recap dialog, which tells the story of an encounter or a night without the GM's secrets. The GM can read it out,
//! copy it or save it.

use egui::{RichText, Ui, vec2};

use super::{AppData, Dialog, body};
use crate::gui::command::{Command, Commands};
use crate::gui::files::{FileJob, Scope};
use crate::gui::theme::{self, palette};
use crate::gui::{plot, widgets};
use crate::report::account::Account;
use crate::report::export::{Chronicle, Format};
use crate::report::log::Audience;
use crate::report::players::PlayersView;
use crate::report::safe_text::plain;

pub struct Recap {
    title: String,
    scope: Scope,
    scenes: Vec<Account>,
    /// What the party did before each scene, and after the last.
    interludes: Vec<String>,
    /// Why each encounter that is missing from the recap could not be included.
    left_out: Vec<String>,
}

impl Recap {
    pub fn of_encounter(view: &PlayersView) -> Self {
        let mut scenes = vec![view.account().clone()];
        // The GM's own lines are taken out of the story, because the dialog shows them in an editable field.
        scenes[0].recap.gms_text.clear();
        Self {
            title: "Recap".into(),
            scope: Scope::Encounter,
            scenes,
            interludes: vec![String::new(); 2],
            left_out: Vec::new(),
        }
    }

    /// The recap of a night. The chronicle must be the players' version, and cover that night alone.
    pub fn of_night(title: String, night: u32, Chronicle { chapters, left_out, .. }: Chronicle) -> Self {
        let interludes = chapters.iter().flat_map(|chapter| chapter.interludes.clone()).collect();
        let scenes = chapters.into_iter().flat_map(|chapter| chapter.passages).map(|passage| passage.account).collect();
        Self { title, scope: Scope::Night(night), scenes, interludes, left_out }
    }

    /// The whole recap as plain text for the clipboard, with the GM's `gms_text` at its end.
    fn text(&self, gms_text: &str) -> String {
        let mut blocks: Vec<String> = Vec::new();
        for (scene, before) in self.scenes.iter().zip(&self.interludes) {
            blocks.push(before.clone());
            blocks.push(format!("{}\n{}", scene.title, scene.recap.lines().join("\n")));
        }
        if let Some(after) = self.interludes.last() {
            blocks.push(after.clone());
        }
        blocks.push(gms_text.into());
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n").lines().map(plain).collect::<Vec<_>>().join("\n")
    }

    /// Draws the field for the GM's own lines, which are kept with the encounter or the night. Returns those lines.
    fn own_lines_ui<'a>(&self, ui: &mut Ui, data: AppData<'a>, out: &mut Commands) -> &'a str {
        let night = if let Scope::Night(number) = self.scope { Some(number) } else { None };
        let lines = match night {
            Some(number) => {
                data.campaign().and_then(|campaign| campaign.night(number)).map_or("", |night| &night.recap)
            }
            None => &data.doc.encounter().setup().recap,
        };
        let hint = "Your own lines, for the players. They are shared just as you write them.";
        match (widgets::paragraphs(ui, "Your own lines", hint, lines, 2), night) {
            (Some(recap), Some(number)) => out.edit_campaign("the recap", move |campaign| {
                campaign.night_mut(number).map(|night| night.recap = recap)
            }),
            (Some(recap), None) => out.prepare(data.doc.encounter(), "the recap", |setup| setup.recap = recap),
            (None, _) => {}
        }
        lines
    }
}

impl Dialog for Recap {
    fn title(&self, _: AppData<'_>) -> String {
        self.title.clone()
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        for cause in &self.left_out {
            widgets::error_label(ui, &format!("Left out: {cause}."));
        }
        if self.scenes.is_empty() {
            ui.weak("Nothing has been played on this night yet. Its story will be here once something has.");
            return;
        }
        let paragraph = |ui: &mut Ui, text: &str| {
            ui.label(RichText::new(text).size(theme::LARGE).line_height(Some(theme::LARGE * 1.5)));
        };
        body(ui, 110.0, |ui| {
            ui.set_width(ui.available_width() - theme::GAP_L);
            let spaced_paragraph = |ui: &mut Ui, text: &String| {
                if !text.is_empty() {
                    paragraph(ui, text);
                    ui.add_space(theme::GAP_XL);
                }
            };
            for (place, (scene, before)) in self.scenes.iter().zip(&self.interludes).enumerate() {
                let Account { title, recap, graphs: figure, .. } = scene;
                spaced_paragraph(ui, before);
                ui.label(widgets::strong(title, theme::NAME).color(palette(ui).accent));
                paragraph(ui, &recap.opening);
                for (round, what) in &recap.rounds {
                    widgets::form_row(ui, round, |ui| {
                        ui.add(egui::Label::new(RichText::new(what).size(theme::LARGE)).wrap())
                    });
                }
                spaced_paragraph(ui, &recap.ending);
                spaced_paragraph(ui, &recap.gms_text);
                let height = (70.0 + 62.0 * figure.rows.len() as f32).clamp(260.0, 520.0);
                ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
                    ui.push_id(place, |ui| plot::static_figure_ui(ui, figure, palette(ui).panel))
                });
                ui.add_space(theme::GAP_XL);
            }
            if let Some(after) = self.interludes.last() {
                spaced_paragraph(ui, after);
            }
        });
        let gms_text = self.own_lines_ui(ui, data, out);
        let note = |ui: &mut Ui, _: &mut Commands| {
            widgets::caption(ui, "Safe to share with players");
        };
        widgets::left_and_right(ui, out, note, |ui, out| {
            if widgets::primary(ui, "Save as a page…").clicked() {
                out.send(Command::AskForPath(FileJob::Export(Format::Html, Audience::Players, self.scope)));
                ui.close();
            }
            if ui.button("Copy the text").clicked() {
                out.send(Command::Copy(self.text(gms_text)));
            }
        });
    }
}
