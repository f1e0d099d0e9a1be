//! Character sheets: everything about a character that outlasts one encounter.

mod ability;
mod changes;
mod consequence;
mod follower;
mod gear;
mod masteries;
pub mod merge;
mod portrait;
pub mod rating;
mod renewal;
mod section;
#[cfg(test)]
mod tests;
mod wounds;

pub use ability::{Ability, Category, Converted, Nature, Relevance};
pub use changes::SheetChanges;
pub use consequence::Consequence;
pub use follower::Follower;
pub use gear::{Armour, Factors, Weapon, edge_in_words};
pub use masteries::Conversion;
pub use portrait::{Crop, Picture, Portrait};
pub use rating::{Rank, Rating, Ratings, Scale};
pub use section::{Layout, Section, SectionKind};
pub use wounds::{Conflict, LastingHarm, Severity, Wounds};

use crate::ids::CharacterId;
use crate::limits;
use crate::refusal::Result;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    pub name: String,
    /// The character's colour as red, green and blue. Without one, the side's colour is used.
    pub colour: Option<[u8; 3]>,
    pub portrait: Option<Portrait>,
    /// A description that the players may see, unlike the notes.
    pub description: String,
    pub sections: Vec<Section>,
    /// Every entry in the sheet's sections, including those with no rating, such as gifts and gear.
    pub abilities: Vec<Ability>,
    /// The index in `abilities` of the *ability in use*, which is the ability that the character rolls by default.
    pub in_use: usize,
    /// The character's followers. In challenges and races, they act as helpers.
    pub followers: Vec<Follower>,
    pub weapons: Vec<Weapon>,
    pub armour: Vec<Armour>,
    pub traits: Traits,
    pub experience: u16,
    /// The hero, story or fudge points that the character can spend to improve a roll.
    pub points: u8,
    /// The wounds that the character brings into an encounter.
    pub harm: LastingHarm,
    /// The names of the character's *banes*, which are complications suffered in a challenge or a race.
    pub banes: Vec<String>,
    /// The categories whose abilities count for less in coin contests. Each Major Defeat adds one entry.
    pub downgraded: Vec<Category>,
    /// Lasting effects of earlier contests.
    pub effects: Vec<String>,
    /// Benefits and consequences. They count only under rules that have them.
    pub consequences: Vec<Consequence>,
    pub notes: String,
    /// Whether the character is left out of the players' window.
    pub hidden: bool,
    /// Whether a hidden character is revealed when they first attack, heal or finish someone.
    pub is_revealed_by_acting: bool,
    /// The name that the players know the character by, if it is not the real one.
    pub alias: String,
    pub origin: Option<Origin>,
    pub character: Option<CharacterLink>,
}

/// The roster entry that a sheet was copied from, and the edition of that entry at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub entry: u64,
    pub edition: u32,
}

/// Links a sheet in an encounter to the campaign's character whom it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharacterLink {
    pub id: CharacterId,
    /// A hero leaves an unplayed encounter when they leave the party, whereas a foe stays in it.
    pub is_hero: bool,
}

/// What sets a fighter apart in a fight, besides their abilities and gear. `docs/rules.md` says what each trait does
/// under each rule system.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// An *edge* makes the fighter's hits do more harm.
    pub edge: Rank,
    /// The handicap is subtracted from the edge.
    pub handicap: Rank,
    /// The fighter's natural armour, which lessens the hits that they take. Worn armour is in [`Sheet::armour`].
    pub armour: Rank,
    /// The rating at which the fighter rolls to heal at the end of each round. It is empty if they do not regenerate.
    pub regenerates: Ratings,
    /// The rating with which the fighter resists hits. It is empty if they have no partial immunity.
    pub partly_immune: Ratings,
    /// In `chain`, the partial immunity is a standing augment, not a roll after each loss.
    pub immunity_augments: bool,
    /// A relentless fighter suffers less from wounds, usually by having no wound penalties.
    pub relentless: bool,
    /// An immune fighter is harmed only by a very large victory, or by a foe who has the right weapon.
    pub immune: bool,
    /// Whether the fighter has a weapon that harms immune foes.
    pub right_weapon: bool,
    /// A minion is out of the fight at any wound.
    pub minion: bool,
    /// The wound at which the fighter gives up, if there is one.
    pub yields_at: Option<Severity>,
    /// The number of boxes on the fighter's track, under rules that count harm in boxes. `None` means the rules' usual
    /// number.
    pub boxes: Option<u8>,
    /// What those boxes stand for, such as "Height" for a cliff. It may be empty.
    pub boxes_name: String,
    /// Only Fudge's own combat rules read the damage factors.
    pub factors: Factors,
}

impl Sheet {
    /// A sheet with one ordinary ability.
    pub fn plain(name: impl Into<String>, scale: Scale) -> Self {
        let rating = scale.ordinary().map(Ratings::from).unwrap_or_default();
        let ability = scale.usual_ability();
        Self { name: name.into(), abilities: vec![Ability::new(ability, rating)], ..Self::default() }
    }

    /// A plain sheet with empty sections to fill.
    pub fn laid_out(name: impl Into<String>, scale: Scale) -> Self {
        let mut sheet = Self::plain(name, scale);
        sheet.lay_out(Layout::usual(scale));
        sheet
    }

    pub fn ability(&self) -> Option<&Ability> {
        self.abilities.get(self.in_use)
    }

    /// The rating of the ability in use.
    pub fn rating(&self, scale: Scale) -> Option<Rating> {
        self.ability()?.rating.on(scale)
    }

    /// Makes sure that the ability in use is rated on `scale`, by switching to another ability if necessary. Returns
    /// false if the sheet has no ability that is rated on `scale`.
    pub fn ensure_rated_ability(&mut self, scale: Scale) -> bool {
        self.ability().is_some_and(|ability| ability.suits(scale)) || self.use_first(scale)
    }

    /// Puts in use the first ability that is rated on `scale`, and returns whether there was one. An entry in a section
    /// of things or of flaws is chosen only if there is nothing else.
    pub fn use_first(&mut self, scale: Scale) -> bool {
        let rated = self.abilities.iter().enumerate().filter(|(_, ability)| ability.suits(scale));
        let first = rated.min_by_key(|(_, ability)| self.kind_of(ability) as u8).map(|(first, _)| first);
        if let Some(index) = first {
            self.in_use = index;
        }
        first.is_some()
    }

    /// The name without its copy number, which all copies of a sheet share: "Imp" for `Imp 3`.
    pub fn base_name(&self) -> &str {
        self.name_and_number().map_or(&self.name, |(name, _)| name)
    }

    /// The number that tells this copy of a sheet from the others: 3 for `Imp 3`.
    pub fn copy_number(&self) -> Option<u32> {
        self.name_and_number().map(|(_, number)| number)
    }

    fn name_and_number(&self) -> Option<(&str, u32)> {
        let (name, number) = self.name.rsplit_once(' ')?;
        Some((name, number.parse().ok()?))
    }

    /// Hides this character in the same way as `leader`, if the leader is hidden and this character is not.
    pub fn hide_like(&mut self, leader: &Self) {
        if leader.hidden && !self.hidden {
            self.hidden = true;
            self.is_revealed_by_acting = leader.is_revealed_by_acting;
        }
    }

    /// Returns `name` followed by this sheet's copy number, if the sheet has one.
    pub fn numbered(&self, name: &str) -> String {
        self.copy_number().map_or_else(|| name.into(), |number| format!("{name} {number}"))
    }

    /// Adds experience and points, or takes them away, as far as their limits allow.
    pub fn gain(&mut self, experience: i32, points: i32) {
        self.experience = (i32::from(self.experience) + experience).clamp(0, (*limits::EXPERIENCE.end()).into()) as u16;
        self.points = (i32::from(self.points) + points).clamp(0, (*limits::TALLY.end()).into()) as u8;
    }

    /// Gives the character one rest, which mends a level of wound and lets benefits and consequences wane.
    pub fn rest(&mut self) {
        self.harm.0 = self.harm.0.map(Wounds::after_rest);
        self.wane();
    }

    /// Recovers fully, as between game nights: wounds, banes, ticks, downgrades, benefits and consequences are
    /// cleared, and lost followers get up. Lasting effects stay.
    pub fn recover(&mut self) {
        self.followers.iter_mut().for_each(|follower| follower.lost_in = None);
        self.harm = LastingHarm::default();
        self.banes.clear();
        self.consequences.clear();
        self.downgraded.clear();
        self.abilities.iter_mut().for_each(|ability| ability.ticked = 0);
    }

    /// Refuses a sheet that is past the limits, or cannot be played on `scale`.
    pub fn check(&self, scale: Scale) -> Result<()> {
        require!(!self.name.trim().is_empty(), "a sheet needs a name");
        limits::name("a name", &self.name)?;
        self.check_parts(scale).map_err(|cause| refusal!("{}: {cause}", self.name))
    }

    /// The rating at which an ability is rolled. An unrated ability under a keyword, such as a feat, is rolled at the
    /// keyword's rating.
    pub fn rating_to_roll(&self, index: usize, scale: Scale) -> Option<Rating> {
        let rating = |index: usize| self.abilities.get(index)?.rating.on(scale);
        rating(index).or_else(|| rating(self.keyword_of(index)?))
    }

    /// Every ability that can be rolled on `scale`, with the rating at which it is rolled.
    pub fn rollable(&self, scale: Scale) -> impl DoubleEndedIterator<Item = (&Ability, Rating)> {
        let with_rating = move |(index, ability)| Some((ability, self.rating_to_roll(index, scale)?));
        self.abilities.iter().enumerate().filter_map(with_rating)
    }

    /// The highest-rated ability that is marked as healing, with its rating. In a tie, the first on the sheet is
    /// chosen.
    pub fn healing_ability(&self, scale: Scale) -> Option<(&Ability, Rating)> {
        self.rollable(scale).rev().filter(|(ability, _)| ability.heals).max_by_key(|(_, rating)| rating.number())
    }

    fn check_parts(&self, scale: Scale) -> Result<()> {
        require!(!self.abilities.is_empty(), "a sheet needs an ability, with {}", scale.hint());
        require!(self.in_use < self.abilities.len(), "the ability in use is not on the sheet");
        require!(scale == Scale::Unrated || self.rating(scale).is_some(), "the ability in use needs {}", scale.hint());
        limits::at_most("abilities", self.abilities.len(), limits::LIST)?;
        let augments = self.abilities.iter().filter(|ability| ability.augments).count();
        limits::at_most("abilities that always augment", augments, limits::MARKED_AUGMENTS)?;
        limits::at_most("followers", self.followers.len(), limits::LIST)?;
        limits::at_most("banes", self.banes.len(), limits::LIST)?;
        limits::at_most("downgrades", self.downgraded.len(), limits::LIST)?;
        limits::at_most("lasting effects", self.effects.len(), limits::LIST)?;
        for ability in &self.abilities {
            limits::name("an ability's name", &ability.name)?;
            limits::within("an ability's extra boxes", ability.extra_boxes, limits::TALLY)?;
        }
        let followers = self.followers.iter().map(|follower| &follower.name);
        for name in followers.chain(&self.banes).chain(&self.effects).chain([&self.traits.boxes_name, &self.alias]) {
            limits::name("a name on a sheet", name)?;
        }
        limits::at_most("benefits and consequences", self.consequences.len(), limits::CONSEQUENCES)?;
        for Consequence { name, amount } in &self.consequences {
            limits::name("the name of a benefit or a consequence", name)?;
            limits::within("a benefit or a consequence", *amount, limits::SHIFT)?;
        }
        self.check_sections()?;
        limits::at_most("weapons", self.weapons.len(), limits::LIST)?;
        limits::at_most("pieces of armour", self.armour.len(), limits::LIST)?;
        let follower_abilities = self.followers.iter().flat_map(|follower| &follower.others);
        limits::at_most("abilities among the followers", follower_abilities.clone().count(), limits::LIST)?;
        let names = follower_abilities
            .map(|ability| &ability.name)
            .chain(self.followers.iter().map(|follower| &follower.ability));
        let weapons = self.weapons.iter().flat_map(|weapon| [&weapon.name, &weapon.ability]);
        for name in names.chain(weapons).chain(self.armour.iter().map(|piece| &piece.name)) {
            limits::name("a name on a sheet", name)?;
        }
        let traits = [("edge", self.traits.edge), ("a handicap", self.traits.handicap), ("armour", self.traits.armour)];
        let edges = self.weapons.iter().map(|weapon| ("edge", weapon.edge));
        for (what, rank) in edges.chain(self.armour.iter().map(|piece| ("armour", piece.rank))).chain(traits) {
            limits::within(what, rank.fudge, limits::SHIFT)?;
            limits::within(what, rank.d20, limits::SHIFT)?;
        }
        let Factors { odf, ddf, scale: size, shield } = self.traits.factors;
        for (what, number) in [("an ODF", odf), ("a DDF", ddf), ("a Scale", Some(size)), ("a shield", Some(shield))] {
            limits::within(what, number.unwrap_or(0), limits::SHIFT)?;
        }
        limits::within("boxes", self.traits.boxes.unwrap_or(1), 1..=*limits::TALLY.end())?;
        limits::within("points", self.points, limits::TALLY)?;
        limits::within("experience", self.experience, limits::EXPERIENCE)?;
        limits::text("a description", &self.description)?;
        limits::text("notes", &self.notes)
    }

    fn check_sections(&self) -> Result<()> {
        limits::at_most("sections", self.sections.len(), limits::SECTIONS)?;
        for (place, section) in self.sections.iter().enumerate() {
            limits::name("a section's name", &section.name)?;
            let is_first = self.sections[..place].iter().all(|other| other.name != section.name);
            require!(is_first, "two sections are called {}", section.title());
        }
        for (index, Ability { name, section, is_under, .. }) in self.abilities.iter().enumerate() {
            let has_known_section = section.is_empty() || self.sections.iter().any(|known| known.name == *section);
            require!(has_known_section, "{name} is in the section {section}, which is not on the sheet");
            let follows_in_same_section =
                index.checked_sub(1).is_some_and(|above| self.abilities[above].section == *section);
            require!(
                !is_under || follows_in_same_section,
                "{name} is under a keyword, but follows none in its section"
            );
        }
        Ok(())
    }
}
