//! Each random game is played twice, with different secrets. What the players get must be the same both times.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::RngExt;

use super::{everything_shown, for_players, text_formats, view};
use crate::campaign::{Campaign, Care, Role};
use crate::dice::{self, Roller};
use crate::encounter::{Encounter, Setup};
use crate::notation::cast;
use crate::notation::verbs::VERBS;
use crate::report::export::{Format, Handout, Style};
use crate::report::players::{PlayersSheet, PlayersView, Scene, Secrecy, Stage};
use crate::report::secret_names::SecretNames;
use crate::report::tint::Tint;
use crate::rules::{Preset, Rules, Shape};
use crate::sheet::{Rating, Sheet};
use crate::store::campaign::{CampaignFolder, found};
use crate::store::disk::Overwrite;
use crate::testing::{Table, random_gm};

/// Every secret of the first game contains the first of these words, and every secret of the second game the second.
const WORDS: [&str; 2] = ["Xyzzy", "Plugh"];

/// Only the foes have this rating.
const FOES_RATING: &str = "13W";

const HEROES: [&str; 3] = [
    "Meg: Sword Great/10W/5d physical, Dodge Good/19/3d marginal, 2 followers, follower Gus Fair/14, 3 points",
    "PrinceXyzzy: SwordXyzzy Good/17/4d physical, BraveXyzzy Fair/12/2d, known as Stableboy, 2 followers, 2 points",
    "Cyra: Bow Good/2W/4d, partly immune Fair/10W as an augment, arrives round 2",
];
const FOES: [&str; 7] = [
    "Baron VexXyzzy: MaulXyzzy Great/13W/4d physical, DodgeXyzzy Poor/13W/1d, known as Hooded figure, 2 followers, \
     regenerates Good/13W, 2 points",
    "DragonXyzzy: MaulXyzzy Great/13W/4d, known as Shadow, arrives round 900",
    "4 Imp: Spear Fair/13W/3d, minion, in 2 groups",
    "LurkerXyzzy: MaulXyzzy Fair/13W/3d, hidden, follower SpyXyzzy Fair/13W, 1 follower, regenerates Fair/13W",
    "AssassinXyzzy: MaulXyzzy Good/13W/3d, hidden until it acts, known as Stranger, 1 follower",
    "3 GuardXyzzy: MaulXyzzy Fair/13W/3d, known as Shape, as a group",
    "2 GhostXyzzy: MaulXyzzy Fair/13W/3d, hidden, as a group",
];

/// A cast line that only the second game has. Its foes never arrive.
const NEVER: &str = "2 Kraken: Maul Superb/5W2/6d, arrives round 900";

/// Rewrites text for game 0 or game 1, so that its secrets contain that game's word.
fn in_game(game: usize, text: &str) -> String {
    text.replace(WORDS[0], WORDS[game])
}

fn table(preset: Preset, game: usize, is_swapped: bool) -> Table {
    let mut rules = Rules::new(preset);
    if let Shape::Challenge(_) = rules.shape() {
        rules = rules.with([("stages", &*in_game(game, "VexXyzzy's gate:2,LurkerXyzzy's den:3,Roof:9"))]).unwrap();
    }
    let has_foes = *rules.sides().end() > 1;
    let mut lines: Vec<&str> = HEROES.into_iter().chain(has_foes.then_some("vs")).chain(FOES).collect();
    if game == 1 {
        lines.insert(lines.len() - 5, NEVER);
    }
    let mut setup = cast::read_sides(&lines.iter().map(|line| in_game(game, line)).collect::<Vec<_>>(), rules).unwrap();
    setup.title = in_game(game, "VexXyzzy the Unkillable");
    setup.notes = in_game(game, "A plot by Xyzzy");
    *setup.sides.last_mut().unwrap() = in_game(game, "The band of LurkerXyzzy");
    for entrant in &mut setup.cast {
        Arc::make_mut(&mut entrant.sheet).notes = in_game(game, "Once called Xyzzy");
    }
    if is_swapped {
        setup.swap_sides();
    }
    Table::of(Encounter::new(setup).unwrap())
}

/// Two tables at which the same entries are made.
struct Twins {
    tables: [Table; 2],
    /// The first word of each entry that was taken.
    verbs: BTreeSet<String>,
}

impl Twins {
    fn new(preset: Preset, roller: &mut Roller) -> Self {
        let is_swapped = roller.random_bool(0.3);
        Self { tables: [0, 1].map(|game| table(preset, game, is_swapped)), verbs: BTreeSet::new() }
    }

    /// Makes one random entry at both tables. An entry that one table refuses, the other must refuse too.
    fn play(&mut self, roller: &mut Roller) {
        let secrets = [
            ("cramp", "VexXyzzy's curse"),
            ("disarmed", "LurkerXyzzy's web"),
            ("a scar", "Xyzzy"),
            ("struck", "Xyzzy"),
        ];
        for entry in random_gm::tries(self.tables[0].encounter(), roller) {
            let entry = secrets.into_iter().fold(entry, |entry, (plain, secret)| entry.replace(plain, secret));
            // Calling back a whole side would bring in those who must never arrive.
            let entry = entry.replace("return Foes", "return Imps");
            let taken = [0, 1].map(|game| self.tables[game].enter(&in_game(game, &entry)).map(|_| ()));
            assert_eq!(taken[0].is_ok(), taken[1].is_ok(), "{entry}: {taken:?}");
            if taken[0].is_ok() {
                println!("{entry}");
                self.verbs.extend(entry.split(' ').next().map(String::from));
                return;
            }
        }
    }

    fn encounters(&self) -> [&Encounter; 2] {
        self.tables.each_ref().map(Table::encounter)
    }
}

#[track_caller]
fn assert_same([one, other]: [String; 2]) {
    assert_eq!(one.lines().zip(other.lines()).find(|(one, other)| one != other), None);
    assert_eq!(one.len(), other.len());
    assert_eq!(one.lines().find(|line| line.contains(WORDS[0])), None);
}

fn assert_no_foes_ratings(encounter: &Encounter) {
    let view = view(encounter);
    let state = encounter.state();
    let Scene { heading, last, figure, .. } = view.scene();
    assert!(!format!("{:?}", (view.account(), heading, last, figure)).contains(FOES_RATING));
    if let Stage::Pairings(pairings) = &view.scene().stage {
        let foes = state.ids().filter(|&id| state.part(id).side != state.players);
        let tints: Vec<_> = foes.map(|id| Tint::of(state, id)).collect();
        for card in pairings.iter().flat_map(|pairing| pairing.seats.iter().flatten().flatten()).map(|seat| &seat.card)
        {
            assert!(
                card.sum.is_empty() && (card.out || card.rating.is_empty() || !tints.contains(&card.tint)),
                "{card:?}"
            );
        }
    }
    let (heads, rows) = view.account().rows.split_first().unwrap();
    for column in (0..heads.len()).filter(|&column| heads[column].ends_with("_rating")) {
        assert!(rows.iter().all(|row| row[column].is_empty()));
    }
}

/// Plays one game, and gives the verbs that were taken in it.
fn check_game(preset: Preset, seed: u64) -> BTreeSet<String> {
    println!("{preset:?}, seed {seed}");
    let mut roller = dice::roller(Some(seed));
    let mut twins = Twins::new(preset, &mut roller);
    for turn in 0..60 {
        if turn % 15 == 0 {
            assert_same(twins.encounters().map(|encounter| format!("{:#?}", view(encounter).scene())));
        }
        twins.play(&mut roller);
    }
    let hiding_wounds = Secrecy { hides_foes_wounds: true, ..Secrecy::default() };
    assert_same(twins.encounters().map(everything_shown));
    assert_same(twins.encounters().map(|encounter| format!("{:#?}", PlayersView::of(encounter, &hiding_wounds, &[]))));
    assert_no_foes_ratings(twins.encounters()[0]);
    twins.verbs
}

/// `RIPOSTE_TRIALS` sets the number of games under each preset. More are played until every verb has been taken.
#[test]
fn nothing_that_the_players_get_depends_on_a_secret() {
    let games = std::env::var("RIPOSTE_TRIALS").map_or(1, |games| games.parse().unwrap());
    let mut taken = BTreeSet::new();
    let mut seeds = 0..;
    for (preset, seed) in Preset::ALL.repeat(games).into_iter().zip(&mut seeds) {
        taken.append(&mut check_game(preset, seed));
    }
    for verb in VERBS.iter() {
        let mut suited =
            Preset::ALL.into_iter().filter(|&preset| verb.suits(&Rules::new(preset))).cycle().take(50).zip(&mut seeds);
        while !taken.contains(verb.word()) {
            let (preset, seed) = suited.next().unwrap_or_else(|| panic!("no game took {}", verb.word()));
            taken.append(&mut check_game(preset, seed));
        }
    }
}

/// Adds to a campaign some rests, awards and advances that have secrets in them. The same seed gives the same ones.
fn between_fights(campaign: &mut Campaign, game: usize, seed: u64) -> crate::refusal::Result<()> {
    let mut roller = dice::roller(Some(seed));
    let secret = |text: &str| in_game(game, text);
    let sheet = |line: &str| cast::read(&secret(line), &Rules::default(), &|_| Ok(None)).map(|copies| copies.sheet);
    campaign.characters.clear();
    campaign.add_character(Role::Hero, &sheet("Meg: Sword Good")?)?;
    let description = secret("A groom.\nThe heir of PrinceXyzzy.\nHunted by WitchXyzzy.");
    let prince =
        campaign.add_character(Role::Hero, &Sheet { description, notes: secret("Xyzzy"), ..sheet(HEROES[1])? })?;
    campaign.add_character(Role::Foe, &sheet("WitchXyzzy: Good, known as Old woman")?)?;
    campaign.title = secret("The fall of VexXyzzy");
    campaign.night_mut(1)?.notes = secret("A twist by Xyzzy");
    campaign.night_mut(1)?.date = None;
    for level in 2..8 {
        let reason =
            secret(["for facing VexXyzzy", "WitchXyzzy's gift", "PrinceXyzzy's birthday"][roller.random_range(0..3)]);
        campaign.characters[roller.random_range(0..2)].award(1, 2, 1, &reason)?;
        campaign.character_mut(prince)?.raise(
            1,
            &secret("BraveXyzzy"),
            Rating::Fudge(level),
            crate::campaign::Cost::Experience(0),
        )?;
        campaign.give_care(1, if roller.random_bool(0.5) { Care::Rest } else { Care::Recovery });
    }
    Ok(())
}

#[test]
fn nothing_that_the_players_get_of_a_campaign_depends_on_a_secret() {
    for (presets, seed) in Preset::ALL.chunks(3).zip(100..) {
        let mut roller = dice::roller(Some(seed));
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        for (place, &preset) in presets.iter().enumerate() {
            let mut twins = Twins::new(preset, &mut roller);
            (0..30).for_each(|_| twins.play(&mut roller));
            for (game, played) in twins.encounters().into_iter().enumerate() {
                let to_come =
                    Encounter::new(Setup { title: in_game(game, "A trap by Xyzzy"), ..Setup::clone(played.setup()) });
                for (name, encounter) in [("played", played), ("to-come", &to_come.unwrap())] {
                    let path = folders[game].path().join(format!("{name}-{place}.ron"));
                    crate::store::save(&path, encounter, Overwrite::Never, None).unwrap();
                }
            }
        }
        let shown = [0, 1].map(|game| {
            found(folders[game].path(), "", Rules::default(), &[]).unwrap();
            let mut folder = CampaignFolder::open(folders[game].path(), None).unwrap();
            folder.edit(|campaign| between_fights(campaign, game, seed)).unwrap();
            let handout = Handout::gather(&mut folder, None).unwrap();
            let campaign = folder.campaign();
            let export = |format, style| String::from_utf8(handout.render(format, &style).unwrap()).unwrap();
            let packet = export(Format::Html, Style::default());
            assert!(
                ["A twist by", "A trap by", "Prince", "The party as it stands", "Rules: "]
                    .iter()
                    .all(|part| packet.contains(part))
            );
            let secrecy = Secrecy { names: SecretNames::of_campaign(campaign), ..Secrecy::default() };
            let description =
                PlayersSheet::of(campaign.characters[1].sheet(), &secrecy.names).sheet().description.clone();
            assert_eq!(description, "A groom.\nThe heir of Stableboy.");
            let values = (handout.for_players(&secrecy, &[]), Scene::of_party(campaign, &secrecy));
            format!("{values:#?}{}", text_formats().map(|format| export(format, for_players())).collect::<String>())
        });
        assert!(shown[0].contains("Stableboy raised an ability"));
        assert_same(shown);
    }
}
