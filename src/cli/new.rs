//! `riposte new`.

use std::path::{Path, PathBuf};

use super::{Outcome, opening, warn};
use crate::campaign::{Campaign, Night};
use crate::encounter::{Encounter, Setup};
use crate::ids::Identity;
use crate::notation::{cast, goals};
use crate::rules::fighter::Side;
use crate::rules::{Preset, Rules};
use crate::sheet::{Sheet, SheetChanges};
use crate::store::campaign::CampaignFolder;
use crate::store::disk::Overwrite;
use crate::store::{self, Cause, DataFolder, EncounterFile, FileError};
use crate::words::{counted, excerpt, folded, listed};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(long, value_name = "PRESET", help = rules_help())]
    rules: Option<Preset>,
    /// Set a rule option, as in risk=Poor
    #[arg(long, value_name = "OPTION=VALUE")]
    set: Vec<String>,
    /// The encounter's title; by default, the file's name
    #[arg(long)]
    title: Option<String>,
    /// Which side is the players', counting from 1; by default the first
    #[arg(long, value_name = "SIDE", value_parser = clap::value_parser!(u8).range(1..))]
    players: Option<u8>,
    /// A side's goal, as in "1 hold 5" or "2 break at 3"
    #[arg(long, value_name = "GOAL")]
    goal: Vec<String>,
    /// Overwrite FILE if it exists
    #[arg(long)]
    force: bool,
    /// Cast lines such as "Meg: Cutlass Great", with the word vs between sides
    cast: Vec<String>,
}

fn rules_help() -> String {
    let presets = listed(Preset::ALL.map(Preset::key), "or");
    let usual = Rules::default().preset().key();
    format!("{presets}; by default {usual}, or in a campaign's folder that campaign's rules")
}

pub fn run(arguments: &Arguments) -> Outcome {
    let options = arguments
        .set
        .iter()
        .map(|set| set.split_once('=').ok_or_else(|| refusal!("--set takes OPTION=VALUE, not {}", excerpt(set))));
    let folder = opening::campaign_around(&arguments.file);
    let campaign = folder.as_ref().map(CampaignFolder::campaign);
    let rules = arguments.rules.map(Rules::new).or(campaign.map(|campaign| campaign.rules.clone())).unwrap_or_default();
    let rules = rules.with(options.collect::<Result<Vec<_>, _>>()?)?;
    let players = Side(arguments.players.map_or(0, |number| number - 1));
    let mut setup = match campaign {
        Some(campaign) => read_with_party(&arguments.cast, rules, players, campaign)?,
        None => with_players(cast::read_sides(&arguments.cast, rules)?, players)?,
    };
    for goal in &arguments.goal {
        goals::add_goal(&mut setup, goal)?;
    }
    setup.title = arguments.title.clone().unwrap_or_else(|| title_from(&arguments.file));
    let encounter = Encounter::new(setup)?;
    let home = DataFolder::find();
    let overwrite = if arguments.force { Overwrite::Always } else { Overwrite::Never };
    let file = match store::save(&arguments.file, &encounter, overwrite, home.as_ref()) {
        Err(error @ FileError { cause: Cause::Exists, .. }) => refuse!("{error}; --force replaces it"),
        saved => saved?,
    };
    match folder {
        Some(folder) => add_to_campaign(folder, &file, &encounter),
        None => Ok(()),
    }
}

/// Makes an encounter's default title from its file's name.
fn title_from(file: &Path) -> String {
    const MOST_LETTERS: usize = 100;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.chars().filter(|letter| !letter.is_control()).take(MOST_LETTERS).collect()
}

fn with_players(mut setup: Setup, players: Side) -> crate::refusal::Result<Setup> {
    let sides = counted(setup.sides.len(), "side");
    require!(players.index() < setup.sides.len(), "--players names side {}, and the cast has {sides}", players.0 + 1);
    setup.set_players(players);
    Ok(setup)
}

/// Reads cast lines for an encounter in a campaign. The cast gets the heroes that the lines name or, if the lines put
/// nobody on the players' side, the whole party.
fn read_with_party(
    lines: &[String],
    rules: Rules,
    players: Side,
    campaign: &Campaign,
) -> crate::refusal::Result<Setup> {
    let scale = rules.scale();
    let sheet_of_character = |name: &str| {
        Ok(campaign
            .characters
            .iter()
            .find(|character| folded(character.name()) == folded(name))
            .map(|character| character.copy(scale)))
    };
    let mut setup = with_players(cast::read_sides_with(lines, rules, &sheet_of_character)?, players)?;
    if setup.cast.iter().any(|entrant| entrant.side == setup.players) {
        campaign.limit_to_its_heroes(&mut setup);
    }
    let with_party = campaign.setup_with_current_party(Identity::fresh().id, &setup);
    for typed in setup.cast.iter().map(|entrant| &entrant.sheet) {
        let Some(character) = typed.character.and_then(|link| campaign.character(link.id)) else { continue };
        if with_party.cast.iter().all(|entrant| entrant.sheet.character != typed.character) {
            warn(&format!("{} is not with the party tonight, and is left out.", character.name()));
        } else if !SheetChanges::in_encounter(None, &character.copy(scale), Sheet::clone(typed)).is_empty() {
            warn(&format!(
                "{} plays with the campaign's sheet, and not with the one that was typed.",
                character.name()
            ));
        }
    }
    with_party.ready()?;
    Ok(with_party)
}

/// Adds a new encounter to tonight's list, or puts it in the place of the encounter whose file it has replaced.
fn add_to_campaign(mut folder: CampaignFolder, file: &EncounterFile, encounter: &Encounter) -> Outcome {
    let Some(name) = folder.name_of(&file.path) else { return Ok(()) };
    let id = file.identity.id;
    folder.edit(|campaign| {
        let replaced = campaign.listed().find(|(_, record)| record.file == name).map(|(old, _)| old);
        let place = replaced.and_then(|old| campaign.place_of(old)).map(|(night, place)| (night.number, place));
        let (night, place) = place.unwrap_or((campaign.tonight(), Night::LAST_PLACE));
        if let Some(old) = replaced {
            campaign.unlist(old);
        }
        campaign.list(id, &name, night, place)
    })?;
    folder.note_saved(file, encounter)?;
    Ok(folder.save()?)
}
