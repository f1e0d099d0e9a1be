//! Keeping the open encounter and the campaign that lists it in step.
//!
//! Such an encounter is saved as it changes. While it is on the screen and has not begun, it has the party as it
//! stands, and no finished encounter is waiting to be carried.

use super::App;
use crate::campaign::{Campaign, FileName};
use crate::encounter::{EditLabel, Encounter, Journal};
use crate::gui::campaign_editor::CampaignEditor;
use crate::gui::command::CampaignRequest;
use crate::gui::document::{Document, Listed};
use crate::gui::files::{self, FileJob};
use crate::gui::view::View;
use crate::refusal::Result;
use crate::report::timeline::Timeline;
use crate::store::campaign::{self, CampaignFolder};
use crate::store::disk::Stamp;

impl App {
    /// Looks for the open encounter in the open campaign or, failing that, in the campaign whose folder it is in.
    pub(super) fn find_listing(&mut self) {
        let path = self.doc.file.as_ref().map(|file| file.path.clone());
        let name_in = |folder: &CampaignFolder| {
            folder.name_of(path.as_ref()?).filter(|file| folder.campaign().slot(file).is_some())
        };
        let mut file = self.library.campaign.as_ref().and_then(|editor| name_in(editor.folder()));
        if let Some(parent) = path
            .as_ref()
            .and_then(|path| path.parent())
            .filter(|parent| file.is_none() && campaign::is_campaign(parent))
        {
            match CampaignFolder::open(parent, self.library.home.clone()) {
                Ok(folder) if name_in(&folder).is_some() => {
                    file = name_in(&folder);
                    self.replace_campaign(Some(folder));
                }
                Ok(_) => {}
                Err(error) => self.warn(
                    format!("Its campaign did not open, so the party is as it was last saved here. {error}."),
                    None,
                ),
            }
        }
        let mirrored = self.doc.encounter().setup().clone();
        self.doc.listed = file.map(|file| Listed { file, mirrored, has_version: false, is_stalled: false });
    }

    pub(super) fn replace_campaign(&mut self, folder: Option<CampaignFolder>) {
        if let Some(Err(cause)) = self.library.campaign.as_mut().map(CampaignEditor::save_draft) {
            self.warn(format!("The campaign was not changed: {cause}."), None);
        }
        (self.library.campaign, self.campaign_view) = (folder.map(CampaignEditor::new), Default::default());
    }

    /// Passes edits of the party's sheets on to the campaign.
    pub(super) fn mirror_edits(&mut self) -> Result<()> {
        let setup = self.doc.encounter().setup().clone();
        let (Some(editor), Some(listed)) = (&mut self.library.campaign, &mut self.doc.listed) else { return Ok(()) };
        let before = std::mem::replace(&mut listed.mirrored, setup.clone());
        if before.cast == setup.cast {
            return Ok(());
        }
        editor.edit(None, |campaign| {
            campaign.take_edits(&listed.file, &before, &setup);
            Ok(())
        })
    }

    pub(super) fn start_saving_listed(&mut self) {
        let is_due = self.job.is_none() && !self.doc.is_saved();
        let (Some(listed), Some(file)) = (&self.doc.listed, &self.doc.file) else { return };
        if is_due && !listed.is_stalled {
            let home = self.library.home.clone().filter(|_| !listed.has_version);
            self.work(FileJob::Save, files::save(&self.doc, &file.path, false, home));
        }
    }

    /// Waits until the encounter, if it is listed, and the campaign are both on disk.
    pub(super) fn save_listed(&mut self) -> Result<()> {
        if self.doc.listed.is_some() && !self.doc.is_saved() {
            self.wait_for_job();
            self.start_saving_listed();
            self.wait_for_job();
            require!(self.doc.is_saved(), "the open encounter could not be saved; save it first");
        }
        self.library.campaign.as_mut().map_or(Ok(()), CampaignEditor::save_draft)
    }

    pub(super) fn note_saved(&mut self, encounter: &Encounter, stamp: Stamp) {
        let (Some(editor), Some(listed)) = (&mut self.library.campaign, &mut self.doc.listed) else { return };
        (listed.has_version, listed.is_stalled) = (true, false);
        if let Err(cause) = editor.folder_mut().and_then(|folder| folder.saved(&listed.file, encounter, stamp)) {
            self.warn(format!("The encounter is saved, and the campaign will catch up with it later. {cause}."), None);
        }
    }

    /// Sees what other windows and programs have done to the campaign, and to the encounter if it is unchanged here.
    pub(super) fn reload_campaign(&mut self) -> Result<()> {
        let Some(editor) = &mut self.library.campaign else { return Ok(()) };
        let night = self.campaign_view.night(editor.campaign());
        let folder = editor.folder_mut()?;
        folder.reload()?;
        folder.load_night(night);
        let is_idle = self.job.is_none() && self.doc.is_saved();
        if let (Some(listed), Some(file), true) = (&mut self.doc.listed, &mut self.doc.file, is_idle)
            && let Ok((encounter, stamp)) = folder.load(&listed.file)
            && file.stamp.replace(stamp) != Some(stamp)
        {
            replace_encounter(&mut self.doc, encounter);
            self.doc.saved = Some(self.doc.revision());
        }
        self.bring_party()
    }

    /// Gives an encounter that has not begun the party as it stands.
    pub(super) fn bring_party(&mut self) -> Result<()> {
        let Some(file) = self.doc.listed.as_ref().map(|listed| listed.file.clone()) else { return Ok(()) };
        // A fight that was undone to its start can still be redone, and must not be lost.
        if self.doc.encounter().has_begun() || matches!(self.doc.journal.redoable(), Some(EditLabel::Played(_))) {
            return Ok(());
        }
        if !matches!(self.view, View::Start | View::Campaign) {
            let waiting = self.editor()?.folder().uncarried();
            let told = self.carry(&waiting.into_iter().filter(|(other, _)| *other != file).collect::<Vec<_>>())?;
            told.into_iter().for_each(|text| self.notify(text, Some(("Undo", CampaignRequest::Undo.into()))));
        }
        let encounter = self.doc.encounter().clone();
        let mustered = self.editor()?.campaign().mustered(&file, encounter)?;
        if mustered.setup() != self.doc.encounter().setup() {
            replace_encounter(&mut self.doc, mustered);
        }
        let revision = self.doc.revision();
        self.editor().map(|editor| editor.stamp(revision))
    }

    /// Carries these to the party, and says what that did.
    pub(super) fn carry(&mut self, encounters: &[(FileName, Encounter)]) -> Result<Option<String>> {
        if encounters.is_empty() {
            return Ok(None);
        }
        let carry = |campaign: &mut Campaign| {
            let mut told = Vec::new();
            for (file, encounter) in encounters {
                campaign.carry(file, encounter)?;
                told.push(format!(
                    "Carried from {}. {}",
                    campaign.title_of(file),
                    campaign.carry_in_words(file, encounter)
                ));
            }
            Ok(Some(told.join(" ")))
        };
        self.editor()?.change("carrying to the party", carry)
    }

    pub(super) fn editor(&mut self) -> Result<&mut CampaignEditor> {
        self.library.campaign.as_mut().ok_or_else(|| refusal!("no campaign is open"))
    }
}

/// Its undo starts afresh, since an earlier set-up has the party as it no longer stands.
fn replace_encounter(doc: &mut Document, encounter: Encounter) {
    doc.listed.iter_mut().for_each(|listed| listed.mirrored = encounter.setup().clone());
    (doc.timeline, doc.journal) = (Timeline::of(&encounter), Journal::new(encounter));
}
