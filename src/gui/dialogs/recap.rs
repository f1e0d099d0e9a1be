//! The story of an encounter or a night as the players may hear it, to read out or to hand on.

use egui::{RichText, Ui, vec2};

use super::{AppData, Dialog, body};
use crate::encounter::{Encounter, State};
use crate::gui::command::{Command, Commands};
use crate::gui::files::{FileJob, Scope};
use crate::gui::theme::{self, palette};
use crate::gui::{plot, widgets};
use crate::report::export::{Format, plain};
use crate::report::log::Audience;
use crate::report::plot::{Figure, Source, View};
use crate::report::timeline::Timeline;
use crate::report::{recap, summary};

struct Scene {
    title: String,
    paragraphs: Vec<String>,
    figure: Figure,
    state: State,
}

pub struct Recap {
    title: String,
    scope: Scope,
    scenes: Vec<Scene>,
    /// Of a night: what the party did apart from its encounters.
    pub interludes: String,
    /// Why each encounter that is left out did not open.
    pub missing: Vec<String>,
}

impl Recap {
    pub fn new<'a>(title: String, scope: Scope, played: impl IntoIterator<Item = &'a Encounter>) -> Self {
        let scene = |encounter: &Encounter| {
            let (encounter, audience) = (&encounter.disguised(), Audience::Players);
            let source = Source { encounter, timeline: &Timeline::of(encounter), chances: None, audience };
            Scene {
                title: summary::title(encounter).into(),
                paragraphs: recap::paragraphs(encounter, audience),
                figure: Figure::new(&source, &View::default()),
                state: encounter.state().clone(),
            }
        };
        let scenes = played.into_iter().map(scene).collect();
        Self { title, scope, scenes, interludes: String::new(), missing: Vec::new() }
    }

    fn text(&self) -> String {
        let lines = self.scenes.iter().flat_map(|scene| [&scene.title].into_iter().chain(&scene.paragraphs));
        lines
            .chain(Some(&self.interludes).filter(|text| !text.is_empty()))
            .map(|line| plain(line))
            .collect::<Vec<_>>()
            .join("\n\n")
    }
}

impl Dialog for Recap {
    fn title(&self, _: AppData<'_>) -> String {
        self.title.clone()
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn ui(&mut self, ui: &mut Ui, _: AppData<'_>, out: &mut Commands) {
        self.missing.iter().for_each(|cause| drop(widgets::error_label(ui, &format!("Left out: {cause}."))));
        if self.scenes.is_empty() {
            ui.weak("Nothing has been played on this night yet. Its story will be here once something has.");
            return;
        }
        let paragraph = |ui: &mut Ui, text: &str| {
            ui.label(RichText::new(text).size(theme::LARGE).line_height(Some(theme::LARGE * 1.5)));
        };
        body(ui, 44.0, |ui| {
            ui.set_width(ui.available_width() - theme::GAP_L);
            for Scene { title, paragraphs, figure, state } in &self.scenes {
                ui.label(widgets::strong(title, theme::NAME).color(palette(ui).accent));
                paragraphs.iter().for_each(|text| paragraph(ui, text));
                let height = (70.0 + 62.0 * figure.rows.len() as f32).clamp(260.0, 520.0);
                ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
                    plot::still_ui(ui, figure, state, theme::TINY, palette(ui).panel)
                });
                ui.add_space(theme::GAP_XL);
            }
            if !self.interludes.is_empty() {
                paragraph(ui, &self.interludes);
            }
        });
        let note =
            |ui: &mut Ui, _: &mut Commands| drop(widgets::caption(ui, "It has nothing that the players may not know."));
        widgets::left_and_right(ui, out, note, |ui, out| {
            if widgets::primary(ui, "Save as a page…").clicked() {
                out.send(Command::Ask(FileJob::Export(Format::Html, Audience::Players, self.scope)));
                ui.close();
            }
            if ui.button("Copy the text").clicked() {
                out.send(Command::Copy(self.text()));
            }
        });
    }
}
