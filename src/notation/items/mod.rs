//! The one reader of items, such as `Sword 10W edge 3; 2 followers`, for cast lines, stat blocks and sheets.
//!
//! It says what is written, and how sure that is. A cast line refuses what is doubtful; a stat block guesses, or makes
//! a note of it.

pub mod gear;
pub mod lexicon;
pub(super) mod traits;
pub(super) mod values;

use lexicon::LINKS;
use values::{Found, MINUS, SCALES, Shape};

use super::scan;
use crate::rules::Rules;
use crate::sheet::{Ability, Category, Follower, Nature, Ratings, Relevance, Scale};
use crate::words::{excerpt, folded};

/// The most bytes that a name and its leader dots may take up. The limit keeps the search along a line linear.
const NAME_BYTES: usize = 1_000;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// The text was written for Riposte, so every part of it is meant as an item.
    Typed,
    /// The text was written for people, and may have prose between the items.
    Pasted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// Text for [`traits::apply`].
    Trait(String),
    Follower(Follower),
    Named(Named),
}

/// A name with a value, which is an ability or a rank. With no value, it may be any phrase.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Named {
    /// The whole item, as it was written.
    pub text: String,
    pub name: String,
    pub found: Option<Found>,
    pub is_quoted: bool,
    /// Whether a colon or leader dots stand before the value.
    pub is_led: bool,
    /// The edge in `Sword 10W ^3` or `Sword 10W edge 3`.
    pub edge: Option<i16>,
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
            self.is_quoted || found.shape == Shape::Unmistakable || (self.is_led && found.shape == Shape::Word)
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
        let mut shared = None;
        let pieces = scan::pieces(line);
        for &piece in &pieces {
            let mut more = self.piece(piece);
            match (items.last_mut(), &mut more[..]) {
                _ if self.is_typed() => {}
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
                    more = self.piece(&format!("{}{link} {}", last.text, piece.trim_matches('"')));
                    items.pop();
                }
                (_, [Item::Named(named @ Named { found: None, .. })]) => self.put_level_first(named, &mut shared),
                _ => shared = None,
            }
            items.append(&mut more);
        }
        items
    }

    /// Reads `Great Swordsman`. After `Good: Dig` or `Good (+1) Dig`, the level is `shared` by the names that follow.
    fn put_level_first(self, named: &mut Named, shared: &mut Option<Found>) {
        let first = values::take(&named.text, self.rules.scale(), self.manner).filter(|(found, rest)| {
            found.shape != Shape::Number
                && rest.starts_with([' ', ':'])
                && trimmed(rest).starts_with(char::is_uppercase)
        });
        let Some((mut found, rest)) = first else {
            named.found = shared.clone();
            named.is_led = shared.is_some();
            return;
        };
        named.is_led = rest.starts_with(':') || found.shape == Shape::Unmistakable;
        *shared = named.is_led.then(|| found.clone());
        if !named.is_led {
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
        let mut start = 0;
        let mut at = 0;
        while let Some(next) = text[at..].chars().next().filter(|_| at - start <= NAME_BYTES) {
            let before = &text[start..at];
            let here = &text[at..];
            // A trait may come first, as in `edge 1 Sword Great`; but `Regenerates 2 AP a round` is prose.
            let leading = (next == ' '
                && before.ends_with(|last: char| last.is_ascii_digit())
                && before.len() < 20
                && (self.is_typed() || here.split(' ').take(8).any(values::is_value)))
            .then(|| traits::split(before.trim(), self.rules, Manner::Pasted));
            let rest = if let Some(traits) = leading.flatten() {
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
            let unbracketed = scan::bracket(rest.trim()).filter(|(_, after)| after.is_empty());
            if let Some(mut traits) = as_traits(unbracketed.map_or(rest, |(inside, _)| inside)) {
                items.append(&mut traits);
                start = text.len();
                at = text.len();
            }
        }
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
        let rated = |list: &str| -> Option<Vec<Named>> {
            let one = |item| match item {
                Item::Named(named) if !named.ratings().is_empty() && named.tail.is_empty() => Some(named),
                _ => None,
            };
            self.list(list).into_iter().map(one).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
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

    /// Reads the value at the start of `here`. A typed value may be on another scale than the rules use, if nothing
    /// follows it or it is unmistakable.
    fn value(self, here: &str) -> Option<(Found, &str)> {
        let ends = |rest: &str| match rest.chars().next() {
            None | Some(' ' | '\t' | '(' | '[' | '^') => true,
            Some('.') => !rest[1..].starts_with(char::is_alphanumeric),
            Some(next) => next.is_uppercase() && !self.is_typed(),
        };
        let on = |scale| values::take(here, scale, self.manner).filter(|(_, rest)| ends(rest));
        let is_clear = |(found, rest): &(Found, &str)| {
            rest.is_empty() || (found.shape == Shape::Unmistakable && self.rules.scale() != Scale::Unrated)
        };
        on(self.rules.scale()).or_else(|| SCALES.into_iter().filter(|_| self.is_typed()).filter_map(on).find(is_clear))
    }

    /// If a value starts `here`, returns the item that has `before` as its name, and the text after the item.
    fn named_at<'t>(self, before: &str, here: &'t str, is_first: bool) -> Option<(Named, &'t str)> {
        let scale = self.rules.scale();
        let last = before.chars().next_back().unwrap_or(' ');
        let in_number = before.trim_end_matches(['.', ':', '-']).ends_with(|mark: char| mark.is_ascii_digit());
        let can_start = match last {
            _ if last.is_whitespace() => true,
            // The point in `Colt .45` is part of the name, not a leader dot.
            '.' if before.rsplit(' ').next() == Some(".") && !before.ends_with(". .") => false,
            ':' | '=' | '.' | '…' | '—' | '-' | '"' | '”' => !in_number,
            _ if self.is_typed() => false,
            // A dash that leads to a rating, as in `Ride-17`, is not a minus sign.
            _ => {
                !in_number && (here.starts_with(['+', '^', '(']) || (scale == Scale::Fudge && here.starts_with(MINUS)))
            }
        };
        if !can_start || (here.starts_with(MINUS) && before.ends_with(MINUS)) {
            return None;
        }
        let is_led = before.trim_end().ends_with([':', '=', '.', '…', '—']) || before.trim_end().ends_with(MINUS);
        let mut remarks = Vec::new();
        let (mut found, mut rest) = match scan::bracket(here) {
            // The bracket is not the item's value in `Sword (2): Good` or in `Good (+1) Sword`.
            Some((_, rest)) if self.value(trimmed(rest)).is_some() || values::whole(before, scale).is_some() => {
                return None;
            }
            Some((inside, rest)) => (values::whole(inside, scale)?, rest),
            None => self.custom_level_word(before, here, &mut remarks).or_else(|| self.value(here))?,
        };
        let is_closed = here[..here.len() - rest.len()].ends_with([')', ']']);
        let name = trimmed(before);
        // A name such as `.45 Pistol` keeps its leading point.
        let name = before
            .trim_start()
            .get(..name.len() + 1)
            .filter(|whole| whole.strip_prefix('.') == Some(name))
            .unwrap_or(name);
        let mut named = Named { is_led, remarks, ..self.phrase(name) };
        if !self.is_typed() {
            named.name = named.name.strip_prefix("and ").unwrap_or(&named.name).into();
        }
        rest = self.take_trimmings(&mut named, rest);
        let ahead = trimmed(rest);
        let ahead = scan::bracket(ahead).map_or(ahead, |(inside, _)| inside);
        let runs_on = !ahead.is_empty() && traits::split(ahead, self.rules, self.manner).is_none();
        let is_loose = found.shape != Shape::Unmistakable && !is_led && !named.is_quoted && !is_closed;
        let is_english = match found.shape {
            _ if named.name.is_empty() => runs_on || !is_first,
            _ if is_loose && LINKS.ends(&named.name) && (runs_on || !self.is_typed()) => true,
            _ if runs_on && found.is_count() => true,
            // A number followed by a lower-case word, as in `12 marks`, is a quantity.
            Shape::Number => {
                runs_on
                    && ahead.starts_with(char::is_lowercase)
                    && before.contains(char::is_uppercase)
                    && !self.is_typed()
            }
            // In `Two-Handed Great Sword: Good`, Great is part of the name.
            Shape::Word => runs_on && ((is_loose && ahead.contains(':')) || last == '-'),
            Shape::Unmistakable => false,
        };
        if is_english {
            return None;
        }
        if is_loose && runs_on && found.shape == Shape::Word {
            let why = format!("{} runs on into other words, so its level may be part of a name.", excerpt(&named.name));
            found.doubt = found.doubt.or(Some((why, vec![Ratings::default()])));
        }
        Some((Named { found: Some(found), ..named }, rest))
    }

    /// In `Tail: Impressive (+4)` the word is the writer's own, and the bracket gives the level.
    fn custom_level_word<'t>(self, before: &str, here: &'t str, remarks: &mut Vec<String>) -> Option<(Found, &'t str)> {
        let is_due = self.rules.scale() == Scale::Fudge && !self.is_typed() && before.ends_with(": ");
        let (word, bracket) = here.split_at(here.bytes().take(30).position(|byte| byte == b'(').filter(|_| is_due)?);
        let (inside, rest) = scan::bracket(bracket).filter(|(inside, _)| inside.contains(['+', '-']))?;
        let is_word = word.chars().all(|mark| mark.is_alphabetic() || mark == ' ') && !values::is_value(word);
        let found = values::whole(inside, Scale::Fudge).filter(|found| is_word && found.doubt.is_none())?;
        remarks.push(word.trim().into());
        Some((Found { shape: Shape::Unmistakable, ..found }, rest))
    }

    /// Takes the edge, the marks and the brackets that follow a value.
    fn take_trimmings<'t>(self, named: &mut Named, mut rest: &'t str) -> &'t str {
        loop {
            let ahead = rest.trim_start();
            let (word, after) = ahead.split_once(char::is_whitespace).unwrap_or((ahead, ""));
            let edge = |text: &'t str| match text.split_at_checked(4) {
                Some((edge, number)) if edge.eq_ignore_ascii_case("edge") => {
                    values::rank(number.trim_start_matches([':', ' ']))
                }
                _ => values::rank(text.strip_prefix('^')?.trim_start()),
            };
            let ends = |(_, left): &(i16, &str)| !left.starts_with(char::is_alphanumeric);
            rest = match scan::bracket(ahead) {
                Some((inside, after)) => {
                    match edge(inside) {
                        Some((rank, "")) => named.edge = Some(rank),
                        _ if self.is_typed() && traits::split(inside, self.rules, self.manner).is_some() => {
                            return rest;
                        }
                        _ => named.remarks.push(inside.into()),
                    }
                    after
                }
                None if self.is_typed() && MARKS.contains(&word) => {
                    named.marks.push(word.into());
                    after
                }
                None => match edge(ahead).filter(ends) {
                    Some((rank, after)) => {
                        named.edge = Some(rank);
                        after
                    }
                    None => return rest,
                },
            };
        }
    }
}
