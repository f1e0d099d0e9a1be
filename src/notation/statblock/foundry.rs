//! Actors exported from Foundry VTT's Fudge and QuestWorlds systems, rewritten as the rows of plain stat blocks.

use serde_json::Value;

use super::rows::{self, Kind, Place, Row};
use crate::limits;
use crate::refusal::Result;
use crate::sheet::rating::{ladder, mastery};

pub fn read(text: &str) -> Result<Vec<Row>> {
    let json: Value = serde_json::from_str(text).map_err(|cause| refusal!("this JSON cannot be read: {cause}"))?;
    let mut writer = Writer(Vec::new());
    for actor in json.as_array().map_or(std::slice::from_ref(&json), Vec::as_slice) {
        limits::at_most("items on an actor", list(&actor["items"]).len(), 2 * limits::LIST)?;
        require!(
            writer.actor(actor),
            "this JSON is not a Foundry VTT actor for Fudge or QuestWorlds, and no other is read"
        );
    }
    Ok(writer.0)
}

fn number(value: &Value) -> Option<i32> {
    let number = value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())?;
    number.try_into().ok().filter(|number: &i32| number.unsigned_abs() < 10_000)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Older exports say `data`.
fn system(document: &Value) -> &Value {
    document.get("system").or(document.get("data")).unwrap_or(document)
}

fn name(document: &Value) -> String {
    document["name"]
        .as_str()
        .unwrap_or_default()
        .replace(['"', '“', '”'], "'")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

fn score(fields: &Value) -> Option<i32> {
    Some(number(&fields["rating"])? + 20 * number(&fields["masteries"]).unwrap_or(0))
}

struct Writer(Vec<Row>);

impl Writer {
    fn push(&mut self, kind: Kind, text: String) {
        self.0.push(Row { is_listed: true, ..Row::new(self.0.len() + 1, kind, text) });
    }

    fn item(&mut self, heading: &str, text: String) {
        let open = self.0.iter().rfind(|row| matches!(row.kind, Kind::Heading(_) | Kind::Name));
        if open.is_none_or(|row| row.text != heading) {
            self.push(Kind::Heading(Place::of(heading).unwrap_or(Place::RATED)), heading.into());
        }
        self.push(Kind::Text, text);
    }

    fn rated(&mut self, heading: &str, document: &Value, rating: Option<String>) {
        self.item(
            heading,
            format!("\"{}\"{}", name(document), rating.map(|rating| format!(": {rating}")).unwrap_or_default()),
        );
    }

    fn notes(&mut self, label: &str, html: &Value) {
        let text = rows::clean(&html.as_str().unwrap_or_default().replace("</p>", " "), 0).text;
        if !text.is_empty() {
            self.push(Kind::Note, format!("{label}: {text}"));
        }
    }

    /// False if it is no actor with anything rated.
    fn actor(&mut self, actor: &Value) -> bool {
        let (fields, items, first) = (system(actor), list(&actor["items"]), self.0.len());
        self.push(Kind::Name, name(actor));
        let first_of = |pointers: &[&str]| pointers.iter().find_map(|pointer| number(fields.pointer(pointer)?));
        let points = first_of(&["/fp", "/points/hero", "/storyPoints/value"]).map(|points| format!("{points} points"));
        let experience =
            first_of(&["/ep", "/points/xp", "/experience/value"]).map(|points| format!("{points} experience"));
        points.into_iter().chain(experience).for_each(|text| self.push(Kind::Text, text));
        for item in items {
            self.owned(item, items);
            self.notes(&name(item), &system(item)["description"]);
        }
        if let Some(resistance) = number(&fields["resistanceRating"]) {
            self.item("Abilities", format!("\"Resistance\": {}", mastery(resistance)));
        }
        let has_ratings = self.0[first..].iter().any(|row| row.kind == Kind::Text && row.text.contains("\": "));
        for label in ["concept", "description"] {
            let text = rows::clean(&fields[label].as_str().unwrap_or_default().replace("</p>", " "), 0).text;
            (!text.is_empty()).then(|| self.item("Description", text));
        }
        ["occupation", "community", "homeland", "biography", "notes"]
            .into_iter()
            .for_each(|label| self.notes(label, &fields[label]));
        has_ratings && !name(actor).is_empty()
    }

    fn owned(&mut self, item: &Value, all: &[Value]) {
        let fields = system(item);
        let level = |fields: &Value| number(&fields["level"]).map(ladder);
        let keyword_of = |item: &Value| {
            let (fields, id) = (system(item), &system(item)["keywordId"]);
            all.iter().position(|other| {
                fields["abilityType"] == "breakout" && other["_id"] == *id && id.is_string() && other != item
            })
        };
        match item["type"].as_str().unwrap_or_default() {
            "skill" if level(fields).is_some() => self.rated("Skills", item, level(fields)),
            "attributeset" => {
                list(&fields["attributes"]).iter().for_each(|one| self.rated("Attributes", one, level(one)))
            }
            "gift" => self.rated("Gifts", item, None),
            "fault" => self.rated("Faults", item, None),
            "equipment" => {
                let factor = |key: &str| {
                    number(&fields[key])
                        .filter(|&rank| rank != 0)
                        .map(|rank| format!(" ({} {rank:+})", key.to_uppercase()))
                };
                self.item(
                    "Gear",
                    format!("\"{}\"{}", name(item), ["odf", "ddf"].into_iter().filter_map(factor).collect::<String>()),
                );
            }
            "ability" | "flaw" if keyword_of(item).is_some_and(|keyword| keyword_of(&all[keyword]).is_none()) => {}
            kind @ ("ability" | "flaw") => {
                self.ability(
                    if kind == "flaw" { "Flaws" } else { "Abilities" },
                    item,
                    score(fields).filter(|&score| score > 0),
                );
                let is_own = |other: &&Value| {
                    item["_id"].is_string() && system(other)["keywordId"] == item["_id"] && keyword_of(other).is_some()
                };
                for breakout in all.iter().filter(is_own) {
                    let bonus = number(&system(breakout)["breakoutBonus"]).unwrap_or(0);
                    self.push(Kind::Text, format!("\"{}\" {bonus:+}", name(breakout)));
                }
            }
            "traitladder" => {}
            kind => self.push(Kind::Note, format!("{kind}: {}", name(item))),
        }
    }

    /// An ability, and all that is nested in it.
    fn ability(&mut self, heading: &str, item: &Value, rating: Option<i32>) {
        let fields = system(item);
        self.rated(heading, item, rating.map(mastery));
        let is_plain_breakout =
            |one: &&Value| one["type"] == "breakout" && list(&one["embeds"]).is_empty() && rating.is_some();
        let (breakouts, others): (Vec<&Value>, Vec<&Value>) =
            list(&fields["embeds"]).iter().partition(is_plain_breakout);
        for breakout in breakouts {
            self.push(Kind::Text, format!("\"{}\" {:+}", name(breakout), score(breakout).unwrap_or(0)));
        }
        for other in others {
            let base = rating.filter(|_| other["type"] == "breakout").unwrap_or(0);
            let heading = if other["type"] == "flaw" { "Flaws" } else { heading };
            self.ability(heading, other, Some(base + score(other).unwrap_or(0)).filter(|&score| score > 0));
        }
        if fields["variant"] == "sidekick" {
            self.rated("Followers", item, rating.map(mastery));
        }
    }
}
