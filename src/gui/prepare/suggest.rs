//! The Suggest foes tab: three casts from the roster for a wanted danger and length.

use egui::Ui;

use super::offer;
use crate::encounter::{Entrant, FoesPlay, Setup};
use crate::gui::app_data::AppData;
use crate::gui::command::Commands;
use crate::gui::odds::progress_ui;
use crate::gui::task::KeyedTask;
use crate::gui::widgets;
use crate::odds::{Danger, Suggester, Suggestion, Wish};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::rules::goals::Goals;
use crate::words::capitalised;

const LENGTHS: [(&str, u16); 3] = [("Short", 3), ("About 5 rounds", 5), ("Long", 8)];

/// All that the offers depend on. They stay on show while anything else changes, such as the foes.
#[derive(Clone, PartialEq)]
struct Question {
    wish: Wish,
    tag: Option<String>,
    heroes: Vec<Entrant>,
    rules: std::sync::Arc<Rules>,
    foes_play: FoesPlay,
    goals: Goals,
}

pub struct Suggest {
    wish: Wish,
    tag: Option<String>,
    /// The goals before an offer was taken, and those that it set. The next offers start from the former.
    goals_replaced: Option<[Goals; 2]>,
    offers: KeyedTask<Question, Result<Vec<Suggestion>>>,
}

impl Default for Suggest {
    fn default() -> Self {
        let wish = Wish { danger: Danger::Medium, rounds: 5, seed: 0 };
        Self { wish, tag: None, goals_replaced: None, offers: KeyedTask::default() }
    }
}

impl Suggest {
    pub fn cancel(&mut self) {
        self.offers.cancel();
    }

    pub fn ui(&mut self, ui: &mut Ui, AppData { doc, library, .. }: AppData<'_>, out: &mut Commands) {
        self.wish_ui(ui, &library.roster().creature_tags());
        let present = doc.encounter().setup_with_present_rules();
        let goals = self.goals_replaced.filter(|[_, set]| *set == present.goals).map_or(present.goals, |[own, _]| own);
        let heroes = present.cast.iter().filter(|entrant| entrant.side == present.players);
        let question = Question {
            wish: self.wish,
            tag: self.tag.clone(),
            heroes: heroes.map(|entrant| Entrant { target: None, ..entrant.clone() }).collect(),
            rules: present.rules.clone(),
            foes_play: present.foes_play,
            goals,
        };
        self.offers.ask(ui.ctx(), question.clone(), || {
            let creatures = library.roster().creatures(self.tag.as_slice(), present.rules.scale());
            let suggester = Suggester::new(&Setup { goals, ..present.clone() }, creatures);
            let wish = self.wish;
            move |monitor: &_, post: &dyn Fn(_)| match suggester {
                Ok(suggester) => suggester.suggest(wish, monitor).map(|found| post(Ok(found))),
                Err(cause) => {
                    post(Err(cause));
                    Ok(())
                }
            }
        });
        match self.offers.answer(&question).as_deref() {
            Some(Err(cause)) => {
                ui.weak(format!("{}.", capitalised(&cause.0)));
                return;
            }
            Some(Ok(suggestions)) => {
                for suggestion in suggestions {
                    self.suggestion_ui(ui, doc, suggestion, goals, out);
                }
            }
            None => {}
        }
        progress_ui(ui, "the suggestions", &mut self.offers);
        if !self.offers.is_working() && widgets::quiet(ui, "Three more").clicked() {
            self.wish.seed += 1;
        }
    }

    fn suggestion_ui(
        &mut self,
        ui: &mut Ui,
        doc: &crate::gui::document::Document,
        Suggestion { offer, shape, .. }: &Suggestion,
        own_goals: Goals,
        out: &mut Commands,
    ) {
        let present = doc.encounter().setup();
        let verb = match () {
            () if doc.encounter().has_begun() => "Run a copy",
            () if present.cast.iter().any(|entrant| entrant.side != present.players) => "Replace the foes",
            () => "Use these foes",
        };
        let is_in_use = (&offer.setup.cast, offer.setup.goals) == (&present.cast, present.goals);
        if offer::ui(ui, offer, shape, (!is_in_use).then_some(verb)) {
            // What the GM has written since the offer was made is kept.
            let Setup { title, notes, recap, party, sides, .. } = Setup::clone(present);
            let sides = if sides.len() == offer.setup.sides.len() { sides } else { offer.setup.sides.clone() };
            self.goals_replaced = Some([own_goals, offer.setup.goals]);
            out.take_setup(
                doc.encounter(),
                &offer.label,
                Setup { title, notes, recap, party, sides, ..offer.setup.clone() },
            );
        }
    }

    fn wish_ui(&mut self, ui: &mut Ui, tags: &[&str]) {
        let wish = &mut self.wish;
        ui.horizontal(|ui| {
            let picked = widgets::segments(ui, &Danger::ALL.map(Danger::word), Some(wish.danger as usize));
            wish.danger = picked.map_or(wish.danger, |place| Danger::ALL[place]);
        });
        ui.horizontal(|ui| {
            let chosen = LENGTHS.iter().position(|&(_, rounds)| rounds == wish.rounds);
            let picked = widgets::segments(ui, &LENGTHS.map(|(label, _)| label), chosen);
            wish.rounds = picked.map_or(wish.rounds, |place| LENGTHS[place].1);
        });
        ui.horizontal(|ui| {
            ui.weak("From");
            let labels: Vec<String> =
                ["any creatures".into()].into_iter().chain(tags.iter().map(|tag| format!("#{tag}"))).collect();
            let chosen = tags.iter().position(|&tag| Some(tag) == self.tag.as_deref()).map_or(0, |place| place + 1);
            if let Some(picked) = widgets::dropdown(ui, "The kind of foes", 170.0, &labels, Some(chosen)) {
                self.tag = picked.checked_sub(1).map(|place| tags[place].into());
            }
        });
    }
}
