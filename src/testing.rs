//! Helpers for the tests of every module. The main one is [`Table`], which plays an encounter from typed entries.

mod conformance;
pub mod random_gm;

use crate::dice::{self, Roller};
use crate::encounter::{Encounter, Journal, State};
use crate::ids::{CharacterId, FollowerId};
use crate::notation::{Reader, cast};
use crate::refusal::Result;
use crate::report::{json, log};
use crate::rules::Rules;
use crate::rules::exchange::{Attack, Bout};
use crate::rules::fighter::Id;
use crate::sheet::{
    Ability, Armour, Category, CharacterLink, Conflict, Crop, Follower, LastingHarm, Nature, Origin, Picture, Rank,
    Ratings, Relevance, Section, SectionKind, Severity, Sheet, Traits, Weapon, Wounds,
};

/// Text with characters that are hard to store or to escape.
pub const AWKWARD: &str = "\"Quoted\" \\ // no comment\r\n\ttab \0 \u{1a} \u{feff} 巨魔 )";

/// A sheet that uses every field. The fields are listed in full, so the compiler asks for any new field to be added
/// here.
pub fn full_sheet() -> Sheet {
    let rating = Ratings::try_from("Great / 10W2 / 4d+1".to_owned()).unwrap();
    let ability = Ability {
        name: "Fire".into(),
        rating,
        section: "Magic".into(),
        is_under: true,
        pinned: true,
        heals: true,
        augments: false,
        nature: Nature::Magic("flame".into()),
        category: Some(Category::Mental),
        relevance: Some(Relevance::Marginal),
        extra_boxes: 2,
        converted: crate::sheet::Converted { to_boxes: 1, to_abilities: 2 },
        ticked: 1,
    };
    Sheet {
        name: "K'rana".into(),
        colour: Some([1, 2, 255]),
        portrait: Some(Picture::read(&picture(30, 40)).unwrap().portrait(Crop::default()).unwrap()),
        description: AWKWARD.into(),
        sections: [("Magic", SectionKind::Rated), ("Gear", SectionKind::Things), ("Flaws", SectionKind::Flaws)]
            .map(|(name, kind)| Section { name: name.into(), kind })
            .into(),
        abilities: vec![Ability { section: "Magic".into(), ..Ability::new("Dodge", rating) }, ability],
        weapons: vec![Weapon {
            name: "Brand".into(),
            edge: Rank { fudge: 1, d20: 2 },
            ability: "Fire".into(),
            is_drawn: true,
        }],
        armour: vec![Armour { name: "Cap".into(), rank: Rank { fudge: 1, d20: 1 }, is_worn: true }],
        experience: 12,
        in_use: 1,
        followers: vec![
            Follower {
                id: Some(FollowerId(8)),
                lost_in: Some(Conflict::Journey),
                ability: "Club".into(),
                others: vec![Ability::new("Cook", rating)],
                ..Follower::new("Gus", rating)
            },
            Follower::default(),
        ],
        traits: Traits {
            edge: Rank { fudge: 1, d20: 3 },
            handicap: Rank { fudge: 2, d20: 1 },
            armour: Rank { fudge: -1, d20: 4 },
            regenerates: rating,
            partly_immune: rating,
            immunity_augments: true,
            relentless: true,
            immune: true,
            right_weapon: true,
            minion: true,
            yields_at: Some(Severity::Severe),
            boxes: Some(4),
            boxes_name: "Height".into(),
            factors: crate::sheet::Factors { odf: Some(4), ddf: Some(0), scale: -1, shield: 2 },
        },
        points: 2,
        harm: LastingHarm([[1, 1, 0], [0, 0, 1], [0, 1, 0]].map(Wounds)),
        banes: vec!["cramp".into()],
        downgraded: vec![Category::Social],
        effects: vec!["a scar".into()],
        consequences: vec![crate::sheet::Consequence { name: "broken arm".into(), amount: -10 }],
        notes: AWKWARD.into(),
        hidden: true,
        is_revealed_by_acting: true,
        alias: "Hooded figure".into(),
        origin: Some(Origin { entry: u64::MAX, edition: 7 }),
        character: Some(CharacterLink { id: CharacterId(5), is_hero: true }),
    }
}

/// A PNG that shades from red at the top to blue at the foot.
pub fn picture(width: u32, height: u32) -> Vec<u8> {
    let shade = |_, y| image::Rgb([(255 - 255 * y / height) as u8, 0, (255 * y / height) as u8]);
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_fn(width, height, shade).write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

/// An encounter under test, with seeded dice. Its methods play entries as a GM would type them, and check the results.
pub struct Table {
    pub journal: Journal,
    pub roller: Roller,
}

impl Table {
    /// `rules` is a preset and its options, as in `ride risk=Poor`; `cast` has `vs` between the sides.
    pub fn new(rules: &str, cast: &[&str]) -> Self {
        let mut words = rules.split_whitespace();
        let preset = Rules::new(words.next().unwrap().parse().unwrap());
        let rules = preset.with(words.map(|option| option.split_once('=').unwrap())).unwrap();
        Self::of(Encounter::new(cast::read_sides(cast, rules).unwrap()).unwrap())
    }

    /// Sets Meg against Orc. `meg` and `orc` are the items of their cast lines, such as `Great, edge 1`.
    pub fn duel(rules: &str, meg: &str, orc: &str) -> Self {
        Self::new(rules, &[&format!("Meg: {meg}"), "vs", &format!("Orc: {orc}")])
    }

    pub fn of(encounter: Encounter) -> Self {
        Self { journal: Journal::new(encounter), roller: dice::roller(Some(1)) }
    }

    pub fn encounter(&self) -> &Encounter {
        self.journal.encounter()
    }

    pub fn state(&self) -> &State {
        self.journal.state()
    }

    /// Reads one typed entry and applies it to the journal.
    pub fn enter(&mut self, line: &str) -> Result<Vec<String>> {
        let order = Reader::new(&mut self.roller, &|_| Ok(None)).order(line, self.journal.encounter())?;
        self.journal.apply(order)
    }

    /// Plays entries with `;` between them.
    #[track_caller]
    pub fn play(&mut self, entries: &str) -> &mut Self {
        for entry in entries.split(';') {
            if let Err(cause) = self.enter(entry.trim()) {
                panic!("“{entry}” was refused: {cause}");
            }
        }
        self
    }

    /// Checks that an entry is refused for a cause that mentions `cause`, and changes nothing.
    #[track_caller]
    pub fn refuses(&mut self, entry: &str, cause: &str) -> &mut Self {
        let before = self.encounter().clone();
        let refusal = self.enter(entry).expect_err(entry);
        assert!(refusal.0.contains(cause), "“{entry}” was refused with: {refusal}");
        assert_eq!(*self.encounter(), before);
        self
    }

    /// Checks facts such as `round=2 Meg.bonus=3 Imp_2.out=true` against what `show --json` gives.
    #[track_caller]
    pub fn expect(&mut self, facts: &str) -> &mut Self {
        let shown = json::show(self.encounter());
        for fact in facts.split_whitespace() {
            let (path, wanted) = fact.split_once('=').unwrap();
            let value = match path.rsplit_once('.') {
                None => shown.get(path),
                Some((name, key)) => {
                    let name = name.replace('_', " ");
                    shown["cast"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .find(|fighter| fighter["name"] == *name)
                        .and_then(|fighter| fighter.get(key))
                }
            };
            assert_eq!(value.map(|value| value.to_string().replace('"', "")).as_deref(), Some(wanted), "{path}");
        }
        self
    }

    /// Checks the exchanges left in the round: `Meg=Orc` is mutual, and `Bran>Orc` a one-way attack.
    #[track_caller]
    pub fn pairs(&mut self, wanted: &str) -> &mut Self {
        let state = self.state();
        let show = |bout: Bout| {
            let [first, second] = bout.pair.map(|id| state.label(id).replace(' ', "_"));
            match bout.attack {
                Attack::Mutual => format!("{first}={second}"),
                Attack::ByFirst | Attack::ShotByFirst | Attack::LedByFirst => format!("{first}>{second}"),
                Attack::BySecond | Attack::ShotBySecond | Attack::LedBySecond => format!("{second}>{first}"),
            }
        };
        assert_eq!(state.bouts().into_iter().map(show).collect::<Vec<_>>().join(" "), wanted);
        self
    }

    /// Checks that the description of what the encounter is waiting for mentions `wanted`.
    #[track_caller]
    pub fn awaits(&mut self, wanted: &str) -> &mut Self {
        let awaited = self.state().awaited();
        assert!(awaited.contains(wanted), "{awaited}");
        self
    }

    /// Checks that the latest line of the log mentions `wanted`.
    #[track_caller]
    pub fn tells(&mut self, wanted: &str) -> &mut Self {
        assert!(self.last_line().contains(wanted), "{}", self.last_line());
        self
    }

    /// The id of the cast member who has this label.
    #[track_caller]
    pub fn id(&self, label: &str) -> Id {
        self.state().ids().find(|&id| self.state().label(id) == label).expect(label)
    }

    #[track_caller]
    pub fn sheet(&self, label: &str) -> &Sheet {
        self.state().sheet(self.id(label))
    }

    /// Checks the boxes ticked in each row of someone's track.
    #[track_caller]
    pub fn wounds(&mut self, label: &str, wanted: [u8; 3]) -> &mut Self {
        assert_eq!(self.state().part(self.id(label)).condition().ticked().0, wanted, "{label}'s wounds");
        self
    }

    /// The latest line of the log.
    pub fn last_line(&self) -> String {
        log::lines(self.encounter()).last().map(log::Line::text).unwrap_or_default()
    }
}
