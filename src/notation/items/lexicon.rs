//! The English words by which the parts of a sheet are told apart.

/// A list of words separated by spaces. Each word also matches its plural.
#[derive(Clone, Copy)]
pub struct Lexicon(&'static str);

/// Headings over rated abilities.
pub const RATED: Lexicon = Lexicon(
    "ability abilities skill attribute stat statistic characteristic keyword trait personality relationship magic \
     affinity affinities feat spell power talent combat physical mental social virtue passion rune attack \
     significant other special general primary secondary basic cultural occupation homeland profession breakout \
     charms religion culture community",
);
/// Headings over gifts, gear and other things that need no rating.
pub const THINGS: Lexicon =
    Lexicon("gift equipment gear possession item inventory treasure loot weapon armour armor belonging advantage");
/// Headings over flaws.
pub const FLAWS: Lexicon = Lexicon("flaw fault weakness weaknesses disadvantage");
/// Headings over followers.
pub const FOLLOWERS: Lexicon = Lexicon("follower sidekick retainer companion henchman henchmen");
/// Headings over a character's description.
pub const DESCRIPTIONS: Lexicon = Lexicon("description appearance concept");
/// Headings over text that belongs in the notes.
pub const NOTES: Lexicon =
    Lexicon("note background history tactic quote goal motivation quirk comment biography story");
/// Headings over several stat blocks, and over a table's column of names.
pub const CASTS: Lexicon = Lexicon(
    "name who creature character npc monster foe enemy enemies cast opponent encounter villain hero heroes bestiary",
);
/// Headers of a table's column of ratings.
pub const MEASURES: Lexicon = Lexicon("rating level rank value score bonus total");
/// Words that label a number that is not a rating.
pub const FACTS: Lexicon = Lexicon(
    "born died age aged height weight year date page p pp chapter version cost ap hp wound scratch hurt \
     incapacitated damage range number appearing player copyright source updated created session gold \
     silver coin money",
);
/// If a name ends in one of these words, the number beside it is not a rating.
pub const TALLIES: Lexicon = Lexicon("scale odf ddf factor point level total bonus modifier ap hp");
/// Linking words, which a name never ends in.
pub const LINKS: Lexicon = Lexicon(
    "a an the is are was were be been of at in on by for to from and or than about very has had have not no one two \
     three with",
);
/// Words which suggest that the text is a sentence.
pub const PROSE: Lexicon = Lexicon("he she they it i we you is are was were has had can may will would if but than");
/// Words that need no capital letter inside a name.
pub const PARTICLES: Lexicon = Lexicon("a an the of at in on to with for and de du la le van von der ap ibn bin al");
/// Every trait has one of these words among its first three.
pub const TRAITS: Lexicon = Lexicon(
    "relentless immune minion weapon hidden edge armour armor handicap wears regeneration regenerates yields known \
     alias group arrives follower helper point experience xp box boxes bane odf ddf scale shield factor",
);
/// Words that mark an ability, or the abilities under a heading, as magical.
pub const AFFINITIES: Lexicon = Lexicon("affinity affinities magic rune grimoire");
pub const ARMOUR: Lexicon = Lexicon(
    "armour armor armoured armored shield hide skin scale mail chain chainmail plate leather helm helmet fur pelt \
     shell carapace bark hauberk cuirass padding padded buckler ddf coat cap jerkin",
);
pub const WEAPONS: Lexicon = Lexicon(
    "sword broadsword greatsword longsword shortsword blade axe spear lance pike javelin mace maul hammer club \
     cudgel staff flail dagger knife cutlass rapier sabre saber scimitar bow longbow crossbow sling whip pistol \
     rifle musket gun claw bite fang teeth tusk horn talon tail sting beak hoof hooves fist kick weapon odf \
     quarterstaff halberd glaive trident hatchet battleaxe warhammer dirk shortbow revolver harpoon cleaver",
);
/// Words in the names of abilities that are used to fight.
pub const FIGHTING: Lexicon = Lexicon(
    "fight fighting combat melee brawl brawling attack wrestle wrestling fencing archery swordplay swordsman \
     swordsmanship warrior crush gore trample grapple strike breath martial unarmed",
);
/// An ability with one of these words in its name may mention fighting, but is not used to fight.
pub const PEACEABLE: Lexicon = Lexicon(
    "shun avoid hate fear flee dislike love make making craft forge repair mend care lore know knowledge history \
     pick start stop sell evaluate appraise identify recognise recognize",
);
/// The attributes whose Scale is taken as the Scale for damage.
pub const BULK: Lexicon = Lexicon("strength might brawn mass size bulk body");
/// Words in the names of abilities that are used to heal.
pub const HEALING: Lexicon = Lexicon(
    "heal healing healer medicine medic aid herb herbalism herbalist surgery surgeon physician doctor wound \
     bandage cure",
);
/// Words in the names of abilities that are used in a race.
pub const RUNNING: Lexicon = Lexicon("run running sprint chase athletics ride fly flee speed move");

/// Splits `text` into its runs of letters and digits.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty())
}

impl Lexicon {
    /// Whether `word`, or its singular, is in the lexicon.
    pub fn has(self, word: &str) -> bool {
        let singular = word.strip_suffix(['s', 'S']).filter(|stem| stem.len() > 2).unwrap_or(word);
        // Most words are not in the lexicon, and one quick search of the whole string rules them out.
        self.0.contains(&singular.to_ascii_lowercase())
            && self.0.split(' ').any(|known| known.eq_ignore_ascii_case(word) || known.eq_ignore_ascii_case(singular))
    }

    /// Whether any word of `text` is in the lexicon.
    pub fn is_in(self, text: &str) -> bool {
        words(text).any(|word| self.has(word))
    }

    /// Whether the last word of `text` is in the lexicon.
    pub fn ends(self, text: &str) -> bool {
        words(text).last().is_some_and(|word| self.has(word))
    }

    /// Whether every word of `text`, apart from "and", is in the lexicon.
    pub fn covers(self, text: &str) -> bool {
        self.is_in(text) && words(text).all(|word| self.has(word) || word.eq_ignore_ascii_case("and"))
    }
}

/// Whether two names have a word in common, as `Spear` and `Spear and Shield` do.
pub fn overlap(one: &str, other: &str) -> bool {
    words(one).any(|word| !PARTICLES.has(word) && words(other).any(|theirs| theirs.eq_ignore_ascii_case(word)))
}
