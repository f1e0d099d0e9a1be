//! The Suggest foes tab, which offers three groups of foes from the roster to match the danger and the length that the
//! GM wants.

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

/// The lengths of fight to choose from, each as a label and a number of rounds.
const LENGTHS: [(&str, u16); 3] = [("Short", 3), ("About 5 rounds", 5), ("Long", 8)];

/// Everything that the offers depend on. The same offers stay on show when anything else changes, such as the present
/// foes.
#[derive(Clone, PartialEq)]
struct Question {
    wish: Wish,
    tag: Option<String>,
    heroes: Vec<Entrant>,
    rules: std::sync::Arc<Rules>,
    foes_play: FoesPlay,
    goals: Goals,
}

/// The goals that taking an offer replaced. The next offers start from the GM's own goals again, unless the GM has
/// changed the goals since.
#[derive(Clone, Copy)]
struct ReplacedGoals {
    before: Goals,
    set_by_offer: Goals,
}

pub struct Suggest {
    wish: Wish,
    /// If set, only the roster's creatures with this tag are suggested.
    tag: Option<String>,
    goals_replaced: Option<ReplacedGoals>,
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
        let goals = match self.goals_replaced {
            Some(replaced) if replaced.set_by_offer == present.goals => replaced.before,
            _ => present.goals,
        };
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
        let verb = if doc.encounter().has_begun() {
            "Run a copy"
        } else if present.cast.iter().any(|entrant| entrant.side != present.players) {
            "Replace the foes"
        } else {
            "Use these foes"
        };
        let is_in_use = (&offer.setup.cast, offer.setup.goals) == (&present.cast, present.goals);
        if offer::ui(ui, offer, shape, (!is_in_use).then_some(verb)) {
            // What the GM has written since the offer was made is kept.
            let Setup { title, notes, recap, party, sides, .. } = Setup::clone(present);
            let sides = if sides.len() == offer.setup.sides.len() { sides } else { offer.setup.sides.clone() };
            self.goals_replaced = Some(ReplacedGoals { before: own_goals, set_by_offer: offer.setup.goals });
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
