//! Carries out requests that concern the campaign.

use crate::gui::campaign_action::CampaignAction;
use crate::report::log::Audience;
use std::path::Path;

use super::App;
use crate::campaign::{Campaign, Care, Role};
use crate::encounter::{Encounter, SetupEdit};
use crate::gui::command::{CampaignRequest, Command, Commands};
use crate::gui::document::Document;
use crate::gui::editor::Direction;
use crate::gui::files::{FileJob, Scope};
use crate::gui::view::View;
use crate::gui::{dialogs, examples};
use crate::ids::{CharacterId, EncounterId, Identity};
use crate::refusal::Result;
use crate::report::export::{Format, Handout};
use crate::report::history::night_title;
use crate::rules::fighter::Id;
use crate::store::EncounterFile;
use crate::store::campaign::{self, CampaignFolder, SET_ASIDE};
use crate::words::listed;

impl App {
    /// Shows a campaign that has just been opened. If the open encounter belongs to any campaign, it is closed.
    pub fn set_campaign(&mut self, folder: CampaignFolder) {
        let is_in_a_campaign_folder =
            self.doc.file.as_ref().and_then(|file| campaign::folder_around(&file.path)).is_some();
        if is_in_a_campaign_folder || self.doc.listed.is_some() {
            self.set_document(Document::new(Encounter::default(), None), None, View::Start);
        }
        self.replace_campaign(Some(folder));
        self.dialog = None;
        self.show(View::Campaign);
    }

    /// The number of the night that the campaign's page shows, if that page is in view.
    pub(super) fn night_in_view(&self) -> Option<u32> {
        self.data()
            .campaign()
            .filter(|_| self.view == View::Campaign)
            .map(|campaign| self.campaign_view.night(campaign))
    }

    /// Carries out a named command on the night that the campaign's page shows.
    pub(super) fn act_in_campaign(&mut self, action: CampaignAction) -> Result<()> {
        let Some(campaign) = self.data().campaign() else { return Ok(()) };
        let night = self.campaign_view.night(campaign);
        let mut out = Commands::default();
        match action {
            CampaignAction::History => {}
            CampaignAction::AddEncounter => out.dialog(dialogs::AddEncounter::to(night)),
            CampaignAction::NewNight => {
                out.change_campaign_quietly("a new night", |campaign| {
                    campaign.add_night(None);
                    Ok(())
                });
                out.send(CampaignRequest::Night(campaign.nights.last().map(|last| last.number.saturating_add(1))));
            }
            CampaignAction::RemoveNight => {
                out.change_campaign_quietly("removing a night", move |campaign| campaign.remove_night(night))
            }
            CampaignAction::PrintNight => {
                out.send(Command::AskForPath(FileJob::Export(Format::Html, Audience::Gm, Scope::Night(night))))
            }
            CampaignAction::AddHero => out.dialog(dialogs::AddHero::default()),
            CampaignAction::Award => {
                let is_here = |id: &CharacterId| campaign.night(night).is_none_or(|night| !night.away.contains(id));
                out.dialog(dialogs::Award::new(night, campaign.party().map(|hero| hero.id).filter(is_here).collect()));
            }
            CampaignAction::Rest => {
                out.change_campaign("rest", move |campaign| Ok(give_care(campaign, night, Care::Rest)))
            }
            CampaignAction::Recover => {
                out.change_campaign("recover fully", move |campaign| Ok(give_care(campaign, night, Care::Recovery)))
            }
            CampaignAction::Settings => out.dialog(dialogs::Settings),
            CampaignAction::Close => out.send(CampaignRequest::Close),
        }
        self.campaign_view.shows_history = action == CampaignAction::History;
        if self.view != View::Campaign {
            self.show(View::Campaign);
        }
        out.0.into_iter().try_for_each(|command| self.execute(command, None))
    }

    /// Gathers what is needed to export one night or, with `None`, the whole campaign.
    pub(super) fn handout(&mut self, night: Option<u32>) -> Result<Handout> {
        self.save_listed()?;
        Handout::gather(self.editor()?.store_mut(), night)
    }

    pub(super) fn campaign_request(&mut self, request: CampaignRequest) -> Result<()> {
        match request {
            CampaignRequest::Edit(..) | CampaignRequest::Night(_) => {}
            // A failed save is ignored here: unsaved work has its recovery copy, and the GM must be able to leave a
            // campaign that cannot be saved.
            CampaignRequest::Close | CampaignRequest::Create { .. } | CampaignRequest::Example => {
                _ = self.save_listed()
            }
            // The party must have the open encounter's result before anything else happens to it.
            _ => self.save_listed()?,
        }
        let message = match request {
            CampaignRequest::Change(label, change) => self.editor()?.change(&label, change)?,
            CampaignRequest::Edit(label, edit) => {
                return self.editor()?.edit(Some(label), |campaign| edit(campaign).map(drop));
            }
            CampaignRequest::Night(night) => {
                self.campaign_view.show(night);
                return self.reload_campaign();
            }
            CampaignRequest::Open(id, view) => return self.open_listed(id, view),
            CampaignRequest::Add { encounter, night, place, view } => {
                let id =
                    self.editor()?.change_folder("a new encounter", |folder| folder.add(&encounter, night, place))?;
                match view {
                    Some(view) => return self.open_listed(id, view),
                    None => format!("{} is in night {night}.", self.editor()?.campaign().title_of(id)),
                }
            }
            CampaignRequest::AddNextScene { scene, view } => return self.add_next_scene(scene, view),
            CampaignRequest::GoOn => return self.go_on(),
            CampaignRequest::Keep(who) => self.keep_in_campaign(who)?,
            CampaignRequest::Recruit(sheets) => {
                let recruit = |campaign: &mut Campaign| {
                    sheets.iter().try_for_each(|sheet| campaign.add_character(Role::Hero, sheet).map(drop))
                };
                self.editor()?.change("adding to the party", recruit)?;
                format!("{} joined the party.", listed(sheets.iter().map(|sheet| &sheet.name), "and"))
            }
            CampaignRequest::Recap(night) => {
                let chronicle = self.handout(Some(night))?.for_players(&self.secrecy(), &[]);
                let title = self.editor()?.campaign().night(night).map(night_title).unwrap_or_default();
                self.open(dialogs::Recap::of_night(title, night, chronicle));
                return Ok(());
            }
            CampaignRequest::Create { path, title, rules, party } => {
                campaign::found(&path, &title, *rules, &party)?;
                self.queue_job(FileJob::OpenCampaign, path);
                return Ok(());
            }
            CampaignRequest::Settle(id, file) => {
                let path = self.editor()?.store().path().join(file.as_str());
                self.settle(id, &path)?;
                format!("The campaign follows that version. Any other is in its folder “{SET_ASIDE}”.")
            }
            CampaignRequest::SettleCampaign { other, takes_other } => {
                self.editor()?.store_mut().settle_campaign(&other, takes_other)?;
                if takes_other {
                    self.editor()?.forget_undo();
                }
                format!("The version that you did not choose is in the campaign's folder “{SET_ASIDE}”.")
            }
            CampaignRequest::SetAside(file) => {
                self.editor()?.store_mut().set_aside(&file)?;
                format!("{file} is in the campaign's folder “{SET_ASIDE}”.")
            }
            CampaignRequest::Example => {
                let home = self.library.home.as_ref();
                let home = home.ok_or_else(|| refusal!("this system gives no data folder to keep it in"))?;
                let folder = examples::campaign(home)?;
                self.queue_job(FileJob::OpenCampaign, folder);
                return Ok(());
            }
            CampaignRequest::Undo => return self.undo_in_campaign(Direction::Undo),
            CampaignRequest::Close => {
                if self.doc.listed.is_some() {
                    self.set_document(Document::new(Encounter::default(), None), None, View::Start);
                }
                self.replace_campaign(None);
                self.show(View::Start);
                return Ok(());
            }
        };
        let can_undo = self.editor()?.has_just_changed();
        let offer = if can_undo { Some(("Undo", CampaignRequest::Undo.into())) } else { None };
        self.notice = None;
        if !message.is_empty() {
            self.notify(message, offer);
        }
        self.refresh_campaign_membership()
    }

    /// Undoes or redoes a change to the campaign. It switches to the campaign's page so that the change can be seen,
    /// unless that would interrupt a fight.
    pub(super) fn undo_in_campaign(&mut self, direction: Direction) -> Result<()> {
        self.save_listed()?;
        if !matches!(self.view, View::Campaign | View::Fight) {
            self.show(View::Campaign);
        }
        if let Some(editor) = &mut self.library.campaign {
            editor.step(direction, &mut self.doc.journal)?;
        }
        self.refresh_campaign_membership()
    }

    /// Catches up after a change that may have made the open encounter a member of the campaign, or changed the party
    /// in it.
    fn refresh_campaign_membership(&mut self) -> Result<()> {
        let encounter = self.doc.encounter().clone();
        let editor = self.library.campaign.as_ref();
        if let Some((editor, file)) = editor.zip(self.doc.file.as_mut()) {
            let is_member = editor.store().admit(file, &encounter) == campaign::Membership::Member;
            if is_member && self.doc.listed.is_none() {
                self.doc.listed = Some(Default::default());
            }
        }
        self.reload_campaign()
    }

    /// Opens one of the campaign's encounters in `view`. If that is Prepare but play has begun, Fight is shown instead.
    fn open_listed(&mut self, id: EncounterId, view: View) -> Result<()> {
        self.reload_campaign()?;
        if self.data().listed().is_some_and(|(_, open)| open == id) {
            self.show(if view == View::Prepare { View::of(self.doc.encounter()) } else { view });
            return Ok(());
        }
        let (encounter, file) = self.editor()?.store_mut().load(id)?;
        let path = file.path.clone();
        let view = if view == View::Prepare { View::of(&encounter) } else { view };
        self.set_document(Document::new(encounter, Some(file)), None, view);
        self.offer_unsaved_work(&path);
        Ok(())
    }

    /// Opens the next encounter of the night or, if none can be opened, shows the campaign's page.
    fn go_on(&mut self) -> Result<()> {
        let id = self.doc.id();
        let campaign = self.editor()?.campaign();
        let next = campaign.next_after(id);
        let night = campaign.night_of(id);
        self.campaign_view.show(Some(night));
        let has_opened = next.is_some_and(|next| self.open_listed(next, View::Prepare).is_ok());
        if !has_opened {
            self.show(View::Campaign);
        }
        Ok(())
    }

    /// Adds the next scene to the campaign and opens it. Whatever the GM has adjusted on the heroes' sheets for the
    /// scene, such as harm that counts in it, is passed on to the party.
    fn add_next_scene(&mut self, scene: SetupEdit, view: View) -> Result<()> {
        let last = self.doc.id();
        let id = self.editor()?.change_folder("the next scene", |folder| {
            let campaign = folder.campaign();
            let mut setup = crate::encounter::Setup::clone(&scene.to);
            campaign.limit_to_its_heroes(&mut setup);
            let place = campaign.place_of(last).map_or(usize::MAX, |(_, place)| place + 1);
            let id = folder.add(&Encounter::new(setup)?, campaign.night_of(last), place)?;
            // The new scene starts from what has happened so far, whether or not the last encounter was played to its
            // end.
            folder.edit(|campaign| campaign.stop(last))?;
            folder.edit(|campaign| campaign.apply_setup_edit(id, &scene)).map(|()| id)
        })?;
        self.open_listed(id, view)
    }

    fn keep_in_campaign(&mut self, who: Id) -> Result<String> {
        let id = self.doc.id();
        let encounter = self.doc.encounter().clone();
        let name = encounter.state().label(who);
        self.editor()?.change(&format!("keeping {name}"), |campaign| {
            let kept = campaign.keep(id, &encounter, who)?;
            Ok(match campaign.character_mut(kept)?.role {
                Role::Hero => format!("{name} has joined the party."),
                Role::Foe => format!("{name} is kept in the campaign, wounds and all."),
            })
        })
    }

    /// Makes the file `chosen` the latest revision of an encounter whose files conflict or are missing.
    fn settle(&mut self, id: EncounterId, chosen: &Path) -> Result<()> {
        let editor = self.editor()?;
        editor.store_mut().settle(id, chosen)?;
        editor.save();
        Ok(())
    }

    /// Copies an encounter into a night, and tells the GM that it is there.
    pub(super) fn copy_in(&mut self, encounter: &Encounter, identity: &Identity, night: u32) -> Result<()> {
        self.save_listed()?;
        let editor = self.editor()?;
        let id = editor.change_folder("a new encounter", |folder| folder.copy_in(encounter, identity, night))?;
        let text = format!("{} is in night {}.", editor.campaign().title_of(id), editor.campaign().night_of(id));
        self.notify(text, None);
        self.reload_campaign()
    }

    /// Finishes a [`FileJob::Find`] or a [`FileJob::AddToNight`] with the file that the GM chose.
    pub(super) fn take_into_campaign(&mut self, job: FileJob, path: &Path) -> Result<()> {
        match job {
            FileJob::Find(id) => self.settle(id, path).and_then(|()| self.reload_campaign()),
            FileJob::AddToNight(night) => {
                let (encounter, file) = EncounterFile::open(path)?;
                self.copy_in(&encounter, &file.identity, night)
            }
            _ => Ok(()),
        }?;
        let revision = self.doc.revision();
        self.editor().map(|editor| editor.stamp(revision))
    }
}

/// Gives the party a rest or a recovery, and returns a message that says whom it helped.
fn give_care(campaign: &mut Campaign, night: u32, care: Care) -> String {
    let mended = listed(campaign.give_care(night, care), "and");
    match care {
        _ if mended.is_empty() => "Nobody needed it.".into(),
        Care::Rest => format!("{mended} mended a level."),
        Care::Recovery => format!("{mended} recovered."),
    }
}
