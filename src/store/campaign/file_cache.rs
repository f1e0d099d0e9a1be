//! The files in a campaign's folder. Each is parsed only when it is wanted, and again only when it has changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::campaign::FileName;
use crate::encounter::Encounter;
use crate::ids::Identity;
use crate::store::disk::{self, Stamp};
use crate::store::{Cause, EncounterFile, FileError, format};

/// Some file systems record the time of a write only to within this long. A file that was written more recently may
/// change again without its time changing.
const CLOCK_STEP: Duration = Duration::from_secs(3);

/// The result of parsing a file as an encounter.
pub type Contents = Result<(Encounter, Identity), FileError>;

#[derive(Default)]
struct CachedFile {
    /// The file's size and the time it was written, if those can be trusted to change when its contents do.
    size_and_time: Option<(u64, SystemTime)>,
    /// The hash of the file's contents, or `None` if the file cannot be read.
    stamp: Option<Stamp>,
    /// What the file holds, or `None` if it has not been parsed yet.
    contents: Option<Contents>,
}

pub struct FileCache {
    folder: PathBuf,
    files: BTreeMap<FileName, CachedFile>,
}

/// The path of a file in the folder. A symbolic link is refused, since a save would follow it to wherever it led.
pub fn within(folder: &Path, name: &str) -> Result<PathBuf, FileError> {
    let path = folder.join(name);
    if path.is_symlink() { Err(Cause::Link.of(&path)) } else { Ok(path) }
}

impl FileCache {
    pub fn of(folder: &Path) -> Self {
        let mut file_cache = Self { folder: folder.into(), files: BTreeMap::new() };
        file_cache.refresh();
        file_cache
    }

    /// Lists the folder again, and hashes each file that may have changed. The parsed contents of a changed file are
    /// forgotten.
    pub fn refresh(&mut self) {
        let mut known = std::mem::take(&mut self.files);
        for path in disk::files_in(&self.folder) {
            let name = path.file_name().and_then(|name| FileName::try_from(name.to_str()?.to_owned()).ok());
            let (Some(name), Ok(metadata)) = (name, path.symlink_metadata()) else { continue };
            let is_settled = |written: &SystemTime| written.elapsed().is_ok_and(|age| age > CLOCK_STEP);
            let size_and_time = metadata.modified().ok().filter(is_settled).map(|written| (metadata.len(), written));
            let mut file = known.remove(&name).unwrap_or_default();
            if size_and_time.is_none() || size_and_time != file.size_and_time {
                let bytes = if metadata.is_symlink() { Err(Cause::Link.of(&path)) } else { disk::read(&path) };
                file = match bytes.map(|bytes| Stamp::of(&bytes)) {
                    Ok(stamp) if file.stamp == Some(stamp) => CachedFile { size_and_time, ..file },
                    Ok(stamp) => CachedFile { size_and_time, stamp: Some(stamp), contents: None },
                    Err(error) => CachedFile { size_and_time: None, stamp: None, contents: Some(Err(error)) },
                };
            }
            self.files.insert(name, file);
        }
    }

    /// Every file in order, with its stamp.
    pub fn stamps(&self) -> impl Iterator<Item = (&FileName, Option<Stamp>)> {
        self.files.iter().map(|(name, file)| (name, file.stamp))
    }

    pub fn has(&self, name: &FileName) -> bool {
        self.files.contains_key(name)
    }

    pub fn stamp(&self, name: &FileName) -> Option<Stamp> {
        self.files.get(name)?.stamp
    }

    /// What a file holds, if it has been parsed.
    pub fn contents(&self, name: &FileName) -> Option<&Contents> {
        self.files.get(name)?.contents.as_ref()
    }

    pub fn encounter(&self, name: &FileName) -> Option<&Encounter> {
        self.contents(name)?.as_ref().ok().map(|(encounter, _)| encounter)
    }

    /// Parses a file, unless that has been done.
    pub fn parse(&mut self, name: &FileName) {
        let Some(file) = self.files.get_mut(name).filter(|file| file.contents.is_none()) else { return };
        *file = match within(&self.folder, name.as_str()).and_then(|path| disk::load(&path, format::read_identified)) {
            Ok((contents, stamp)) if file.stamp == Some(stamp) => CachedFile { contents: Some(Ok(contents)), ..*file },
            Ok((contents, stamp)) => {
                CachedFile { size_and_time: None, stamp: Some(stamp), contents: Some(Ok(contents)) }
            }
            Err(error) => CachedFile { size_and_time: None, stamp: None, contents: Some(Err(error)) },
        };
    }

    /// Remembers an encounter that has just been saved, so that its file need not be parsed.
    pub fn put(&mut self, name: FileName, saved: &EncounterFile, encounter: &Encounter) {
        let contents = Some(Ok((encounter.clone(), saved.identity.clone())));
        self.files.insert(name, CachedFile { size_and_time: None, stamp: saved.stamp, contents });
    }
}
