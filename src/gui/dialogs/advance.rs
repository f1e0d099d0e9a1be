//! Dialogs for use between nights: awarding experience and points, and raising abilities.

use crate::report::phrases::points_title;
use egui::Ui;

use super::{AppData, Dialog, confirm, confirm_or_enter};
use crate::campaign::{Campaign, Cost};
use crate::gui::command::Commands;
use crate::gui::widgets::{self, Line, form_row};
use crate::ids::CharacterId;
use crate::limits;
use crate::report::history;
use crate::sheet::Rating;
use crate::words::listed;

/// The dialog for giving experience and points to some of the party.
pub struct Award {
    night: u32,
    who: Vec<CharacterId>,
    experience: i16,
    points: i16,
    reason: Line,
}

impl Award {
    pub fn new(night: u32, who: Vec<CharacterId>) -> Self {
        Self { night, who, experience: 1, points: 0, reason: Line::default() }
    }
}

impl Dialog for Award {
    fn title(&self, _: AppData<'_>) -> String {
        "An award".into()
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let Some(campaign) = data.campaign() else { return ui.close() };
        ui.horizontal_wrapped(|ui| {
            for hero in campaign.party() {
                match widgets::toggle(ui, hero.name(), self.who.contains(&hero.id)) {
                    Some(true) => self.who.push(hero.id),
                    Some(false) => self.who.retain(|&id| id != hero.id),
                    None => {}
                }
            }
        });
        let points = points_title(&campaign.rules);
        for (label, value) in [("Experience", &mut self.experience), (points.as_str(), &mut self.points)] {
            let name = format!("{} to award", label.to_lowercase());
            *value = form_row(ui, label, |ui| widgets::stepper(ui, &name, *value, -99..=99)).unwrap_or(*value);
        }
        let entered = form_row(ui, "For", |ui| {
            let (_, entered) = self.reason.ui(ui, "What it is for", "Saving the caravan…", ui.available_width());
            entered
        });
        let Self { night, experience, points, .. } = *self;
        let obstacle = if self.who.is_empty() {
            Some("tick someone")
        } else if experience == 0 && points == 0 {
            Some("award something")
        } else {
            None
        };
        if confirm_or_enter(ui, "Award it", obstacle, entered) {
            let who = self.who.clone();
            let reason = self.reason.text.trim().to_owned();
            out.change_campaign("the award", move |campaign| {
                let mut names = Vec::new();
                for id in who {
                    let hero = campaign.character_mut(id)?;
                    hero.award(night, experience, points, &reason)?;
                    names.push(hero.name().to_owned());
                }
                Ok(format!("{}: {}.", listed(names, "and"), history::award(experience, points)))
            });
        }
    }
}

/// The dialog for raising one of a character's abilities, which is paid for with experience or points.
pub struct Advance {
    night: u32,
    who: CharacterId,
    ability: Option<String>,
    /// The rating to raise the ability to, if the GM has set one. Otherwise it goes up one step.
    to: Option<Rating>,
    cost: i16,
    is_paid_in_points: bool,
}

impl Advance {
    pub fn new(night: u32, who: CharacterId) -> Self {
        Self { night, who, ability: None, to: None, cost: 0, is_paid_in_points: false }
    }
}

impl Dialog for Advance {
    fn title(&self, data: AppData<'_>) -> String {
        let character = data.campaign().and_then(|campaign| campaign.character(self.who));
        format!("Raise one of {}'s abilities", character.map_or("", |character| character.name()))
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let Some(campaign) = data.campaign() else { return ui.close() };
        let Some(character) = campaign.character(self.who) else { return ui.close() };
        let rating =
            |ability: &crate::sheet::Ability| ability.rating.on(campaign.rules.scale()).or(ability.rating.all().next());
        let rated: Vec<(&String, Rating)> =
            character.sheet().abilities.iter().filter_map(|ability| Some((&ability.name, rating(ability)?))).collect();
        let labels: Vec<String> =
            rated.iter().map(|(name, rating)| format!("{name} {}", campaign.rules.written(*rating))).collect();
        let mut place = rated.iter().position(|(name, _)| Some(*name) == self.ability.as_ref()).unwrap_or(0);
        if let Some(picked) =
            form_row(ui, "Ability", |ui| widgets::dropdown(ui, "Ability to raise", 240.0, &labels, Some(place)))
        {
            place = picked;
            self.ability = Some(rated[picked].0.clone());
            self.to = None;
        }
        let Some(&(name, from)) = rated.get(place) else {
            ui.weak("They have no rated ability yet. Add one on their sheet.");
            return;
        };
        let to = self.to.unwrap_or(from.shifted(1));
        self.to = form_row(ui, "To", |ui| widgets::rating(ui, "the new rating", from.scale(), Some(to)))
            .flatten()
            .or(self.to);
        form_row(ui, "Cost", |ui| {
            self.cost = widgets::stepper(ui, "the cost", self.cost, limits::EXPERIENCE).unwrap_or(self.cost);
            let balances =
                [Cost::Experience(character.sheet().experience), Cost::Points(character.sheet().points.into())];
            let labels = balances.map(|balance| format!("of their {balance}"));
            let picked = widgets::dropdown(ui, "Paid with", 190.0, &labels, Some(self.is_paid_in_points.into()));
            self.is_paid_in_points = picked.map_or(self.is_paid_in_points, |place| place == 1);
        });
        let night = self.night;
        let who = self.who;
        let amount = self.cost as u16;
        let cost = if self.is_paid_in_points { Cost::Points(amount) } else { Cost::Experience(amount) };
        let written = campaign.rules.written(to);
        let name = name.clone();
        // The advance is tried on a copy, to find out whether it would be refused.
        let refused = character.clone().raise(night, &name, to, cost).err();
        if confirm(ui, "Raise it", refused.as_ref().map(|cause| cause.0.as_str())) {
            out.change_campaign("the advance", move |campaign: &mut Campaign| {
                let character = campaign.character_mut(who)?;
                character
                    .raise(night, &name, to, cost)
                    .map(|()| format!("{}'s {name} is now {written}.", character.sheet().name))
            });
        }
    }
}
