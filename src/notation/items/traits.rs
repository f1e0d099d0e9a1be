//! Reads traits, which are the items that are not abilities: `edge 2`, `relentless`, `3 followers`.

use super::gear::{self, Role};
use super::lexicon::{self, TRAITS};
use super::{Manner, values};
use crate::encounter::Copies;
use crate::limits;
use crate::notation::scan;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Follower, Rating, Ratings, Scale, Severity, Sheet};
use crate::words::{excerpt, folded, integer, is_plural_of};

/// The most words that a run of traits without commas may have.
const MOST_WORDS: usize = 10;

/// Splits `text` into traits, or returns `None` if it holds anything else. In typed text, a trait with a bad value
/// still counts as a trait, so that [`apply`] can refuse it and say why.
pub fn split(text: &str, rules: &Rules, manner: Manner) -> Option<Vec<String>> {
    let try_on_blank_sheet = |text: &str| apply(&mut Copies::one(Sheet::default()), text, rules);
    // Most text can be ruled out as a trait at once, which keeps a long paste quick to read.
    if text.len() > super::NAME_BYTES || !lexicon::words(text).take(3).any(|word| TRAITS.has(word)) {
        return None;
    }
    // A name in quotes is always an ability, even if it looks like a trait.
    if text.starts_with(['"', '“']) {
        return None;
    }
    let whole = try_on_blank_sheet(text);
    if whole == Ok(true) {
        return Some(vec![text.into()]);
    }
    let words: Vec<&str> = text.split_whitespace().take(MOST_WORDS + 1).collect();
    // Several traits may be run together, as in `edge 1 armour 2`, so try each place at which the first could end.
    if words.len() <= MOST_WORDS {
        for at in 1..words.len() {
            let first = words[..at].join(" ");
            if try_on_blank_sheet(&first) == Ok(true)
                && let Some(rest) = split(&words[at..].join(" "), rules, Manner::Pasted)
            {
                return Some([vec![first], rest].concat());
            }
        }
    }
    if whole.is_err() && manner == Manner::Typed { Some(vec![text.into()]) } else { None }
}

/// Applies the trait in `text` to the copies. Returns false, and changes nothing, if `text` is not a trait.
pub fn apply(copies: &mut Copies, text: &str, rules: &Rules) -> Result<bool> {
    let Ok(typed) = scan::words(text) else { return Ok(false) };
    // `Armor: 4` and `edge=3` are each split into two words, unless the text has a quotation, which must stay whole.
    let most_parts = if text.contains(['"', '“']) { 1 } else { 2 };
    let words = typed.iter().flat_map(|word| word.splitn(most_parts, [':', '=']));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let lower: Vec<String> = words.iter().map(|word| folded(word)).collect();
    let lower: Vec<&str> = lower.iter().map(String::as_str).collect();
    let number = |what: &str, text: &str, range| {
        limits::within(what, integer(text).ok_or_else(|| refusal!("{what} must be a whole number"))?, range)
    };
    let is_number = |text: &str| integer(text).is_some();
    let scale = rules.scale();
    let sheet = &mut copies.sheet;
    let traits = &mut sheet.traits;
    let (is_on, flag) = match lower[..] {
        ["not" | "no", ref flag @ ..] => (false, flag),
        ref flag => (true, flag),
    };
    let flag = match flag {
        ["relentless"] => Some(&mut traits.relentless),
        ["immune"] => Some(&mut traits.immune),
        ["minion" | "minions"] => Some(&mut traits.minion),
        ["right", "weapon"] => Some(&mut traits.right_weapon),
        ["hidden"] => Some(&mut sheet.hidden),
        _ => None,
    };
    if let Some(flag) = flag {
        *flag = is_on;
        return Ok(true);
    }
    let has_factors = rules.has_factors();
    match lower[..] {
        ["odf", rank] | ["offensive", "damage", "factor" | "factors", rank] if has_factors && is_number(rank) => {
            traits.factors.odf = Some(number("an ODF", rank, limits::SHIFT)?)
        }
        ["ddf", rank] | ["defensive", "damage", "factor" | "factors", rank] if has_factors && is_number(rank) => {
            traits.factors.ddf = Some(number("a DDF", rank, limits::SHIFT)?)
        }
        ["scale", rank] if has_factors && is_number(rank) => {
            traits.factors.scale = number("a Scale", rank, limits::SHIFT)?
        }
        ["shield", rank] if has_factors && is_number(rank) => {
            traits.factors.shield = number("a shield", rank, limits::SHIFT)?.abs()
        }
        ["no", "odf"] if has_factors => traits.factors.odf = None,
        ["no", "ddf"] if has_factors => traits.factors.ddf = None,
        ["edge", rank] | [rank, "edge"] if is_number(rank) => {
            *traits.edge.on_mut(scale) = number("an edge", rank, limits::SHIFT)?
        }
        ["armour" | "armor", rank] | [rank, "armour" | "armor"] if is_number(rank) => {
            *traits.armour.on_mut(scale) = number("armour", rank, limits::SHIFT)?
        }
        // Whichever sign it is written with, a handicap hinders.
        ["handicap", rank] | [rank, "handicap"] if is_number(rank) => {
            *traits.handicap.on_mut(scale) = number("a handicap", rank, limits::SHIFT)?.abs()
        }
        ["no", "handicap"] => *traits.handicap.on_mut(scale) = 0,
        ["edge" | "armour" | "armor" | "handicap", ..] if lower.len() <= 2 => {
            refuse!("it needs a whole number, as in {} 1", lower[0])
        }
        ["weapon", _, ..] if lower[2..].contains(&"edge") => gear::read(sheet, &words[1..], Some(Role::Weapon), scale)?,
        ["wears", _, .., "armour" | "armor", _] => gear::read(sheet, &words[1..], Some(Role::Armour), scale)?,
        ["no", "regeneration"] => traits.regenerates = Ratings::default(),
        ["not", "partly", "immune"] => traits.partly_immune = Ratings::default(),
        ["regenerates", ref rating @ ..] => rate(&mut traits.regenerates, rating, scale)?,
        ["regeneration", ref rating @ ..] if values::is_value(&rating.join(" ")) => {
            rate(&mut traits.regenerates, rating, scale)?
        }
        ["partly", "immune", ref rest @ ..] => {
            let length = rest
                .iter()
                .position(|word| matches!(word.trim_matches(['(', ')']), "as" | "augment" | "augments" | "rolled"));
            let (rating, manner) = rest.split_at(length.unwrap_or(rest.len()));
            rate(&mut traits.partly_immune, rating, scale)?;
            traits.immunity_augments = manner.iter().any(|word| word.contains("augment"));
        }
        ["yields", "at", ref wound @ ..] => traits.yields_at = Some(severity(&wound.join(" "), rules)?),
        ["hidden", "until", "it" | "he" | "she" | "they", "acts" | "act"] => {
            sheet.hidden = true;
            sheet.is_revealed_by_acting = true;
        }
        ["known", "as", _, ..] => sheet.alias = words[2..].join(" "),
        ["no", "alias"] => sheet.alias.clear(),
        ["never", "yields"] => traits.yields_at = None,
        ["as", "a", "group"] => copies.groups = 1,
        ["in", count, "group" | "groups"] => {
            copies.groups = number("groups", count, 1..=limits::FIGHTERS as i16)? as u16
        }
        ["arrives", .., round] => copies.arrives = number("the round", round, limits::DELAY)? as u16,
        [count, "follower" | "followers" | "helper" | "helpers", ref rating @ ..]
        | ["followers" | "helpers", count, ref rating @ ..]
            if is_number(count) =>
        {
            let count = number("followers", count, 0..=limits::LIST as i16)?;
            let mut follower = Follower::default();
            if !rating.is_empty() {
                rate(&mut follower.rating, rating, scale)?;
            }
            // Unnamed followers who are already on the sheet keep their ids, and stay down if they are down.
            let mut unnamed =
                sheet.followers.extract_if(.., |follower| follower.name.is_empty()).collect::<Vec<_>>().into_iter();
            sheet.followers.extend((0..count).map(|_| match unnamed.next() {
                Some(Follower { id, lost_in, .. }) => Follower { id, lost_in, ..follower.clone() },
                None => follower.clone(),
            }));
        }
        [count, "point" | "points"]
        | [count, "hero" | "fudge" | "story", "point" | "points"]
        | ["points", count]
        | ["hero" | "fudge" | "story", "point" | "points", count]
            if is_number(count) =>
        {
            sheet.points = number("points", count, limits::TALLY)? as u8;
        }
        [count, "experience" | "xp"] | ["xp", count] | ["experience", "points", count] if is_number(count) => {
            sheet.experience = number("experience", count, limits::EXPERIENCE)? as u16;
        }
        // In d20, `Experience 12` with no colon could be an ability, so it is left to be read as one.
        ["experience", count] if is_number(count) && (scale != Scale::D20 || text.contains(':')) => {
            sheet.experience = number("experience", count, limits::EXPERIENCE)? as u16;
        }
        [count, "box" | "boxes", ..] if is_number(count) && lower.get(2) != Some(&"of") => {
            traits.boxes = Some(number("boxes", count, 1..=*limits::TALLY.end())? as u8);
            traits.boxes_name = words[2..].join(" ");
        }
        ["bane", .., last] if scale == Scale::Pool && Rating::read(last).is_none() => {
            sheet.banes.push(words[1..].join(" "))
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// Reads `words` as one rating, or as several such as `Good / 10W`, and sets them in `ratings`.
fn rate(ratings: &mut Ratings, words: &[&str], scale: Scale) -> Result<()> {
    let is_joined = |pair: &[&str]| pair[0].ends_with(['/', '+', '-']) || pair[1].starts_with(['/', '+', '-']);
    let text = words.concat();
    let has_shape = words.windows(2).all(is_joined) && text.split('/').all(|part| Rating::read(part).is_some());
    let suits = |given: &Ratings| !matches!(scale, Scale::Fudge | Scale::D20) || given.on(scale).is_some();
    require!(has_shape, "it needs {}", scale.hint());
    let given = Ratings::try_from(text)?;
    require!(suits(&given), "it needs {}", scale.hint());
    for rating in given.all() {
        ratings.set(rating);
    }
    Ok(())
}

/// The row of the wound track that a word names. The encounter's own names for wounds are accepted, and so are the
/// usual names in a fight.
pub fn severity(word: &str, rules: &Rules) -> Result<Severity> {
    let word = folded(word);
    let named =
        |&row: &Severity| folded(rules.words().wound(row)) == word || is_plural_of(&word, rules.words().wound(row));
    Severity::ALL.into_iter().find(named).map(Ok).unwrap_or_else(|| match word.as_str() {
        "scratch" | "scratches" | "box" | "boxes" | "light" => Ok(Severity::Light),
        "hurt" | "first injury" | "injury" => Ok(Severity::Hurt),
        "very hurt" | "injured" | "second injury" | "severe" => Ok(Severity::Severe),
        _ => refuse!("{} is not a wound such as {}", excerpt(&word), rules.words().wound(Severity::Hurt)),
    })
}
