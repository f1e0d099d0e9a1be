//! The words by which the parts of a stat block are told apart.

/// Words with spaces between. Each also stands for its plural.
#[derive(Clone, Copy)]
pub struct Lexicon(&'static str);

/// Headings over rated abilities.
pub const SECTIONS: Lexicon = Lexicon(
    "ability abilities skill attribute stat statistic characteristic keyword trait personality relationship magic \
     affinity affinities feat spell power talent combat physical mental social flaw virtue passion rune attack \
     rating level rank value score significant other special general primary secondary basic cultural occupation",
);
/// Headings over things that are described, not rated.
pub const ASIDES: Lexicon = Lexicon(
    "gift fault note description background history equipment gear possession item inventory treasure loot weapon \
     armour armor tactic appearance quote goal motivation quirk comment",
);
/// Labels of numbers that are not ratings.
pub const FACTS: Lexicon = Lexicon(
    "born died age aged height weight year date page p pp chapter version total cost scale level xp experience ap \
     hp wound scratch hurt incapacitated damage range number appearing player copyright source updated",
);
/// Headings over several stat blocks, and over a table's column of names.
pub const CASTS: Lexicon =
    Lexicon("name who creature character npc monster foe enemy enemies cast opponent hero heroes bestiary");
/// Heads of a table's column of ratings.
pub const MEASURES: Lexicon = Lexicon("rating level rank value score");
/// Before a colon, these are part of an ability's name.
pub const TIES: Lexicon =
    Lexicon("member relationship ally contact patron love hate fear loyalty enemy lore language speak know craft");
/// A name does not end in one of these, so what follows it is prose.
pub const LINKS: Lexicon =
    Lexicon("a an the is are was were be been of at in on by for to from and or than about very has had have not");
/// They may go without a capital in a name.
pub const PARTICLES: Lexicon = Lexicon("a an the of at in on and de du la le van von der ap ibn bin al");
pub const ARMOUR: Lexicon = Lexicon(
    "armour armor armoured armored shield hide skin scale mail chain chainmail plate leather helm helmet fur pelt \
     shell carapace bark hauberk cuirass padding padded buckler ddf",
);
pub const WEAPONS: Lexicon = Lexicon(
    "sword broadsword greatsword longsword shortsword blade axe spear lance pike javelin mace maul hammer club \
     cudgel staff flail dagger knife cutlass rapier sabre saber scimitar bow longbow crossbow sling whip pistol \
     rifle musket gun claw bite fang teeth tusk horn talon tail sting beak hoof hooves fist kick weapon odf \
     quarterstaff halberd glaive trident hatchet battleaxe warhammer dirk shortbow",
);
pub const FIGHTING: Lexicon = Lexicon(
    "fight fighting combat melee brawl brawling attack wrestle wrestling fencing archery swordplay swordsman \
     swordsmanship warrior crush gore trample grapple strike breath martial unarmed",
);
pub const RUNNING: Lexicon = Lexicon("run running sprint chase athletics ride fly flee speed move");

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty())
}

impl Lexicon {
    pub fn has(self, word: &str) -> bool {
        let singular = word.strip_suffix(['s', 'S']).filter(|stem| stem.len() > 2).unwrap_or(word);
        // Most words are in no lexicon, which one search shows.
        self.0.contains(&singular.to_ascii_lowercase())
            && self.0.split(' ').any(|known| known.eq_ignore_ascii_case(word) || known.eq_ignore_ascii_case(singular))
    }

    pub fn is_in(self, text: &str) -> bool {
        words(text).any(|word| self.has(word))
    }

    pub fn ends(self, text: &str) -> bool {
        words(text).last().is_some_and(|word| self.has(word))
    }

    /// Whether `text` is made of these words alone.
    pub fn covers(self, text: &str) -> bool {
        self.is_in(text) && words(text).all(|word| self.has(word) || word.eq_ignore_ascii_case("and"))
    }
}

/// Whether two names have a word in common, as `Spear` and `Spear and Shield` do.
pub fn overlap(one: &str, other: &str) -> bool {
    words(one).any(|word| !PARTICLES.has(word) && words(other).any(|theirs| theirs.eq_ignore_ascii_case(word)))
}

/// `Skills`, `Storm Magic`, `Gifts and Faults`, or the head of a table such as `Skill | Level | Cost`.
pub fn is_heading(text: &str) -> bool {
    let known = |word| [SECTIONS, ASIDES, FACTS, CASTS].iter().any(|lexicon| lexicon.has(word));
    let plain = !text.contains(|mark: char| mark.is_ascii_digit() || mark == ':');
    let count = words(text).count();
    let listed = count > 0 && words(text).all(|word| known(word) || word.eq_ignore_ascii_case("and"));
    plain && (listed || (count <= 3 && SECTIONS.ends(text)))
}
