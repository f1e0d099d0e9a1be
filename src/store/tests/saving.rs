//! A save replaces the whole file or none of it.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::{fight, longer};
use crate::store::disk::{Over, Stamp};
use crate::store::{Cause, Home, format, versions};

/// A folder with [`fight`] saved in it.
fn saved() -> (TempDir, PathBuf, Stamp) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Þórdís at the ford.ron");
    let stamp = format::save(&path, &fight(), Over::Nothing, None).unwrap();
    (folder, path, stamp)
}

fn files_in(folder: &TempDir) -> usize {
    fs::read_dir(folder.path()).unwrap().count()
}

#[test]
fn a_save_replaces_the_file_and_leaves_nothing_beside_it() {
    let (folder, path, stamp) = saved();
    assert_eq!(format::open(&path).unwrap(), (fight(), stamp));
    let later = longer(&fight(), "cash");
    let stamp = format::save(&path, &later, Over::Only(stamp), None).unwrap();
    assert_eq!(format::open(&path).unwrap(), (later, stamp));
    assert_eq!(files_in(&folder), 1);
}

#[test]
fn a_file_changed_by_another_program_is_overwritten_only_when_asked() {
    let (folder, path, stamp) = saved();
    let theirs = fs::read_to_string(&path).unwrap().replace("mud", "ice");
    fs::write(&path, &theirs).unwrap();
    assert!(matches!(format::save(&path, &fight(), Over::Only(stamp), None).unwrap_err().cause, Cause::Changed));
    assert_eq!((fs::read_to_string(&path).unwrap(), files_in(&folder)), (theirs, 1));
    assert_eq!(format::save(&path, &fight(), Over::Anything, None).unwrap(), stamp);
}

#[test]
fn a_file_that_was_deleted_is_written_again() {
    let (_folder, path, stamp) = saved();
    fs::remove_file(&path).unwrap();
    format::save(&path, &fight(), Over::Only(stamp), None).unwrap();
    assert_eq!(format::open(&path).unwrap().0, fight());
}

#[test]
fn a_file_that_failed_to_open_is_not_written_over() {
    let (_folder, path, stamp) = saved();
    fs::write(&path, "(format: 9)").unwrap();
    assert!(format::open(&path).unwrap_err().to_string().contains("ford.ron: is in format 9"));
    for over in [Over::Nothing, Over::Only(stamp)] {
        assert!(format::save(&path, &fight(), over, None).is_err());
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "(format: 9)");
}

#[test]
fn a_failed_save_says_so_and_leaves_the_old_file() {
    let (folder, path, _) = saved();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for target in
        [path.clone(), path.join("inside.ron"), folder.path().join("missing drive/a.ron"), folder.path().into()]
    {
        let error = format::save(&target, &longer(&fight(), "cash"), Over::Anything, None).unwrap_err();
        assert!(error.to_string().contains("cannot be saved, and is as it was"), "{error}");
    }
    assert_eq!((format::open(&path).unwrap().0, files_in(&folder)), (fight(), 1));
}

#[cfg(unix)]
#[test]
fn a_save_keeps_a_link_and_the_files_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, path, stamp) = saved();
    let link = folder.path().join("link.ron");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let later = longer(&fight(), "cash");
    format::save(&link, &later, Over::Only(stamp), None).unwrap();
    assert!(link.is_symlink());
    assert_eq!((format::open(&path).unwrap().0, path.metadata().unwrap().permissions().mode() & 0o777), (later, 0o640));
}

#[test]
fn old_drafts_are_swept_away_and_fresh_ones_left() {
    let (folder, path, _) = saved();
    let [old, fresh, other] =
        [".riposte-saving-old", ".riposte-saving-new", "notes.txt"].map(|name| folder.path().join(name));
    for (file, age) in [(&old, 7200), (&fresh, 0), (&other, 7200)] {
        fs::File::create(file).unwrap().set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
    }
    format::save(&path, &fight(), Over::Anything, None).unwrap();
    assert_eq!([old, fresh, other].map(|file| file.exists()), [false, true, true]);
}

#[test]
fn the_last_five_versions_are_kept_for_each_file() {
    let (folder, path, _) = saved();
    let home = Home::at(&folder.path().join("home"));
    let mut saves = vec![fight()];
    for count in 1..=7 {
        saves.push(longer(&saves[count - 1], "note again"));
        // Saving the same thing twice uses up no version.
        for _ in 0..2 {
            format::save(&path, &saves[count], Over::Anything, Some(&home)).unwrap();
        }
    }
    let kept: Vec<_> =
        versions::list(&home, &path).iter().map(|version| format::open(&version.copy).unwrap().0).collect();
    assert!(kept.iter().eq(saves[2..7].iter().rev()));
    assert_eq!(versions::list(&home, &folder.path().join("other.ron")), []);
}

#[test]
fn a_data_folder_that_cannot_be_written_does_not_stop_a_save() {
    let (_folder, path, stamp) = saved();
    let later = longer(&fight(), "cash");
    format::save(&path, &later, Over::Only(stamp), Some(&Home::at(&path))).unwrap();
    assert_eq!(format::open(&path).unwrap().0, later);
}
