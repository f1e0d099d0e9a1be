//! Cast lines: `[COUNT] NAME: ITEM, ITEM…`.

use rand::RngExt;

use super::scan;
use crate::dice::{self, Roller};
use crate::encounter::{Copies, Setup};
use crate::limits;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Ability, Category, Follower, Nature, Rating, Ratings, Relevance, Scale, Severity, Sheet};
use crate::words::{counted, excerpt, folded, integer, is_plural_of};

/// Finds the sheet that a name means. It refuses if it cannot tell.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Result<Option<Sheet>>;

/// Reads a cast line. Where it gives no ability, `known` may supply the sheet of that name.
pub fn read(line: &str, rules: &Rules, known: Lookup<'_>) -> Result<Copies> {
    scan::check_length(line)?;
    let (head, items) = scan::at_colon(line).unwrap_or((line.trim(), ""));
    let counted = head.split_once(char::is_whitespace).and_then(|(count, name)| Some((integer(count)?, name)));
    let count = counted.map(|(count, _)| limits::within("a count", count, 1..=limits::FIGHTERS as i16)).transpose()?;
    let name = scan::tidy(counted.map_or(head, |(_, name)| name));
    require!(!name.is_empty(), "a cast line starts with a name, as in {}", example(rules.scale()));
    let copies = |sheet| {
        let mut copies = Copies { count: count.map(|count| count as u16), ..Copies::one(sheet) };
        amend(&mut copies, items, rules).map(|()| copies)
    };
    let mut copies = match copies(Sheet { name: name.clone(), ..Sheet::default() })? {
        fresh if !fresh.sheet.abilities.is_empty() => fresh,
        _ => {
            copies(known(&name)?.ok_or_else(|| refusal!("{name} needs an ability, as in {}", example(rules.scale())))?)?
        }
    };
    let number_of_copies = copies.count.unwrap_or(1);
    require!(
        copies.groups <= number_of_copies,
        "{name}: {number_of_copies} cannot be dealt into {} groups",
        copies.groups
    );
    copies.sheet.suit(rules.scale());
    copies.sheet.check(rules.scale()).map(|()| copies)
}

/// The line with a count such as `1d6` or `2d4+1` rolled. At least one comes.
pub fn with_count_rolled(line: &str, roller: &mut Roller) -> Result<String> {
    let (first, rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
    let first = folded(first);
    let (dice, plus) = first.split_at(first.find(['+', '-']).unwrap_or(first.len()));
    let number = |text: &str, usual| if text.is_empty() { Some(usual) } else { integer(text) };
    let parts =
        dice.split_once('d').and_then(|(count, sides)| Some((number(count, 1)?, integer(sides)?, number(plus, 0)?)));
    let Some((count, sides, plus)) = parts.filter(|_| !rest.trim_start().starts_with(':')) else {
        return Ok(line.into());
    };
    let (count, sides) =
        (limits::within("the dice for a count", count, 1..=100)?, limits::within("a die's sides", sides, 1..=100)?);
    let total: i64 = (0..count).map(|_| i64::from(roller.random_range(1..=sides))).sum();
    Ok(format!("{} {rest}", total.saturating_add(plus).max(1)))
}

pub fn example(scale: Scale) -> &'static str {
    match scale {
        Scale::Fudge => "Meg: Cutlass Great, 2 followers",
        Scale::D20 => "Asta: Sword 10W, edge 3",
        Scale::Pool => "Ana: Run 4d+1",
        Scale::Unrated => "Meg: Charm social, Wit marginal",
    }
}

/// Applies a list of items to some copies. An ability that is on the sheet already is changed, not added again.
pub fn amend(copies: &mut Copies, items: &str, rules: &Rules) -> Result<()> {
    for item in scan::items(items) {
        let taken = scan::words(item).and_then(|words| take(copies, &words, rules));
        taken.map_err(|cause| refusal!("{}: in {}, {cause}", copies.sheet.name, excerpt(item)))?;
    }
    Ok(())
}

fn take(copies: &mut Copies, words: &[&str], rules: &Rules) -> Result<()> {
    let scale = rules.scale();
    let lower: Vec<String> = words.iter().map(|word| folded(word)).collect();
    let lower: Vec<&str> = lower.iter().map(String::as_str).collect();
    let number = |what: &str, text: &str, range| {
        limits::within(what, integer(text).ok_or_else(|| refusal!("{what} must be a whole number"))?, range)
    };
    let is_number = |text: &str| integer(text).is_some();
    let sheet = &mut copies.sheet;
    let traits = &mut sheet.traits;
    let (on, flag) = match lower[..] {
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
        *flag = on;
        return Ok(());
    }
    match lower[..] {
        ["edge", rank] if is_number(rank) => *traits.edge.on_mut(scale) = number("an edge", rank, limits::SHIFT)?,
        ["armour" | "armor", rank] if is_number(rank) => {
            *traits.armour.on_mut(scale) = number("armour", rank, limits::SHIFT)?
        }
        ["edge" | "armour" | "armor", ..] if lower.len() <= 2 => {
            refuse!("it needs a whole number, as in {} 1", lower[0])
        }
        ["no", "regeneration"] => traits.regenerates = Ratings::default(),
        ["not", "partly", "immune"] => traits.partly_immune = Ratings::default(),
        ["regenerates", ref rating @ ..] => merge(&mut traits.regenerates, trait_rating(rating, scale)?),
        ["partly", "immune", ref rest @ ..] => {
            let length = rest
                .iter()
                .position(|word| matches!(word.trim_matches(['(', ')']), "as" | "augment" | "augments" | "rolled"));
            let (rating, manner) = rest.split_at(length.unwrap_or(rest.len()));
            merge(&mut traits.partly_immune, trait_rating(rating, scale)?);
            traits.immunity_augments = manner.iter().any(|word| word.contains("augment"));
        }
        ["yields", "at", ref wound @ ..] => traits.yields_at = Some(severity(&wound.join(" "), rules)?),
        ["hidden", "until", "it" | "he" | "she" | "they", "acts" | "act"] => {
            (sheet.hidden, sheet.is_revealed_by_acting) = (true, true)
        }
        ["known", "as", _, ..] => sheet.alias = words[2..].join(" "),
        ["no", "alias"] => sheet.alias.clear(),
        ["never", "yields"] => traits.yields_at = None,
        ["as", "a", "group"] => copies.groups = 1,
        ["in", count, "group" | "groups"] => {
            copies.groups = number("groups", count, 1..=limits::FIGHTERS as i16)? as u16
        }
        ["arrives", .., round] => copies.arrives = number("the round", round, limits::DELAY)? as u16,
        [count, "follower" | "followers" | "helper" | "helpers", ref rating @ ..] if is_number(count) => {
            let count = number("followers", count, 0..=limits::LIST as i16)? as usize;
            let rating = if rating.is_empty() { Ratings::default() } else { trait_rating(rating, scale)? };
            sheet.followers.retain(|follower| !follower.name.is_empty());
            sheet.followers.extend(std::iter::repeat_n(Follower { name: String::new(), rating }, count));
        }
        ["follower" | "helper", ..] => {
            let (name, rating) = name_and_rating(&words[1..])?;
            sheet.followers.push(Follower { name, rating });
        }
        [count, "point" | "points"] | [count, "hero" | "fudge", "point" | "points"] => {
            sheet.points = number("points", count, limits::TALLY)? as u8;
        }
        [count, "box" | "boxes", ..] if is_number(count) => {
            traits.boxes = Some(number("boxes", count, 1..=*limits::TALLY.end())? as u8);
            traits.boxes_name = words[2..].join(" ");
        }
        ["bane", _, ..] if scale == Scale::Pool && ratings(&lower[lower.len() - 1..]).is_none() => {
            sheet.banes.push(words[1..].join(" "))
        }
        _ => take_ability(sheet, words, scale)?,
    }
    Ok(())
}

/// The row of wounds that a word names, in the encounter's vocabulary or a fight's.
pub(super) fn severity(word: &str, rules: &Rules) -> Result<Severity> {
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

fn merge(into: &mut Ratings, from: Ratings) {
    Scale::ALL.into_iter().filter_map(|scale| from.on(scale)).for_each(|rating| into.set(rating));
}

/// `Great`, `Superb +2` or `Great/10W`; `None` if these words are not all rating.
fn ratings(words: &[&str]) -> Option<Result<Ratings>> {
    let joined = |pair: &[&str]| pair[0].ends_with(['/', '+', '-', '−']) || pair[1].starts_with(['/', '+', '-', '−']);
    let text = words.concat();
    let all_ratings = words.windows(2).all(joined) && text.split('/').all(|part| Rating::read(part).is_some());
    all_ratings.then(|| Ratings::try_from(text))
}

fn trait_rating(words: &[&str], scale: Scale) -> Result<Ratings> {
    let rated = ratings(words).transpose()?;
    let suits = |rated: &Ratings| !matches!(scale, Scale::Fudge | Scale::D20) || rated.on(scale).is_some();
    rated.filter(suits).ok_or_else(|| refusal!("it needs {}", scale.hint()))
}

/// Splits off the longest rating at the end.
fn name_and_rating(words: &[&str]) -> Result<(String, Ratings)> {
    let split = (words.len().saturating_sub(7)..words.len()).find_map(|at| Some((at, ratings(&words[at..])?)));
    let (at, rating) = split.unwrap_or((words.len(), Ok(Ratings::default())));
    Ok((words[..at].join(" "), rating?))
}

fn take_ability(sheet: &mut Sheet, mut words: &[&str], scale: Scale) -> Result<()> {
    let mut marks = Vec::new();
    while let [rest @ .., last] = words {
        let mark = folded(last.trim_matches(['(', ')', ',']));
        const MARKS: [&str; 13] = [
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
        ];
        // With no rating to end it, a name such as Fire Magic keeps its last word.
        let in_name = scale == Scale::Unrated && matches!(last.to_lowercase().as_str(), "magic" | "trait");
        if rest.is_empty() || in_name || !MARKS.contains(&mark.as_str()) {
            break;
        }
        marks.push(mark);
        words = rest;
    }
    let (name, rating) = name_and_rating(words)?;
    let name = match (name.is_empty(), sheet.ability()) {
        (false, _) => name,
        (true, Some(ability)) => ability.name.clone(),
        (true, None) => scale.usual_ability().into(),
    };
    let known = sheet.abilities.iter().position(|ability| folded(&ability.name) == folded(&name));
    // A bare number is a d20 rating only where d20 is played; elsewhere it is a slip such as `amour 1`.
    let mistake = rating.on(scale).is_none() && words.last().is_some_and(|last| integer(last).is_some());
    require!(
        !(rating.is_empty() || mistake) || known.is_some() || scale == Scale::Unrated,
        "that is neither a trait nor an ability with {}",
        scale.hint()
    );
    let index = known.unwrap_or(sheet.abilities.len());
    sheet.abilities.extend(known.is_none().then(|| Ability::new(name, rating)));
    let ability = &mut sheet.abilities[index];
    merge(&mut ability.rating, rating);
    for mark in marks {
        match mark.as_str() {
            "physical" => ability.category = Some(Category::Physical),
            "mental" => ability.category = Some(Category::Mental),
            "social" => ability.category = Some(Category::Social),
            "full" | "fully" | "relevant" => ability.relevance = Some(Relevance::Full),
            "marginal" | "marginally" => ability.relevance = Some(Relevance::Marginal),
            "irrelevant" => ability.relevance = Some(Relevance::Irrelevant),
            "trait" => ability.nature = Nature::Trait,
            "magic" => ability.nature = Nature::Magic(ability.name.clone()),
            "pinned" => ability.pinned = true,
            _ => ability.nature = Nature::Mundane,
        }
    }
    Ok(())
}

/// The items of a cast line for what a sheet has besides its abilities, as far as these rules read it.
pub fn trait_items(sheet: &Sheet, rules: &Rules) -> Vec<String> {
    let (scale, traits) = (rules.scale(), &sheet.traits);
    let mut items = Vec::new();
    let mut add = |has: bool, item: String| items.extend(has.then_some(item));
    let follower = rules.follower_word();
    add(!sheet.followers.is_empty() && scale != Scale::Unrated, counted(sheet.followers.len(), follower));
    if rules.fight().is_some() {
        add(traits.edge.on(scale) != 0, format!("edge {}", traits.edge.on(scale)));
        add(traits.armour.on(scale) != 0, format!("armour {}", traits.armour.on(scale)));
        for (name, rating) in [("regenerates", traits.regenerates), ("partly immune", traits.partly_immune)] {
            rating.on(scale).into_iter().for_each(|rating| add(true, format!("{name} {rating}")));
        }
        let flags = [traits.relentless, traits.immune, traits.right_weapon, traits.minion];
        for (has, name) in flags.into_iter().zip(["relentless", "immune", "right weapon", "minion"]) {
            add(has, name.into());
        }
        traits.yields_at.into_iter().for_each(|row| add(true, format!("yields at {}", rules.words().wound(row))));
        let boxes = traits.boxes.filter(|_| rules.named_boxes().is_some());
        boxes
            .into_iter()
            .for_each(|boxes| add(true, format!("{} {}", counted(boxes, "box"), traits.boxes_name).trim().into()));
    }
    add(sheet.points > 0 && scale != Scale::Pool, counted(sheet.points, "point"));
    add(sheet.hidden, if sheet.is_revealed_by_acting { "hidden until it acts" } else { "hidden" }.into());
    add(!sheet.alias.is_empty(), format!("known as {}", sheet.alias));
    items
}

/// A set-up that is ready to play, from cast lines with the word `vs` between the sides.
pub fn read_sides(lines: &[impl AsRef<str>], rules: Rules) -> Result<Setup> {
    let mut setup = Setup { sides: Vec::new(), ..Setup::new(rules) };
    for lines in lines.split(|line| matches!(folded(line.as_ref()).as_str(), "vs" | "vs.")) {
        limits::at_most("sides", setup.sides.len() + 1, limits::SIDES)?;
        let side = setup.add_side();
        for line in lines {
            setup.add(
                side,
                &read(&with_count_rolled(line.as_ref(), &mut dice::roller(None))?, &setup.rules, &|_| Ok(None))?,
            );
            limits::at_most("fighters", setup.cast.len(), limits::FIGHTERS)?;
        }
    }
    setup.ready().map(|()| setup)
}
