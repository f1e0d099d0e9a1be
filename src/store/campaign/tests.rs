use tempfile::{TempDir, tempdir};

use super::*;
use crate::campaign::{Care, Role, Status};
use crate::rules::Rules;
use crate::sheet::{Conflict, Rating};
use crate::store;
use crate::testing::{AWKWARD, Table, full_sheet};

fn name(text: &str) -> FileName {
    FileName::try_from(text.to_owned()).unwrap()
}

fn fight(entries: &str) -> Encounter {
    let mut table = Table::new("ride", &["Meg: Cutlass Good", "vs", "Orc: Axe Good"]);
    entries.split(';').filter(|entry| !entry.is_empty()).for_each(|entry| _ = table.play(entry));
    table.encounter().clone()
}

fn put(folder: &TempDir, file: &str, encounter: &Encounter) {
    store::save(&folder.path().join(file), encounter, Overwrite::Always, None).unwrap();
}

/// Of a finished fight that left Meg Hurt, and two that are prepared.
fn founded() -> TempDir {
    let folder = tempdir().unwrap();
    for (file, entries) in [("a.ron", "set Meg hurt;flee Orc"), ("b.ron", ""), ("c.ron", "")] {
        put(&folder, file, &fight(entries));
    }
    found(folder.path(), "Salt", Rules::default(), &[]).unwrap();
    folder
}

fn open(folder: &TempDir) -> CampaignFolder {
    CampaignFolder::open(folder.path(), None).unwrap()
}

fn megs_wounds(campaign: &Campaign) -> [u8; 3] {
    campaign.characters[0].sheet.harm[Conflict::Fight].0
}

#[test]
fn a_folder_of_encounters_becomes_a_campaign_with_its_party_as_last_left() {
    let folder = founded();
    let mut open = open(&folder);
    assert_eq!((megs_wounds(open.campaign()), open.campaign().characters.len()), ([0, 1, 0], 1));
    assert_eq!(["a.ron", "b.ron"].map(|file| open.campaign().status(&name(file))), [Status::Won, Status::Prepared]);
    let (next, _) = open.load(&name("b.ron")).unwrap();
    Table::of(open.campaign().mustered(&name("b.ron"), next).unwrap()).expect("Meg.rating=0");
    assert!(found(folder.path(), "Again", Rules::default(), &[]).unwrap_err().0.contains("exists already"));
}

#[test]
fn a_campaign_that_a_crash_left_behind_its_encounters_catches_up() {
    let folder = founded();
    put(&folder, "a.ron", &fight("set Meg very hurt;flee Orc"));
    put(&folder, "b.ron", &fight("set Meg hurt;flee Orc"));
    let open = open(&folder);
    assert_eq!([open.campaign(), &open.with_all_carried()].map(megs_wounds), [[0, 0, 1], [0, 1, 1]]);
}

#[test]
fn missing_damaged_and_newer_encounters_are_marked_and_a_moved_one_can_be_found() {
    let folder = founded();
    std::fs::rename(folder.path().join("a.ron"), folder.path().join("moved.ron")).unwrap();
    std::fs::write(folder.path().join("b.ron"), "(format: 2, titel").unwrap();
    std::fs::write(folder.path().join("c.ron"), "(format: 99)").unwrap();
    let mut open = open(&folder);
    let causes = ["a.ron", "b.ron", "c.ron"].map(|file| &open.encounter(&name(file)).unwrap().unwrap_err().cause);
    assert!(matches!(causes, [Cause::Read(_), Cause::Damaged { .. }, Cause::TooNew { .. }]), "{causes:?}");
    assert_eq!(open.unlisted().count(), 1);
    open.find(&name("a.ron"), &folder.path().join("moved.ron")).unwrap();
    assert_eq!((open.campaign().status(&name("moved.ron")), megs_wounds(open.campaign())), (Status::Won, [0, 1, 0]));
}

#[test]
fn two_windows_keep_each_others_changes() {
    let folder = founded();
    let [mut one, mut other] = [(); 2].map(|()| open(&folder));
    one.change(|campaign| Ok(campaign.tend(1, Care::Rest))).unwrap();
    other.change(|campaign| Ok(campaign.add_night(None))).unwrap();
    let files = [&mut one, &mut other].map(|window| window.write_new(&fight("")).unwrap());
    let campaign = read(folder.path()).unwrap();
    assert_eq!((megs_wounds(&campaign), campaign.nights.len()), ([0; 3], 2));
    assert_ne!(files[0], files[1]);
}

#[test]
fn a_file_cannot_point_outside_its_folder() {
    let folder = founded();
    let path = folder.path().join(FileName::CAMPAIGN);
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, text.replace("b.ron", "../b.ron")).unwrap();
    let error = read(folder.path()).unwrap_err().to_string();
    assert!(error.contains("line ") && error.contains("is not the plain name"), "{error}");
    std::fs::write(&path, text).unwrap();
    #[cfg(unix)]
    {
        let elsewhere = tempdir().unwrap();
        std::fs::rename(folder.path().join("b.ron"), elsewhere.path().join("b.ron")).unwrap();
        std::os::unix::fs::symlink(elsewhere.path().join("b.ron"), folder.path().join("b.ron")).unwrap();
        assert!(open(&folder).load(&name("b.ron")).unwrap_err().0.contains("is a link"));
    }
}

#[test]
fn all_that_a_campaign_holds_is_stored() {
    let mut campaign = read(founded().path()).unwrap();
    let id = campaign.enlist(Role::Foe, &full_sheet()).unwrap();
    let one = campaign.character_mut(id).unwrap();
    one.award(1, 3, -1, "the ford").unwrap();
    one.raise(1, "Dodge", Rating::Fudge(3), 2).unwrap();
    [Care::Rest, Care::Recovery].into_iter().for_each(|care| _ = one.tend(1, care));
    (campaign.nights[0].notes, campaign.nights[0].away) = (AWKWARD.into(), vec![id]);
    campaign.set_skipped(&name("c.ron"), true).unwrap();
    campaign.leave_out_the_missing(&name("b.ron"), Encounter::default().setup());
    assert_eq!(format::read_campaign(&format::write_campaign(&campaign)).unwrap(), campaign);
}
