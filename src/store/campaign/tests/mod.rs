//! Campaigns, played through their folders as the window and the command line play them.

mod files;
mod migration;
mod party;
mod random_nights;
mod rolls;

use std::path::PathBuf;

use tempfile::{TempDir, tempdir};

use super::{CampaignFolder, found};
use crate::campaign::{Campaign, Care, Character};
use crate::encounter::{Encounter, Journal, Setup};
use crate::ids::EncounterId;
use crate::notation::{Reader, cast};
use crate::refusal::Result;
use crate::report::{campaign::sheet_in_words, conflicts};
use crate::rules::Rules;
use crate::sheet::Sheet;
use crate::store::DataFolder;
use crate::testing::Table;

const PARTY: [&str; 2] = ["Meg: Cutlass Good, follower Hal, follower Gus, 2 points", "Dag: Axe Good"];

fn sheet(line: &str) -> Sheet {
    cast::read(line, &Rules::default(), &|_| Ok(None)).unwrap().sheet
}

/// A GM with a campaign open.
struct Gm {
    temp_dir: TempDir,
    folder: CampaignFolder,
}

impl Gm {
    fn new() -> Self {
        let temp_dir = tempdir().unwrap();
        found(&temp_dir.path().join("camp"), "Salt", Rules::default(), &PARTY.map(sheet)).unwrap();
        Self::at(temp_dir)
    }

    /// Opens the campaign that is in the subfolder `camp` of `temp_dir`.
    fn at(temp_dir: TempDir) -> Self {
        Self { folder: Self::open(&temp_dir), temp_dir }
    }

    fn open(temp_dir: &TempDir) -> CampaignFolder {
        CampaignFolder::open(&temp_dir.path().join("camp"), Some(DataFolder::at(&temp_dir.path().join("home"))))
            .unwrap()
    }

    fn reopen(&mut self) -> &mut Self {
        self.folder = Self::open(&self.temp_dir);
        self
    }

    fn campaign(&self) -> &Campaign {
        self.folder.campaign()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn path_of(&self, id: EncounterId) -> PathBuf {
        self.path(self.campaign().records[&id].file.as_str())
    }

    /// Reloads the campaign, makes a change to it, and saves it.
    #[track_caller]
    fn change<T>(&mut self, change: impl FnOnce(&mut Campaign) -> Result<T>) -> T {
        self.folder.reload().unwrap();
        let value = self.folder.edit(change).unwrap();
        self.folder.save().unwrap();
        value
    }

    /// Makes a change that cannot be refused.
    fn set<T>(&mut self, change: impl FnOnce(&mut Campaign) -> T) -> T {
        self.change(|campaign| Ok(change(campaign)))
    }

    fn give_care(&mut self, care: Care) -> Vec<String> {
        self.change(|campaign| Ok(campaign.give_care(1, care)))
    }

    /// Adds an encounter against an orc to the last night.
    fn prepare(&mut self, title: &str) -> EncounterId {
        self.prepare_against(title, "ride", "Orc: Axe Good")
    }

    fn prepare_against(&mut self, title: &str, rules: &str, foe: &str) -> EncounterId {
        let mut setup = Setup::clone(Table::new(rules, &["Nobody: Good/17", "vs", foe]).encounter().setup());
        setup.cast.remove(0);
        setup.title = title.into();
        let night = self.campaign().nights.last().unwrap().number;
        let id = self.folder.add(&Encounter::new(setup).unwrap(), night, usize::MAX).unwrap();
        self.folder.save().unwrap();
        id
    }

    /// Opens an encounter, plays entries with `;` between them, and saves after each.
    #[track_caller]
    fn play(&mut self, id: EncounterId, entries: &str) -> &mut Self {
        self.folder.reload().unwrap();
        let (encounter, mut file) = self.folder.load(id).unwrap();
        let mut journal = Journal::new(encounter);
        for entry in entries.split(';').map(str::trim) {
            let roller = &mut crate::dice::roller(Some(1));
            let absent = self.campaign().absent_from(id, journal.encounter());
            let order = Reader { absent, ..Reader::new(roller, &|_| Ok(None)) }.order(entry, journal.encounter());
            order.and_then(|order| journal.apply(order)).unwrap_or_else(|cause| panic!("“{entry}”: {cause}"));
            journal.refresh(self.campaign().setup_with_current_party(id, journal.encounter().setup())).unwrap();
            file.save(journal.encounter(), None).unwrap();
            self.folder.note_saved(&file, journal.encounter()).unwrap();
            self.folder.save().unwrap();
        }
        self
    }

    /// An encounter as it would be played now.
    #[track_caller]
    fn table(&mut self, id: EncounterId) -> Table {
        Table::of(self.folder.load(id).unwrap().0)
    }

    fn cast(&mut self, id: EncounterId) -> Vec<String> {
        self.table(id).state().cast.iter().map(|member| member.sheet.name.clone()).collect()
    }

    #[track_caller]
    fn character(&self, name: &str) -> &Character {
        self.campaign().characters.iter().find(|member| member.name() == name).expect(name)
    }

    /// Checks a character's sheet, both in the open campaign and in the campaign when it is opened afresh.
    #[track_caller]
    fn expect(&mut self, name: &str, wanted: &str) -> &mut Self {
        for campaign in [self.campaign(), Self::open(&self.temp_dir).campaign()] {
            let member = campaign.characters.iter().find(|member| member.name() == name).expect(name);
            assert_eq!(sheet_in_words(member, None, &campaign.rules), wanted);
        }
        self
    }

    fn warnings(&mut self) -> Vec<String> {
        self.folder.reload().unwrap();
        conflicts::warnings(&self.folder)
    }
}
