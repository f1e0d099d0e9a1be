//! A campaign as `riposte show FOLDER` prints it. Users' scripts rely on the JSON keys, so they must not change.

use super::heroes::HeroRow;
use super::past::Played;
use crate::ids::CharacterId;
use serde_json::{Value, json};

use super::{changes, conflicts, history, quick_rolls};
use crate::campaign::{Campaign, Character, Night, Role, Standing};
use crate::notation::cast;
use crate::rules::Rules;
use crate::sheet::{Conflict, Follower, Sheet};
use crate::store::campaign::CampaignFolder;

fn heroes(campaign: &Campaign) -> impl Iterator<Item = &Character> {
    campaign.characters.iter().filter(|character| character.role == Role::Hero)
}

/// One word for a hero's state: "active", "away", "dead" or "retired".
pub fn state_word(hero: &Character, night: Option<&Night>) -> &'static str {
    let is_away = hero.standing == Standing::Active && night.is_some_and(|night| night.away.contains(&hero.id));
    if is_away { "away" } else { hero.standing.word() }
}

/// A character as they stand: "Cutlass Great, 1 follower, 2 points, Hurt".
pub fn sheet_in_words(character: &Character, night: Option<&Night>, rules: &Rules) -> String {
    let sheet = character.copy(rules.scale());
    let in_use = sheet.ability().map(|ability| super::phrases::ability(ability, rules));
    // The changes from a fresh copy of the sheet are the wounds, effects and experience that the character carries.
    let mut fresh = Sheet { effects: Vec::new(), experience: 0, ..sheet.clone() };
    fresh.recover();
    let mut items = Vec::new();
    items.extend(in_use);
    items.extend(cast::trait_items(&sheet, rules));
    items.extend(changes::between(&fresh, &sheet, rules));
    let state = state_word(character, night);
    if state != Standing::Active.word() {
        items.push(state.to_owned());
    }
    items.join(", ")
}

pub fn text(folder: &CampaignFolder) -> String {
    let campaign = folder.campaign();
    let tonight = campaign.night(campaign.tonight());
    let line = |character: &Character| {
        format!("  {}: {}", character.name(), sheet_in_words(character, tonight, &campaign.rules))
    };
    let mut lines = vec![format!("{} ({})", campaign.name(), campaign.rules.preset().key()), "\nThe party".into()];
    lines.extend(heroes(campaign).map(line));
    let foes: Vec<String> =
        campaign.characters.iter().filter(|character| character.role == Role::Foe).map(line).collect();
    if !foes.is_empty() {
        lines.push(format!("\nFoes to meet again\n{}", foes.join("\n")));
    }
    for night in &campaign.nights {
        lines.push(format!("\n{}", history::night_title(night)));
        for (_, record) in campaign.records_of(night) {
            lines.push(format!("  {}: {} ({})", record.name(), history::status_word(record), record.file));
        }
        lines.extend(night.rolls.iter().map(|roll| format!("  {}", quick_rolls::night_line(roll, None).text())));
    }
    lines.extend(conflicts::warnings(folder).into_iter().map(|warning| format!("\nWarning: {warning}")));
    lines.join("\n")
}

/// The campaign as JSON. Every encounter in the folder must already have been read.
pub fn json(folder: &CampaignFolder) -> Value {
    let campaign = folder.campaign();
    let tonight = campaign.night(campaign.tonight());
    let mut encounters = Vec::new();
    for night in &campaign.nights {
        for (id, record) in campaign.records_of(night) {
            let encounter =
                folder.encounter(id).and_then(|encounter| campaign.with_current_party(id, encounter.clone()).ok());
            let played = encounter.map(|encounter| Played::of(campaign, id, &encounter));
            let hero = |(id, row): &(CharacterId, HeroRow)| {
                json!({
                    "name": campaign.character(*id).map(Character::name),
                    "rolls": row.rolls(),
                    "luck": row.luck.map(|luck| luck.per_roll()),
                    "idle_rounds": row.idle_rounds(),
                })
            };
            encounters.push(json!({
                "night": night.number,
                "title": record.name(),
                "file": record.file.as_str(),
                "status": history::status_word(record),
                "rounds": played.as_ref().map(|played| played.rounds),
                "minutes": played.as_ref().and_then(|played| played.minutes),
                "heroes": played.iter().flat_map(|played| &played.heroes).map(hero).collect::<Vec<_>>(),
            }));
        }
    }
    json!({
        "title": campaign.title,
        "rules": campaign.rules.preset().key(),
        "party": heroes(campaign).map(|hero| hero_json(hero, tonight)).collect::<Vec<_>>(),
        "story_points": campaign.has_story_points().then(|| campaign.story_points(campaign.tonight(), None)),
        "encounters": encounters,
        "warnings": conflicts::warnings(folder),
    })
}

fn hero_json(hero: &Character, tonight: Option<&Night>) -> Value {
    let sheet = hero.sheet();
    let follower = |follower: &Follower| json!({ "name": follower.name, "down": follower.is_down_in(Conflict::Fight) });
    let consequences: Vec<Value> = sheet
        .consequences
        .iter()
        .map(|consequence| json!({ "name": consequence.name, "amount": consequence.amount }))
        .collect();
    json!({
        "name": sheet.name,
        "state": state_word(hero, tonight),
        "points": sheet.points,
        "experience": sheet.experience,
        "worst_wound": sheet.harm[Conflict::Fight].worst().map_or(0, |row| row as u8 + 1),
        "followers": sheet.followers.iter().map(follower).collect::<Vec<_>>(),
        "abilities": sheet.abilities.iter().map(|ability| &ability.name).collect::<Vec<_>>(),
        "weapons": sheet.weapons.iter().map(|weapon| &weapon.name).collect::<Vec<_>>(),
        "effects": sheet.effects,
        "consequences": consequences,
    })
}
