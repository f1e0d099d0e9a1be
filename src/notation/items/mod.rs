//! Reads lists of items, such as `Sword 10W edge 3; 2 followers`, for cast lines, stat blocks and the sheet editor.
//!
//! This module only reports what is written, and whether that reading is in doubt. The caller decides what to do with a
//! doubtful item: a cast line refuses it, whereas a stat block makes a guess or puts the item in the notes.

pub mod gear;
pub mod lexicon;
mod name_and_value;
pub(super) mod traits;
pub(super) mod values;

use values::{Found, MINUS, Shape};

use super::scan;
use crate::rules::Rules;
use crate::sheet::{Ability, Category, Follower, Nature, Ratings, Relevance, Scale};
use crate::words::{excerpt, folded};

/// The most bytes that a name and its leader may take up. The limit keeps the search along a line linear.
const NAME_BYTES: usize = 1_000;
/// The *marks*, which are the words that may follow an ability to set one of its properties, as in `Wit social`.
const MARKS: [&str; 16] = [
    "physical",
    "mental",
    "social",
    "full",
    "fully",
    "marginal",
    "marginally",
    "relevant",
    "irrelevant",
    "mundane",
    "trait",
    "magic",
    "pinned",
    "heals",
    "augments",
    "flaw",
];

/// Where a text came from, which decides how strictly it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// The text was written for Riposte, so every part of it is meant as an item.
    Typed,
    /// The text was written for people, and may have prose between the items.
    Pasted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// The text of a trait, such as `edge 2`, which [`traits::apply`] can put on a sheet.
    Trait(String),
    Follower(Follower),
    Named(Named),
}

/// An item that is a name, usually with a value: an ability or a piece of gear. With no value, it may be any phrase.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Named {
    /// The whole item, as it was written.
    pub text: String,
    pub name: String,
    /// The value that was found beside the name, if any.
    pub found: Option<Found>,
    pub is_quoted: bool,
    /// Whether a *leader* joins the name to the value. A leader is a colon, or a run of dots or dashes as in `Ride ...
    /// 17`.
    pub has_leader: bool,
    /// The edge in `Sword 10W ^3` or `Sword 10W edge 3`.
    pub edge: Option<i16>,
    /// The words from [`MARKS`] that follow the value.
    marks: Vec<String>,
    /// What is in the brackets after the value.
    pub remarks: Vec<String>,
    /// Any words after the value that are not an item themselves.
    pub tail: String,
}

impl Named {
    pub fn ratings(&self) -> Ratings {
        self.found.as_ref().map(Found::ratings).unwrap_or_default()
    }

    /// Whether this is certainly a name with a value. `Arrows 12` is not, as it could just as well be prose.
    pub fn is_sure(&self) -> bool {
        self.found.as_ref().is_some_and(|found| {
            self.is_quoted || found.shape == Shape::Unmistakable || (self.has_leader && found.shape == Shape::Word)
        })
    }

    pub fn is_flaw(&self) -> bool {
        self.marks.iter().any(|mark| mark == "flaw")
    }

    /// Applies the item's marks, such as `pinned` and `social`, to an ability.
    pub fn mark(&self, ability: &mut Ability) {
        for mark in &self.marks {
            match mark.as_str() {
                "physical" => ability.category = Some(Category::Physical),
                "mental" => ability.category = Some(Category::Mental),
                "social" => ability.category = Some(Category::Social),
                "full" | "fully" | "relevant" => ability.relevance = Some(Relevance::Full),
                "marginal" | "marginally" => ability.relevance = Some(Relevance::Marginal),
                "irrelevant" => ability.relevance = Some(Relevance::Irrelevant),
                "trait" => ability.nature = Nature::Trait,
                "magic" => ability.nature = Nature::Magic(ability.name.clone()),
                "mundane" => ability.nature = Nature::Mundane,
                "heals" => ability.heals = true,
                "augments" => ability.augments = true,
                "pinned" => ability.pinned = true,
                _ => {}
            }
        }
    }
}

/// Reads the items in a line of text.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub rules: &'a Rules,
    pub manner: Manner,
}

/// Trims leaders, such as `-----` or `. . . .`, from the ends of a name.
fn trimmed(name: &str) -> &str {
    name.trim_matches(|mark: char| mark.is_whitespace() || ".:=_…—·/&".contains(mark) || MINUS.contains(&mark))
}

impl Reader<'_> {
    fn is_typed(self) -> bool {
        self.manner == Manner::Typed
    }

    /// The items between the commas and semicolons of a line.
    pub fn list(self, line: &str) -> Vec<Item> {
        let mut items = Vec::new();
        let mut shared_level = None;
        let pieces = scan::pieces(line);
        for &piece in &pieces {
            let mut new_items = self.piece(piece);
            // In pasted text, a piece may belong with the item before it.
            match (items.last_mut(), &mut new_items[..]) {
                _ if self.is_typed() => {}
                // A bracket on its own is a remark on the previous item.
                (Some(Item::Named(last)), [Item::Named(Named { found: None, .. })]) if piece.starts_with('(') => {
                    last.remarks.extend(scan::bracket(piece).map(|(inside, _)| inside.into()));
                    last.text += &format!(" {piece}");
                    continue;
                }
                // `Row, 16` and `Guard, at the ford 17` are one item each.
                (Some(Item::Named(last @ Named { found: None, .. })), [Item::Named(next), ..])
                    if values::is_value(piece.trim_matches('"'))
                        || (pieces.len() == 2
                            && next.found.is_some()
                            && last.text.len() < 20
                            && piece.starts_with(char::is_lowercase)) =>
                {
                    let link = if piece.starts_with(char::is_lowercase) { "," } else { ":" };
                    new_items = self.piece(&format!("{}{link} {}", last.text, piece.trim_matches('"')));
                    items.pop();
                }
                (_, [Item::Named(named @ Named { found: None, .. })]) => {
                    self.read_leading_level(named, &mut shared_level)
                }
                _ => shared_level = None,
            }
            items.append(&mut new_items);
        }
        items
    }

    /// Reads an item whose level comes before its name, such as `Great Swordsman`. After `Good: Dig` or `Good (+1)
    /// Dig`, the level is kept in `shared_level`, and is given to the unrated names that follow.
    fn read_leading_level(self, named: &mut Named, shared_level: &mut Option<Found>) {
        let first = values::take(&named.text, self.rules.scale(), self.manner).filter(|(found, rest)| {
            found.shape != Shape::Number
                && rest.starts_with([' ', ':'])
                && trimmed(rest).starts_with(char::is_uppercase)
        });
        let Some((mut found, rest)) = first else {
            named.found = shared_level.clone();
            named.has_leader = shared_level.is_some();
            return;
        };
        named.has_leader = rest.starts_with(':') || found.shape == Shape::Unmistakable;
        if named.has_leader {
            *shared_level = Some(found.clone());
        } else {
            *shared_level = None;
            let why = format!("{} was taken as a level and an ability, and not as one name.", excerpt(&named.text));
            found.doubt = Some((why, vec![Ratings::default()]));
        }
        named.name = trimmed(rest).into();
        named.found = Some(found);
    }

    /// Finds each name and value in a piece of a line, even if several are run together without commas.
    fn piece(self, piece: &str) -> Vec<Item> {
        let as_traits = |text: &str| {
            let text = if self.is_typed() { text.trim() } else { trimmed(text) };
            traits::split(text, self.rules, self.manner).map(|all| all.into_iter().map(Item::Trait).collect::<Vec<_>>())
        };
        if let Some(traits) = as_traits(piece) {
            return traits;
        }
        let (first, rest) = piece.split_once([' ', ':']).unwrap_or((piece, ""));
        if matches!(folded(first).as_str(), "follower" | "helper") && !folded(rest).starts_with("of ") {
            let follower = self.follower(trimmed(rest));
            return vec![follower.map_or_else(|| Item::Named(self.phrase(piece)), Item::Follower)];
        }
        let (text, marks) = self.without_marks(piece);
        let mut items = Vec::new();
        // The current item begins at `start`, and `at` moves along the text in search of that item's value.
        let mut start = 0;
        let mut at = 0;
        while let Some(next) = text[at..].chars().next().filter(|_| at - start <= NAME_BYTES) {
            let before = &text[start..at];
            let here = &text[at..];
            // A trait may come first, as in `edge 1 Sword Great`; but `Regenerates 2 AP a round` is prose.
            let may_follow_trait = next == ' '
                && before.ends_with(|last: char| last.is_ascii_digit())
                && before.len() < 20
                && (self.is_typed() || here.split(' ').take(8).any(values::is_value));
            let rest =
                if may_follow_trait && let Some(traits) = traits::split(before.trim(), self.rules, Manner::Pasted) {
                    items.extend(traits.into_iter().map(Item::Trait));
                    here
                } else if let Some((mut named, rest)) = self.named_at(before, here, items.is_empty()) {
                    named.text = text[start..text.len() - rest.len()].trim().into();
                    items.push(Item::Named(named));
                    rest
                } else {
                    at += scan::enclosure(here).unwrap_or(next.len_utf8());
                    continue;
                };
            start = text.len() - rest.len();
            at = text.len() - rest.len();
            // The rest of the piece may be traits, perhaps in a bracket.
            let unbracketed = scan::bracket(rest.trim()).filter(|(_, after)| after.is_empty());
            if let Some(mut traits) = as_traits(unbracketed.map_or(rest, |(inside, _)| inside)) {
                items.append(&mut traits);
                start = text.len();
                at = text.len();
            }
        }
        // Any text that is left over becomes the last item's tail, or else an item with no value.
        match items.last_mut() {
            _ if trimmed(&text[start..]).is_empty() && start > 0 => {}
            Some(Item::Named(named)) => {
                named.tail = trimmed(&text[start..]).into();
                named.text += &text[start..];
            }
            _ => items.push(Item::Named(self.phrase(&text[start..]))),
        }
        if let Some(Item::Named(named)) = items.iter_mut().rfind(|item| matches!(item, Item::Named(_))) {
            named.marks.extend(marks);
        }
        items
    }

    /// Makes an item that has `text` as its name, and no value.
    fn phrase(self, text: &str) -> Named {
        let name = if self.is_typed() { text.trim() } else { trimmed(text) };
        Named {
            text: text.trim().into(),
            name: scan::tidy(name),
            is_quoted: name.starts_with(['"', '“']),
            ..Named::default()
        }
    }

    /// Reads `Gus`, `Gus 14`, `Gus (Club 14, Cook 12)` or `Gus: Club 14`. The first ability is the one they fight with.
    pub fn follower(self, text: &str) -> Option<Follower> {
        // Reads a list, but only if every item in it is a rated ability.
        let rated = |list: &str| -> Option<Vec<Named>> {
            let as_rated = |item| match item {
                Item::Named(named) if !named.ratings().is_empty() && named.tail.is_empty() => Some(named),
                _ => None,
            };
            self.list(list).into_iter().map(as_rated).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
        };
        // Refusing a second mention of a follower limits how deeply followers can be nested.
        if lexicon::words(text).filter(|word| matches!(folded(word).as_str(), "follower" | "helper")).count() > 1 {
            return None;
        }
        let bracketed = || {
            text.find('(').and_then(|at| {
                Some((&text[..at], scan::bracket(&text[at..]).filter(|(_, rest)| trimmed(rest).is_empty())?.0))
            })
        };
        let listed = scan::at_colon(text).or_else(bracketed).and_then(|(name, list)| Some((name, rated(list)?)));
        if let Some((name, all)) = listed {
            let mut all = all.into_iter().map(|named| Ability::new(named.name.clone(), named.ratings()));
            let first = all.next()?;
            return Some(Follower {
                name: scan::tidy(name),
                ability: first.name,
                rating: first.rating,
                others: all.collect(),
                ..Follower::default()
            });
        }
        match &self.piece(text)[..] {
            _ if text.is_empty() => Some(Follower::default()),
            [Item::Named(named)] if named.tail.is_empty() && named.edge.is_none() => {
                Some(Follower::new(&named.name, named.ratings()))
            }
            _ => None,
        }
    }

    /// Takes words such as `pinned` and `(mental, marginal)` from the end of a piece.
    fn without_marks(self, mut piece: &str) -> (&str, Vec<String>) {
        let whole = piece;
        let mut marks = Vec::new();
        while let Some((rest, last)) = piece.rsplit_once(char::is_whitespace) {
            let mark = folded(last.trim_matches(['(', ')', ',']));
            // With no rating to end it, a name such as Fire Magic keeps its last word.
            let is_in_name = self.rules.scale() == Scale::Unrated
                && matches!(folded(last).as_str(), "magic" | "trait" | "flaw" | "heals" | "augments");
            if is_in_name || !MARKS.contains(&mark.as_str()) {
                break;
            }
            marks.push(mark);
            piece = rest.trim_end();
        }
        let is_rated = || piece.rsplit(' ').next().is_some_and(values::is_value);
        if self.is_typed() || self.rules.scale() == Scale::Unrated || is_rated() {
            (piece, marks)
        } else {
            (whole, Vec::new())
        }
    }
}
