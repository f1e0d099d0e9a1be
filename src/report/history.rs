//! A campaign in words: its nights, and what each character has been through.

use crate::campaign::{Campaign, Care, Character, Deed, Night, Role, date};
use crate::encounter::changes_in_words;
use crate::words::{counted, listed, signed};

/// "Night 3 · 12 March 2026".
pub fn night_title(night: &Night) -> String {
    night.date.map_or_else(|| night.title(), |day| format!("{} · {}", night.title(), date::show(day)))
}

/// "The Harbour Tax, lost · Across the Rooftops, escaped".
pub fn night_outline(campaign: &Campaign, night: &Night) -> String {
    let scenes = night.slots.iter().map(|slot| {
        let status = if slot.is_skipped { "skipped" } else { campaign.status(&slot.file).word() };
        format!("{}, {status}", campaign.title_of(&slot.file))
    });
    scenes.collect::<Vec<_>>().join(" · ")
}

/// Their deeds, the latest first, each with the number of its night if that is known.
pub fn of(campaign: &Campaign, one: &Character) -> Vec<(Option<u32>, String)> {
    let told = |deed: &Deed| match deed {
        Deed::Fought { file, toll } => {
            let changes = toll.iter().flat_map(|toll| changes_in_words(&toll.before, &toll.after, &campaign.rules));
            let changes = changes.collect::<Vec<_>>().join(", ");
            let (title, status) = (campaign.title_of(file), campaign.status(file).word());
            let text =
                if changes.is_empty() { format!("{title}, {status}") } else { format!("{title}, {status}: {changes}") };
            (campaign.place_of(file).map(|(night, _)| night.number), text)
        }
        Deed::Tended { night, care } => {
            (Some(*night), if *care == Care::Rest { "Rested" } else { "Recovered fully" }.into())
        }
        Deed::Awarded { night, experience, points, reason } => {
            let because = if reason.is_empty() { String::new() } else { format!(": {reason}") };
            (Some(*night), format!("{}{because}", award(*experience, *points)))
        }
        Deed::Raised { night, ability, from, to, cost } => {
            let from = from.map(|from| format!("{from} → ")).unwrap_or_default();
            let cost = if *cost == 0 { String::new() } else { format!(", for {cost} experience") };
            (Some(*night), format!("{ability} {from}{to}{cost}"))
        }
    };
    one.history.iter().rev().map(told).collect()
}

/// What the party did on a night apart from its encounters, as a paragraph. Those who did the same share a sentence.
pub fn interludes(campaign: &Campaign, number: u32) -> String {
    let told = |deed: &Deed| match deed {
        Deed::Tended { night, care } if *night == number => {
            Some(if *care == Care::Rest { "rested" } else { "recovered fully" }.to_owned())
        }
        Deed::Awarded { night, experience, points, reason } if *night == number => {
            let because = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
            Some(format!("got {}{because}", award(*experience, *points)))
        }
        Deed::Raised { night, ability, to, .. } if *night == number => Some(format!("raised {ability} to {to}")),
        _ => None,
    };
    let mut deeds: Vec<(String, Vec<&str>)> = Vec::new();
    for hero in campaign.cast_as(Role::Hero) {
        let name = hero.sheet.name.as_str();
        for deed in hero.history.iter().filter_map(told) {
            match deeds.iter_mut().find(|(known, who)| *known == deed && !who.contains(&name)) {
                Some((_, who)) => who.push(name),
                None => deeds.push((deed, vec![name])),
            }
        }
    }
    deeds.into_iter().map(|(deed, who)| format!("{} {deed}.", listed(who, "and"))).collect::<Vec<_>>().join(" ")
}

/// "+3 experience, +1 point".
pub fn award(experience: i16, points: i16) -> String {
    let experience = (experience != 0).then(|| format!("{} experience", signed(experience)));
    let points = (points != 0)
        .then(|| format!("{}{}", if points > 0 { '+' } else { '−' }, counted(points.unsigned_abs(), "point")));
    experience.into_iter().chain(points).collect::<Vec<_>>().join(", ")
}
