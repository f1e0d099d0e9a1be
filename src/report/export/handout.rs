//! A night, or a whole campaign: for the GM a packet to run it from, and for the players the story so far.

use crate::report::past::{EncounterOdds, Past, from_the_partys_side};
use maud::{Markup, html};
use std::sync::Arc;

use super::chronicle::{Chapter, Chronicle, Html, Packet, Passage};
use super::html::section;
use super::{Format, Style, analysis, paper};
use crate::campaign::{Campaign, Night, Status};
use crate::encounter::Encounter;
use crate::ids::EncounterId;
use crate::odds::{Analysis, Effort, Monitor};
use crate::refusal::Result;
use crate::report::account::Account;
use crate::report::campaign::sheet_in_words;
use crate::report::history::{interludes, night_title};
use crate::report::log::Audience;
use crate::report::players::{PlayersView, Secrecy};
use crate::report::secret_names::SecretNames;
use crate::rules::{HouseRules, Rules};
use crate::store::campaign::CampaignFolder;
use crate::words::counted;

/// All that an export needs of a campaign, copied so that the export can be made on another thread.
pub struct Handout {
    campaign: Campaign,
    /// The secret names of the whole campaign, and not only of these nights.
    names: SecretNames,
    nights: Vec<(Night, Vec<Scene>)>,
    /// Why each encounter that is left out did not open.
    pub missing: Vec<String>,
}

/// One encounter of a night, with its odds once [`Handout::forecast`] has worked them out.
struct Scene {
    id: EncounterId,
    encounter: Encounter,
    status: Status,
    /// The full odds, for an encounter that is still to be played.
    analysis: Option<Analysis>,
    /// The quick odds, for an encounter that has been played.
    foreseen: Option<Arc<EncounterOdds>>,
}

fn ids<'a>(scenes: impl Iterator<Item = &'a Scene>) -> Vec<EncounterId> {
    scenes.map(|scene| scene.id).collect()
}

impl Handout {
    /// Gathers one night, or all of them if `night` is `None`. Skipped encounters are left out, and those still to play
    /// have the party as it stands.
    pub fn gather(folder: &mut CampaignFolder, night: Option<u32>) -> Result<Self> {
        let mut nights = folder.campaign().nights.clone();
        nights.retain(|candidate| night.is_none_or(|number| candidate.number == number));
        require!(!nights.is_empty(), "{} has no night {}", folder.campaign().name(), night.unwrap_or_default());
        folder.load_all();
        let names = Secrecy::default().in_campaign(folder).names;
        let campaign = folder.campaign().clone();
        let mut missing = Vec::new();
        let mut scenes_of = |night: &Night| {
            let mut scenes = Vec::new();
            for (id, record) in campaign.records_of(night).filter(|(_, record)| !record.is_skipped()) {
                match folder.load(id) {
                    Ok((encounter, _)) => {
                        scenes.push(Scene { id, encounter, status: record.status, analysis: None, foreseen: None })
                    }
                    Err(cause) => missing.push(cause.0),
                }
            }
            scenes
        };
        let nights = nights.iter().map(|night| (night.clone(), scenes_of(night))).collect();
        Ok(Self { campaign, names, nights, missing })
    }

    /// Works out the odds for the GM: in full for the encounters that are still to play, which may take some seconds
    /// each, and quickly for those that have been played.
    pub fn forecast(&mut self, audience: Audience, monitor: &Monitor) {
        if audience == Audience::Players {
            return;
        }
        for scene in self.nights.iter_mut().flat_map(|(_, scenes)| scenes) {
            if scene.encounter.has_begun() {
                let encounter = from_the_partys_side(&self.campaign, &scene.encounter);
                scene.foreseen = EncounterOdds::work_out(&encounter, Effort::Quick, monitor).ok().map(Arc::new);
            } else {
                scene.analysis = analysis(&scene.encounter, audience, monitor);
            }
        }
    }

    fn past(&self) -> Past {
        let numbers = || self.nights.iter().map(|(night, _)| night.number);
        let nights = numbers().min().unwrap_or(0)..=numbers().max().unwrap_or(0);
        let scene = |id| self.scenes().find(|scene| scene.id == id);
        let mut past = Past::of(&self.campaign, &nights, |id| Some(&scene(id)?.encounter));
        for column in &mut past.columns {
            column.foreseen = scene(column.id).and_then(|scene| scene.foreseen.clone());
        }
        past
    }

    pub fn render(&self, format: Format, style: &Style) -> Result<Vec<u8>> {
        let chronicle = if style.audience == Audience::Players {
            self.for_players(&style.secrecy, &style.house_rules)
        } else {
            self.for_gm(&style.house_rules)
        };
        require!(
            !chronicle.chapters.is_empty(),
            "nothing has been played yet, so there is nothing to tell the players"
        );
        chronicle.draw(format, style.palette)
    }

    fn scenes(&self) -> impl Iterator<Item = &Scene> {
        self.nights.iter().flat_map(|(_, scenes)| scenes)
    }

    /// The players' chronicle. It has only the nights on which something was played, and only what the players may know
    /// of those.
    pub fn for_players(&self, secrecy: &Secrecy, house_rules: &[HouseRules]) -> Chronicle {
        let secrecy = Secrecy { names: self.names.clone(), ..secrecy.clone() };
        let names =
            secrecy.names_across(self.scenes().map(|scene| &scene.encounter).filter(|encounter| encounter.has_begun()));
        let passage = |scene: &Scene| Passage {
            account: PlayersView::of(&scene.encounter, &secrecy, house_rules).account().clone(),
            status: scene.status,
            paper: None,
        };
        let chapter = |(night, scenes): &(Night, Vec<Scene>)| Chapter {
            number: night.number,
            date: night.date.map(|date| date.to_string()),
            title: night_title(night),
            notes: String::new(),
            gms_text: night.recap.clone(),
            passages: scenes.iter().filter(|scene| scene.encounter.has_begun()).map(passage).collect(),
            interludes: interludes(
                &self.campaign,
                night.number,
                &ids(scenes.iter().filter(|scene| scene.encounter.has_begun())),
                Some(&names),
            ),
        };
        let mut left_out = Vec::new();
        if !self.missing.is_empty() {
            left_out.push(format!("{} that could not be read", counted(self.missing.len(), "encounter")));
        }
        Chronicle {
            title: names.cover(self.campaign.name()).unwrap_or_else(|| "The story so far".into()),
            chapters: self.nights.iter().map(chapter).filter(|chapter| !chapter.passages.is_empty()).collect(),
            left_out,
            packet: None,
        }
    }

    fn for_gm(&self, house_rules: &[HouseRules]) -> Chronicle {
        let passage = |Scene { encounter, status, analysis, .. }: &Scene| Passage {
            account: Account::for_gm(encounter, analysis.as_ref(), house_rules),
            status: *status,
            paper: (!encounter.has_begun()).then(|| Html(paper::without_rules(encounter, analysis.as_ref()))),
        };
        let chapter = |(night, scenes): &(Night, Vec<Scene>)| Chapter {
            number: night.number,
            date: night.date.map(|date| date.to_string()),
            title: night_title(night),
            notes: night.notes.clone(),
            gms_text: night.recap.clone(),
            passages: scenes.iter().map(passage).collect(),
            interludes: interludes(&self.campaign, night.number, &ids(scenes.iter()), None),
        };
        Chronicle {
            title: self.campaign.name().into(),
            chapters: self.nights.iter().map(chapter).collect(),
            left_out: self.missing.clone(),
            packet: Some(Packet { party: Html(self.party()), rules: Html(self.rules_to_play()), past: self.past() }),
        }
    }

    /// A section for each different set of rules among the encounters that are still to be played.
    fn rules_to_play(&self) -> Markup {
        let mut all: Vec<&Rules> = Vec::new();
        for scene in self.scenes().filter(|scene| !scene.encounter.has_begun()) {
            let rules = &*scene.encounter.state().rules;
            if !all.contains(&rules) {
                all.push(rules);
            }
        }
        html! {
            @for rules in all { (section("rules", &format!("Rules: {}", rules.preset().title()), paper::rules(rules))) }
        }
    }

    fn party(&self) -> Markup {
        let night = if let [(night, _)] = &self.nights[..] { Some(night) } else { None };
        html! {
            @for hero in self.campaign.party() {
                article { h3 { (hero.name()) } p { (sheet_in_words(hero, night, &self.campaign.rules)) } }
            }
        }
    }
}
