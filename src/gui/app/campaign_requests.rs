//! Carrying out what is asked of the campaign.

use std::path::Path;

use super::App;
use crate::campaign::{Campaign, FileName};
use crate::encounter::Encounter;
use crate::gui::command::CampaignRequest;
use crate::gui::document::{Document, OpenFile};
use crate::gui::files::{FileJob, Scope};
use crate::gui::view::View;
use crate::gui::{dialogs, examples};
use crate::refusal::Result;
use crate::report::export::Handout;
use crate::report::history::{interludes, night_title};
use crate::store;
use crate::store::campaign::{self, CampaignFolder};
use crate::words::listed;

impl App {
    /// Shows a campaign that has just been opened.
    pub fn set_campaign(&mut self, folder: CampaignFolder) {
        let _ = self.save_listed();
        self.preferences.folder.take_if(|old| old == folder.path());
        self.replace_campaign(Some(folder));
        if self.doc.listed.is_some()
            || self.doc.file.as_ref().and_then(|file| file.path.parent()).is_some_and(campaign::is_campaign)
        {
            return self.set_document(Document::new(Encounter::default(), None), None, View::Campaign);
        }
        (self.dialog, self.notice) = (None, None);
        self.show(View::Campaign);
    }

    pub(super) fn night_in_view(&self) -> Option<u32> {
        self.data()
            .campaign()
            .filter(|_| self.view == View::Campaign)
            .map(|campaign| self.campaign_view.night(campaign))
    }

    pub(super) fn handout(&mut self, night: Option<u32>) -> Result<Handout> {
        self.save_listed()?;
        Handout::gather(self.editor()?.folder_mut()?, night)
    }

    pub(super) fn campaign_request(&mut self, request: CampaignRequest) -> Result<()> {
        if !matches!(request, CampaignRequest::Edit(..) | CampaignRequest::Open(..) | CampaignRequest::Night(_)) {
            self.save_listed()?;
        }
        let done = match request {
            CampaignRequest::Change(label, change) => self.editor()?.change(&label, change)?,
            CampaignRequest::Edit(label, edit) => {
                return self.editor()?.edit(Some(label), |campaign| edit(campaign).map(drop));
            }
            CampaignRequest::Night(night) => {
                self.campaign_view.show(night);
                return self.reload_campaign();
            }
            CampaignRequest::Open(file, view) => return self.open_listed(&file, view),
            CampaignRequest::Add { encounter, night, place, view } => {
                let file = self.add(&encounter, night, place)?;
                match view {
                    Some(view) => return self.open_listed(&file, view),
                    None => format!("{} is in night {night}.", self.editor()?.campaign().title_of(&file)),
                }
            }
            CampaignRequest::Follow { encounter, night, place, view } => {
                let played = self.data().listed().map(|(_, file)| (file.clone(), self.doc.encounter().clone()));
                let told = self.carry(played.filter(|(_, played)| played.has_begun()).as_slice())?;
                let file = self.add(&encounter, night, place)?;
                self.editor()?.edit(None, |campaign| {
                    campaign.leave_out_the_missing(&file, encounter.setup());
                    Ok(())
                })?;
                self.open_listed(&file, view)?;
                told.into_iter().for_each(|text| self.notify(text, None));
                return Ok(());
            }
            CampaignRequest::Carry(file) => {
                let (encounter, _) = self.editor()?.folder_mut()?.load(&file)?;
                let told = self.carry(&[(file.clone(), encounter)])?.unwrap_or_default();
                let next = self.editor()?.campaign().next_after(&file).cloned().filter(|_| self.view != View::Campaign);
                if next.is_none_or(|next| self.open_listed(&next, View::Prepare).is_err()) {
                    let night = self.editor()?.campaign().place_of(&file).map(|(night, _)| night.number);
                    self.campaign_view.show(night);
                    self.show(View::Campaign);
                }
                self.notify(told, Some(("Undo", CampaignRequest::Undo.into())));
                return Ok(());
            }
            CampaignRequest::Keep(file, who) => {
                let (encounter, _) = self.editor()?.folder_mut()?.load(&file)?;
                require!(encounter.state().has(who), "they are no longer in that encounter");
                let name = encounter.state().label(who);
                self.editor()?.change(&format!("keeping {name}"), |campaign| campaign.keep(&file, &encounter, who))?;
                format!("{name} is kept in the campaign, wounds and all.")
            }
            CampaignRequest::Recruit(sheets) => {
                let carried = self.editor()?.folder_mut()?.carried();
                let recruit = |campaign: &mut Campaign| {
                    sheets.iter().try_for_each(|sheet| campaign.recruit(sheet, &carried).map(drop))
                };
                self.editor()?.change("adding to the party", recruit)?;
                format!("{} joined the party.", listed(sheets.iter().map(|sheet| &sheet.name), "and"))
            }
            CampaignRequest::Recap(night) => {
                let (handout, campaign) = (self.handout(Some(night))?, self.editor()?.campaign());
                let title = campaign.night(night).map(night_title).unwrap_or_default();
                let mut recap = dialogs::Recap::new(title, Scope::Night(night), handout.played());
                (recap.interludes, recap.missing) = (interludes(campaign, night), handout.missing);
                self.open(recap);
                return Ok(());
            }
            CampaignRequest::Found(path, party) => return self.found(&path, party),
            CampaignRequest::Example => {
                let home = self
                    .library
                    .home
                    .as_ref()
                    .ok_or_else(|| refusal!("this system gives no data folder to keep it in"))?;
                self.jobs.push_back((FileJob::OpenCampaign, examples::campaign(home)?, false));
                return Ok(());
            }
            CampaignRequest::Undo => return self.undo_in_campaign(true),
            CampaignRequest::Close => {
                if self.doc.listed.is_some() {
                    self.set_document(Document::new(Encounter::default(), None), None, View::Start);
                }
                self.replace_campaign(None);
                self.show(View::Start);
                return Ok(());
            }
        };
        let offer = self.editor()?.has_just_changed().then_some(("Undo", CampaignRequest::Undo.into()));
        self.notice = None;
        if !done.is_empty() {
            self.notify(done, offer);
        }
        self.follow_the_list()
    }

    /// It is done on the campaign's page, where it can be seen, and where what is over is not carried again at once.
    pub(super) fn undo_in_campaign(&mut self, is_undo: bool) -> Result<()> {
        self.save_listed()?;
        if self.view != View::Campaign {
            self.show(View::Campaign);
        }
        self.editor()?.undo_or_redo(is_undo)?;
        self.follow_the_list()
    }

    /// After a change that may have listed or unlisted the open encounter, or changed the party in it.
    fn follow_the_list(&mut self) -> Result<()> {
        if self.data().listed().is_none_or(|(campaign, file)| campaign.slot(file).is_none())
            && self.doc.listed.is_some()
        {
            self.doc.listed = None;
        } else if self
            .doc
            .file
            .as_ref()
            .zip(self.library.campaign.as_ref())
            .is_some_and(|(file, open)| self.doc.listed.is_none() && open.folder().name_of(&file.path).is_some())
        {
            self.find_listing();
        }
        self.reload_campaign()
    }

    fn open_listed(&mut self, file: &FileName, view: View) -> Result<()> {
        if self.data().listed().is_some_and(|(_, open)| open == file) {
            self.show(view);
            return Ok(());
        }
        let folder = self.editor()?.folder_mut()?;
        let (path, (encounter, stamp)) = (folder.path_of(file)?, folder.load(file)?);
        let view = if view == View::Prepare { View::of(&encounter) } else { view };
        self.set_document(
            Document::new(encounter, Some(OpenFile { path: path.clone(), stamp: Some(stamp) })),
            None,
            view,
        );
        self.offer_unsaved_work(&path);
        Ok(())
    }

    fn add(&mut self, encounter: &Encounter, night: u32, place: usize) -> Result<FileName> {
        let file = self.editor()?.folder_mut()?.write_new(encounter)?;
        self.editor()?.change("a new encounter", |campaign| campaign.list(&file, night, place)).map(|()| file)
    }

    pub(super) fn take_into_campaign(&mut self, job: FileJob, path: &Path) -> Result<()> {
        match job {
            FileJob::Find(night, place) => {
                let slot = self.editor()?.campaign().night(night).and_then(|night| night.slots.get(place)).cloned();
                let lost = slot.ok_or_else(|| refusal!("that encounter is no longer in the night"))?.file;
                self.editor()?.folder_mut()?.find(&lost, path)
            }
            FileJob::AddToNight(night) => self.add(&store::open(path)?.0, night, usize::MAX).map(drop),
            _ => Ok(()),
        }?;
        let revision = self.doc.revision();
        self.editor().map(|editor| editor.stamp(revision))
    }

    fn found(&mut self, path: &Path, party: Option<usize>) -> Result<()> {
        let (roster, path) = (self.library.roster(), std::path::absolute(path).unwrap_or_else(|_| path.into()));
        let members =
            party.and_then(|place| roster.parties().get(place)).into_iter().flat_map(|party| roster.members(party));
        let heroes: Vec<_> = members.map(|entry| entry.sheet.clone()).collect();
        let title = path.file_name().unwrap_or_default().to_string_lossy();
        campaign::found(&path, &title, self.data().rules().clone(), &heroes)?;
        self.jobs.push_back((FileJob::OpenCampaign, path, false));
        Ok(())
    }
}
