//! `riposte play`.

use std::cell::LazyCell;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::opening::{self, Opened};
use super::{Outcome, print, warn};
use crate::dice::{self, Roller};
use crate::encounter::{Journal, Revision};
use crate::notation::Reader;
use crate::report::{board, log};
use crate::store::campaign::CampaignFolder;
use crate::store::roster::RosterFile;
use crate::store::{DataFolder, EncounterFile, disk, recovery, text};
use crate::words::excerpt;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Seed the dice that ? and roll ask for
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Roll the foes' dice and make their choices, so that only the players' are typed
    #[arg(long)]
    roll_for_foes: bool,
}

/// One run of `riposte play`.
struct Session {
    file: EncounterFile,
    /// The campaign that the encounter is a member of.
    folder: Option<CampaignFolder>,
    journal: Journal,
    /// The journal's revision when the file was last opened or saved.
    saved: Revision,
    roller: Roller,
    rolls_for_foes: bool,
    /// The roster is read only if an entry names someone who is not in the cast.
    roster: LazyCell<RosterFile>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let Opened { encounter, file, folder } = opening::open(&arguments.file)?;
    if !encounter.has_begun()
        && let Some(campaign) = folder.as_ref().map(CampaignFolder::campaign)
    {
        for other in campaign.unfinished_besides(file.identity.id) {
            warn(&format!("{} is unfinished, so the party does not have its result yet.", campaign.title_of(other)));
        }
    }
    let journal = Journal::new(encounter);
    let mut session = Session {
        file,
        folder,
        saved: journal.revision(),
        journal,
        roller: dice::roller(arguments.seed),
        rolls_for_foes: arguments.roll_for_foes,
        roster: LazyCell::new(|| RosterFile::open(DataFolder::find())),
    };
    if std::io::stdin().is_terminal() { session.play_interactively() } else { session.follow_script() }
}

impl Session {
    /// Plays the entries piped to standard input. It stops at the first refusal, and saves what came before.
    fn follow_script(&mut self) -> Outcome {
        let script =
            disk::read_limited(std::io::stdin(), crate::limits::FILE_MIB).and_then(|bytes| text::decode(&bytes));
        let script = script.map_err(|cause| cause.of(Path::new("standard input")))?;
        let played = script.lines().zip(1..).try_for_each(|(line, number)| {
            self.enter(line).map_err(|cause| refusal!("line {number}, {}: {cause}", excerpt(line.trim())))
        });
        self.save()?;
        Ok(played?)
    }

    /// At a terminal, asks for each entry, saves after it, and goes on after a refusal.
    fn play_interactively(&mut self) -> Outcome {
        print(&board::question(self.journal.state()));
        for line in std::io::stdin().lines() {
            if let Err(cause) = self.enter(&line?) {
                warn(&cause.0);
            }
            self.save()?;
            print(&board::question(self.journal.state()));
        }
        Ok(())
    }

    /// Plays one line of input, and prints the log of the steps that it added or changed. Blank lines and `#` comments
    /// are ignored.
    fn enter(&mut self, line: &str) -> crate::refusal::Result<()> {
        const BYTE_ORDER_MARK: char = '\u{feff}';
        let line = line.trim_start_matches(BYTE_ORDER_MARK).trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        self.renew_party()?;
        let scale = self.journal.state().rules.scale();
        let roster = |name: &str| self.roster.roster().sheet(name, scale);
        let id = self.file.identity.id;
        let campaign = self.folder.as_ref().map(CampaignFolder::campaign);
        let absent = campaign.map(|campaign| campaign.absent_from(id, self.journal.encounter())).unwrap_or_default();
        let mut reader =
            Reader { absent, rolls_for_foes: self.rolls_for_foes, ..Reader::new(&mut self.roller, &roster) };
        let mut order = reader.order(line, self.journal.encounter())?;
        if self.rolls_for_foes {
            order = order.with_foes_rolls(self.journal.state(), &mut self.roller)?;
        }
        let steps = self.journal.encounter().steps();
        let first_changed = self.journal.correction_for(&order)?.map_or(steps.len(), |(_, correction)| correction.at);
        // A correction drops any later steps that it makes impossible, and each of those gets a warning.
        for dropped in self.journal.apply(order)?.iter() {
            warn(dropped);
        }
        let encounter = self.journal.encounter();
        // Each line of the log is a range of steps, and `lines_before` gives the latest line first.
        let new_lines: Vec<_> =
            log::lines_before(encounter, usize::MAX).take_while(|steps| steps.end > first_changed).collect();
        for steps in new_lines.into_iter().rev() {
            print(&log::line(encounter, steps.start.max(first_changed)..steps.end).text());
        }
        self.renew_party()
    }

    /// Brings the party in the encounter up to date, if the encounter has no steps yet or has been undone to its start.
    fn renew_party(&mut self) -> crate::refusal::Result<()> {
        let encounter = self.journal.encounter();
        let Some(folder) = self.folder.as_mut().filter(|_| !encounter.has_begun()) else { return Ok(()) };
        if let Err(error) = folder.reload() {
            warn(&format!("the party may be out of date. {error}"));
        }
        self.journal.refresh(folder.campaign().setup_with_current_party(self.file.identity.id, encounter.setup()))
    }

    /// Saves the encounter if it has changed. If the file cannot be written, the work goes to a recovery copy.
    fn save(&mut self) -> Outcome {
        if self.journal.revision() == self.saved {
            return Ok(());
        }
        let encounter = self.journal.encounter();
        let home = DataFolder::find();
        if let Err(error) = self.file.save(encounter, home.as_ref()) {
            match home.and_then(|home| recovery::rescue(&home, encounter, &self.file).ok()) {
                Some(copy) => refuse!("{error}. What was played is kept in {}", copy.display()),
                None => return Err(error.into()),
            }
        }
        self.saved = self.journal.revision();
        if let Some(folder) = &mut self.folder {
            folder.note_saved(&self.file, encounter)?;
            if let Err(cause) = folder.save() {
                warn(&format!("the encounter is saved, and the campaign will catch up with it later. {cause}"));
            }
        }
        Ok(())
    }
}
