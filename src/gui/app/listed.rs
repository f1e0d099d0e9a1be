//! Keeps a listed encounter and its campaign in step. The open encounter is *listed* if it is a member of the open
//! campaign.
//!
//! Such an encounter is saved as it changes, and the campaign takes note of every save. Until play begins, the
//! encounter's copy of the party is brought up to date after every command.

use super::App;
use crate::encounter::{Encounter, Journal, Timestamp};
use crate::gui::dialogs;
use crate::gui::document::Listed;
use crate::gui::editor::CampaignEditor;
use crate::gui::files::{self, FileJob};
use crate::refusal::Result;
use crate::report::conflicts;
use crate::report::timeline::Timeline;
use crate::store::campaign::{self, CampaignFolder, Membership};

impl App {
    /// Finds whether the open encounter is a member of the campaign whose folder it is in, and opens that campaign if
    /// so. If the encounter has heroes but is not a member, the GM is told.
    pub(super) fn find_campaign_membership(&mut self) {
        self.doc.listed = None;
        let (membership, failure) = match self.admit() {
            Ok(membership) => (membership, String::new()),
            Err(cause) => (Membership::Outside, format!(" {cause}.")),
        };
        self.doc.listed = if membership == Membership::Member { Some(Listed::default()) } else { None };
        if let Some(remark) = conflicts::remark_on_opening(membership, self.doc.encounter()) {
            self.warn(format!("{remark}{failure}"), None);
        }
    }

    /// Works out how the open encounter is related to the campaign in its file's folder. That campaign is opened,
    /// unless it has never had this encounter.
    fn admit(&mut self) -> Result<Membership> {
        let encounter = self.doc.encounter().clone();
        let Some(file) = &mut self.doc.file else { return Ok(Membership::Outside) };
        if let Some(editor) = self.library.campaign.as_mut().filter(|open| open.store().name_of(&file.path).is_some()) {
            // If the campaign cannot be read now, the version that was last read is used.
            let _ = editor.store_mut().reload();
            return Ok(editor.store().admit(file, &encounter));
        }
        let Some(path) = campaign::folder_around(&file.path) else { return Ok(Membership::Outside) };
        let folder = CampaignFolder::open(&path, self.library.home.clone())?;
        let membership = folder.admit(file, &encounter);
        if membership != Membership::Stranger {
            self.replace_campaign(Some(folder));
        }
        Ok(membership)
    }

    /// Saves the open campaign, and replaces it with `folder`, or with none.
    pub(super) fn replace_campaign(&mut self, folder: Option<CampaignFolder>) {
        if let Some(editor) = &mut self.library.campaign {
            editor.save();
        }
        self.library.campaign = folder.map(CampaignEditor::new);
        self.campaign_view = Default::default();
    }

    /// Passes the edits that were made to the party's sheets in Prepare on to the campaign. Then, if the encounter has
    /// not begun, gives it the campaign's current party.
    pub(super) fn sync_party(&mut self) -> Result<()> {
        let edits = self.doc.journal.take_setup_edits();
        let id = self.doc.id();
        let Some(editor) = self.library.campaign.as_mut().filter(|_| self.doc.listed.is_some()) else { return Ok(()) };
        if edits.iter().any(|edit| edit.from.cast != edit.to.cast) {
            editor.edit(None, |campaign| edits.iter().try_for_each(|edit| campaign.apply_setup_edit(id, edit)))?;
        }
        if !self.doc.encounter().has_begun() {
            self.doc.refresh(editor.campaign().setup_with_current_party(id, self.doc.encounter().setup()))?;
        }
        editor.stamp(self.doc.revision());
        Ok(())
    }

    /// Before an encounter begins, asks once what to do with others that are unfinished. Returns true if it has just
    /// asked.
    pub(super) fn ask_about_unfinished(&mut self) -> bool {
        let is_due = !self.doc.encounter().has_begun()
            && self.doc.not_ready().is_none()
            && self.data().listed().is_some_and(|(campaign, id)| !campaign.unfinished_besides(id).is_empty());
        let Some(listed) = self.doc.listed.as_mut().filter(|listed| is_due && !listed.has_asked) else { return false };
        listed.has_asked = true;
        self.open(dialogs::Unfinished);
        true
    }

    /// Starts saving a listed encounter that has changed, unless another job is running or the last save failed.
    pub(super) fn start_saving_listed(&mut self) {
        let is_due = self.job.is_none() && !self.doc.is_saved();
        let (Some(listed), Some(file)) = (&self.doc.listed, &self.doc.file) else { return };
        if is_due && !listed.is_stalled {
            // The data folder is passed only for the first save, so that only one earlier version is kept in it.
            let home = if listed.has_version { None } else { self.library.home.clone() };
            let overwrite = false;
            self.run_job(FileJob::Save, files::save(&self.doc, &file.path, overwrite, home));
        }
    }

    /// Saves the encounter if it is listed, and waits until it is on disk and the campaign has its result. Then saves
    /// the campaign.
    pub(super) fn save_listed(&mut self) -> Result<()> {
        if !self.doc.is_saved()
            && let Some(listed) = &mut self.doc.listed
        {
            // Whatever stopped the last save may have passed.
            listed.is_stalled = false;
            self.wait_for_job();
            self.start_saving_listed();
            self.wait_for_job();
        }
        if let Some(editor) = &mut self.library.campaign {
            editor.save();
        }
        require!(
            self.doc.listed.is_none() || self.doc.is_saved(),
            "the open encounter could not be saved; save it first"
        );
        Ok(())
    }

    /// Tells the campaign that its encounter has been saved, so that the party gets the encounter's result.
    pub(super) fn note_saved(&mut self, encounter: &Encounter) {
        let (Some(editor), Some(listed), Some(file)) =
            (&mut self.library.campaign, &mut self.doc.listed, &self.doc.file)
        else {
            return;
        };
        listed.has_version = true;
        listed.is_stalled = false;
        match editor.store_mut().note_saved(file, encounter) {
            Ok(has_changed_campaign) if has_changed_campaign => editor.save(),
            Ok(_) => {}
            Err(cause) => {
                self.warn(format!("The encounter is saved, but could not be added to tonight: {cause}."), None)
            }
        }
    }

    /// Picks up what other windows and programs have done to the campaign, and to the encounter if it is unchanged
    /// here.
    pub(super) fn reload_campaign(&mut self) -> Result<()> {
        // Wait for our own save, which could otherwise be mistaken for another program's change.
        self.wait_for_saving_listed();
        let Some(editor) = &mut self.library.campaign else { return Ok(()) };
        let night = self.campaign_view.night(editor.campaign());
        let is_failing = editor.unsaved().is_some();
        let folder = editor.store_mut();
        match folder.reload() {
            // The GM has already been told that the campaign cannot be saved.
            Err(_) if is_failing => {}
            reloaded => reloaded?,
        }
        folder.load_night(night);
        if self.doc.listed.is_some()
            && self.doc.is_saved()
            && let Ok((encounter, file)) = folder.load(self.doc.id())
            && let Some(open_file) = &mut self.doc.file
        {
            open_file.path.clone_from(&file.path);
            // A different stamp means that something else has written the file.
            if open_file.stamp != file.stamp {
                *open_file = file;
                self.doc.timeline = Timeline::of(&encounter);
                self.doc.journal = Journal::with_clock(encounter, Timestamp::now);
                self.doc.saved = Some(self.doc.revision());
            }
        }
        self.sync_party()
    }

    fn wait_for_saving_listed(&mut self) {
        if self.is_saving && self.doc.listed.is_some() {
            self.wait_for_job();
        }
    }

    /// The open campaign's editor, or a refusal if no campaign is open.
    pub(super) fn editor(&mut self) -> Result<&mut CampaignEditor> {
        self.library.campaign.as_mut().ok_or_else(|| refusal!("no campaign is open"))
    }
}
