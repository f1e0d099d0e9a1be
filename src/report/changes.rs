//! What has changed on a sheet, in short phrases such as `Hurt` and `Hal is down`.

use crate::rules::Rules;
use crate::sheet::merge::difference;
use crate::sheet::{Conflict, Consequence, Follower, Severity, Sheet, SheetChanges, Wounds};
use crate::words::{counted, listed, signed};

/// A list of more names than this is replaced by a count, such as "5 abilities".
const MOST_NAMED: usize = 3;

pub fn between(old: &Sheet, new: &Sheet, rules: &Rules) -> Vec<String> {
    in_words(&SheetChanges::between(old, new), rules)
}

/// Describes the changes to a sheet: first what play did to it, and then what was edited. Any change at all gives at
/// least one phrase.
pub fn in_words(changes: &SheetChanges, rules: &Rules) -> Vec<String> {
    let SheetChanges { before: old, after: new, also_sets } = changes;
    let mut phrases = harm(old, new, rules);
    if also_sets.is_some_and(|conflict| new.harm[conflict] != Wounds::NONE) {
        phrases.push("wounded again".into());
    }
    phrases.extend(followers(&old.followers, &new.followers, rules));
    phrases.extend(gains_and_losses(old, new));
    phrases.extend(edits(old, new));
    if phrases.is_empty() && old != new {
        phrases.push("sheet edited".into());
    }
    phrases
}

/// A phrase for each wound track that has changed. A sheet has one track for each kind of conflict.
fn harm(old: &Sheet, new: &Sheet, rules: &Rules) -> Vec<String> {
    let phrase = |conflict: Conflict| match new.harm[conflict] {
        wounds if conflict == rules.conflict() || wounds == Wounds::NONE => track(old.harm[conflict], wounds, rules),
        _ => format!("harm from a {}", conflict.name()),
    };
    Conflict::ALL.into_iter().filter(|&conflict| old.harm[conflict] != new.harm[conflict]).map(phrase).collect()
}

/// Describes the change to one wound track: the wounds that are new, and those that are gone.
fn track(old: Wounds, new: Wounds, rules: &Rules) -> String {
    let extra_wounds = |more: Wounds, fewer: Wounds| {
        let named = |row| match more[row].saturating_sub(fewer[row]) {
            0 => None,
            1 => Some(rules.words().wound(row).to_owned()),
            count => Some(format!("{} ×{count}", rules.words().wound(row))),
        };
        listed(Severity::ALL.into_iter().rev().filter_map(named), "and")
    };
    match (extra_wounds(new, old), extra_wounds(old, new)) {
        _ if new == Wounds::NONE => "mended".into(),
        (taken, gone) if gone.is_empty() => taken,
        (taken, gone) if taken.is_empty() => format!("{gone} mended"),
        (taken, gone) => format!("{taken} in place of {gone}"),
    }
}

fn followers(old: &[Follower], new: &[Follower], rules: &Rules) -> Vec<String> {
    let is_same = |follower: &Follower, other: &Follower| follower.id.is_some() && follower.id == other.id;
    let earlier = |follower: &Follower| old.iter().find(|other| is_same(follower, other));
    let mut news: Vec<(&Follower, String)> = Vec::new();
    for follower in new {
        match earlier(follower) {
            None => news.push((follower, "joined".into())),
            Some(was) if was.lost_in != follower.lost_in => news.push((follower, standing(follower))),
            Some(_) => {}
        }
    }
    let gone = old.iter().filter(|follower| new.iter().all(|other| !is_same(follower, other)));
    news.extend(gone.map(|follower| (follower, "gone".into())));
    named_or_counted(news, rules)
}

/// A follower's standing after a change: "down", "out of debates", or "back" if they are not lost.
pub fn standing(follower: &Follower) -> String {
    match follower.lost_in {
        None => "back".into(),
        Some(Conflict::Fight) => "down".into(),
        Some(other) => format!("out of {}s", other.name()),
    }
}

/// Those of a sheet's followers who are down: "Hal down", "2 followers out of debates".
pub fn followers_down(sheet: &Sheet, rules: &Rules) -> Vec<String> {
    let down = sheet.followers.iter().filter(|follower| follower.lost_in.is_some());
    named_or_counted(down.map(|follower| (follower, standing(follower))).collect(), rules)
}

/// Makes phrases out of `news`, which pairs each follower with what is to be said of them. A named follower gets a
/// phrase of their own. Unnamed followers come after, counted together where the same is said of them.
fn named_or_counted(news: Vec<(&Follower, String)>, rules: &Rules) -> Vec<String> {
    let (mut unnamed, named): (Vec<_>, Vec<_>) = news.into_iter().partition(|(follower, _)| follower.name.is_empty());
    unnamed.sort_by(|(_, one), (_, other)| one.cmp(other));
    let counts = unnamed.chunk_by(|(_, one), (_, other)| one == other);
    let counts = counts.map(|alike| format!("{} {}", counted(alike.len(), rules.follower_word()), alike[0].1));
    named.iter().map(|(follower, what)| format!("{} {what}", follower.name)).chain(counts).collect()
}

/// Phrases for what play changes besides wounds and followers: points, experience, ticked and downgraded abilities,
/// banes, consequences and lasting effects.
fn gains_and_losses(old: &Sheet, new: &Sheet) -> Vec<String> {
    let mut phrases = Vec::new();
    if old.points != new.points {
        let verb = if new.points < old.points { "spent" } else { "gained" };
        phrases.push(format!("{} {verb}", counted(old.points.abs_diff(new.points), "point")));
    }
    let earned = i32::from(new.experience) - i32::from(old.experience);
    if earned != 0 {
        phrases.push(format!("{} experience", signed(earned)));
    }
    let old_ticks =
        |name: &str| old.abilities.iter().find(|ability| ability.name == name).map_or(0, |ability| ability.ticked);
    for (verb, way) in [("ticked", std::cmp::Ordering::Greater), ("cleared", std::cmp::Ordering::Less)] {
        let moved = new.abilities.iter().filter(|ability| ability.ticked.cmp(&old_ticks(&ability.name)) == way);
        phrases.extend(
            names(moved.map(|ability| &ability.name).collect(), "ability").map(|names| format!("{names} {verb}")),
        );
    }
    phrases
        .extend(difference(&new.downgraded, &old.downgraded).iter().map(|kind| format!("{} downgraded", kind.name())));
    phrases.extend(difference(&old.downgraded, &new.downgraded).iter().map(|kind| format!("{} restored", kind.name())));
    phrases.extend(difference(&new.banes, &old.banes).iter().map(|bane| format!("bane: {bane}")));
    phrases.extend(difference(&old.banes, &new.banes).iter().map(|bane| format!("rid of {bane}")));
    phrases.extend(difference(&new.consequences, &old.consequences).iter().map(ToString::to_string));
    let is_gone = |consequence: &&Consequence| new.consequences.iter().all(|kept| kept.name != consequence.name);
    phrases.extend(old.consequences.iter().filter(is_gone).map(|consequence| format!("rid of {}", consequence.name)));
    phrases.extend(difference(&new.effects, &old.effects).iter().map(|effect| format!("lasting: {effect}")));
    phrases.extend(difference(&old.effects, &new.effects).iter().map(|effect| format!("rid of {effect}")));
    phrases
}

/// Phrases for what the GM has edited: the name, the abilities, the gear and the notes.
fn edits(old: &Sheet, new: &Sheet) -> Vec<String> {
    let mut phrases = Vec::new();
    if old.name != new.name {
        phrases.push(format!("now called {}", new.name));
    }
    let [had, has] = [old, new].map(|sheet| {
        let gear = sheet.weapons.iter().map(|item| &item.name).chain(sheet.armour.iter().map(|item| &item.name));
        sheet.abilities.iter().map(|ability| &ability.name).chain(gear).collect::<Vec<_>>()
    });
    for (verb, more, fewer) in [("gained", &has, &had), ("lost", &had, &has)] {
        let mut only: Vec<&String> = more.iter().copied().filter(|name| !fewer.contains(name)).collect();
        only.dedup();
        phrases.extend(names(only, "thing").map(|names| format!("{verb} {names}")));
    }
    for ability in &new.abilities {
        if old.abilities.iter().any(|was| was.name == ability.name && was.rating != ability.rating) {
            phrases.push(format!("{} now {}", ability.name, String::from(ability.rating)));
        }
    }
    if old.notes != new.notes {
        phrases.push("notes edited".into());
    }
    phrases
}

/// Lists a few names ("Wit and Charm") or counts many ("5 abilities"). Returns `None` if there are none.
fn names(names: Vec<&String>, noun: &str) -> Option<String> {
    match names.len() {
        0 => None,
        1..=MOST_NAMED => Some(listed(names, "and")),
        count => Some(counted(count, noun)),
    }
}
