//! Rewrites JSON from Foundry VTT's Fudge and QuestWorlds systems as the rows of plain stat blocks.
//!
//! Foundry calls a character an *actor*, and each of an actor's abilities and possessions an *item*. In QuestWorlds, a
//! *breakout* is an ability under a keyword.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::guess::RESISTANCE;
use super::rows::{Place, Row, RowKind, Verdict};
use crate::limits;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::Wounds;
use crate::sheet::rating::{ladder, mastery};
use crate::words::{counted, signed};

pub fn read(text: &str, rules: &Rules) -> Result<Vec<Row>> {
    let json: Value = serde_json::from_str(text).map_err(|cause| refusal!("this JSON cannot be read: {cause}"))?;
    let mut writer = Writer(Vec::new());
    let actors = json.as_array().map_or(std::slice::from_ref(&json), Vec::as_slice);
    for actor in actors {
        limits::at_most("items on an actor", list(&actor["items"]).len(), 2 * limits::LIST)?;
        require!(
            writer.actor(actor, rules),
            "this JSON is not a Foundry VTT actor for Fudge or QuestWorlds, and no other is read"
        );
    }
    Ok(writer.0)
}

/// Reads a JSON number, or a string that holds a number. A number too large for any sheet is ignored.
fn number(value: &Value) -> Option<i32> {
    let number = value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())?;
    number.try_into().ok().filter(|number: &i32| number.unsigned_abs() < 10_000)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Returns a document's `system` field, which older exports call `data`.
fn system(document: &Value) -> &Value {
    document.get("system").or(document.get("data")).unwrap_or(document)
}

/// A document's name on one line. Double quotes become single quotes, so that the name can itself be put in quotes.
fn name(document: &Value) -> String {
    document["name"]
        .as_str()
        .unwrap_or_default()
        .replace(['"', '“', '”'], "'")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// The d20 score that the `rating` and `masteries` fields add up to.
fn score(fields: &Value) -> Option<i32> {
    Some(number(&fields["rating"])? + 20 * number(&fields["masteries"]).unwrap_or(0))
}

/// Turns a field of HTML into plain text on one line.
fn plain_text(html: &Value) -> String {
    static TAG: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(</?(?:p|br|div|li|td|h[1-6])\b[^<>]*>)|</?[a-zA-Z][^<>]*>").ok());
    // A tag that breaks the line, which the first group matches, becomes a space. Any other tag is dropped.
    let gap = |tag: &regex::Captures<'_>| if tag.get(1).is_some() { " " } else { "" };
    let text = TAG.iter().map(|tag| tag.replace_all(html.as_str().unwrap_or_default(), gap)).collect::<String>();
    html_escape::decode_html_entities(&text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Reads an actor's wound track. Being incapacitated, or worse, is kept as a severe wound.
fn wounds(track: &Value) -> Wounds {
    let ticked = |row: &str| number(&track[row]["value"]).unwrap_or(0).clamp(0, 9) as u8;
    Wounds([
        ticked("scratch"),
        ticked("hurt"),
        ticked("veryhurt").max(u8::from(ticked("incapacitated") + ticked("neardeath") > 0)),
    ])
}

/// Collects the rows that are written for the actors.
struct Writer(Vec<Row>);

impl Writer {
    fn push(&mut self, kind: RowKind, text: String) {
        self.0.push(Row { is_listed: true, verdict: Some(Verdict::Right), ..Row::new(self.0.len() + 1, kind, text) });
    }

    /// Writes a row under `heading`, and writes the heading first unless it is already the current one.
    fn item(&mut self, heading: &str, text: String) {
        let current_heading = self.0.iter().rfind(|row| matches!(row.kind, RowKind::Heading(_) | RowKind::Name));
        if current_heading.is_none_or(|row| row.text != heading) {
            self.push(RowKind::Heading(Place::of(heading).unwrap_or(Place::RATED)), heading.into());
        }
        self.push(RowKind::Text, text);
    }

    /// Writes a document's name in quotes under `heading`, with its rating if it has one.
    fn rated(&mut self, heading: &str, document: &Value, rating: Option<String>) {
        self.item(
            heading,
            format!("\"{}\"{}", name(document), rating.map(|rating| format!(": {rating}")).unwrap_or_default()),
        );
    }

    fn notes(&mut self, label: &str, html: &Value) {
        let text = plain_text(html);
        if !text.is_empty() {
            self.push(RowKind::Note, format!("{label}: {text}"));
        }
    }

    /// Writes the rows for one actor. Returns false if the value is not an actor of a supported system.
    fn actor(&mut self, actor: &Value, rules: &Rules) -> bool {
        let fields = system(actor);
        let items = list(&actor["items"]);
        let first = self.0.len();
        self.push(RowKind::Name, name(actor));
        let first_of = |pointers: &[&str]| pointers.iter().find_map(|pointer| number(fields.pointer(pointer)?));
        let points = first_of(&["/fp", "/points/hero", "/storyPoints/value"]).map(|points| format!("{points} points"));
        let experience =
            first_of(&["/ep", "/points/xp", "/experience/value"]).map(|points| format!("{points} experience"));
        for text in [points, experience].into_iter().flatten() {
            self.push(RowKind::Text, text);
        }
        if fields["npcType"] == "minion" || fields["minion"] == true {
            self.push(RowKind::Text, "minion".into());
        }
        let ticked = wounds(&fields["wounds"]);
        if ticked != Wounds::NONE {
            self.push(RowKind::Wounds(ticked), format!("{} ticked", counted(ticked.total(), "wound")));
        }
        let resistance =
            number(&fields["resistanceRating"]).or(number(&fields["resistance"])).or(score(&fields["resistance"]));
        if let Some(resistance) = resistance {
            self.item("Abilities", format!("\"{RESISTANCE}\": {}", mastery(resistance)));
        }
        for item in items {
            self.actor_item(item, items);
            self.notes(&name(item), &system(item)["description"]);
        }
        if rules.has_factors() {
            items.iter().for_each(|item| self.damage_attributes(system(item)));
        }
        // A rated row has the form `"Name": rating`.
        let has_ratings = self.0[first..].iter().any(|row| row.kind == RowKind::Text && row.text.contains("\": "));
        let is_unrated_foe = !has_ratings && actor["type"] == "npc" && actor.get("system").is_some();
        if is_unrated_foe {
            self.item("Abilities", format!("\"{RESISTANCE}\""));
        }
        for label in ["concept", "description"] {
            let text = plain_text(&fields[label]);
            if !text.is_empty() {
                self.item("Description", text);
            }
        }
        for label in ["occupation", "community", "homeland", "biography", "notes"] {
            self.notes(label, &fields[label]);
        }
        (has_ratings || is_unrated_foe) && !name(actor).is_empty()
    }

    /// Writes Strength as an edge, since it adds to every weapon's damage, and Damage Capacity as armour, since it
    /// reduces the damage taken.
    fn damage_attributes(&mut self, set: &Value) {
        for (key, counts_as) in [("muscleweapon", "edge"), ("damagecap", "armour")] {
            let attribute = list(&set["attributes"]).iter().find(|attribute| attribute["name"] == set[key]);
            if let Some(level) = attribute.and_then(|attribute| number(&attribute["level"])).filter(|&level| level != 0)
            {
                self.push(RowKind::Text, format!("{counts_as} {level}"));
            }
        }
    }

    /// Writes the rows for one of an actor's items. `all` is the actor's whole list of items.
    fn actor_item(&mut self, item: &Value, all: &[Value]) {
        let fields = system(item);
        let level = |fields: &Value| number(&fields["level"]).map(ladder);
        // If an item is a breakout, this finds the index in `all` of its keyword.
        let keyword_of = |item: &Value| {
            let fields = system(item);
            let id = &system(item)["keywordId"];
            all.iter().position(|other| {
                fields["abilityType"] == "breakout" && other["_id"] == *id && id.is_string() && other != item
            })
        };
        match item["type"].as_str().unwrap_or_default() {
            "skill" if level(fields).is_some() => self.rated("Skills", item, level(fields)),
            "attributeset" => list(&fields["attributes"])
                .iter()
                .for_each(|attribute| self.rated("Attributes", attribute, level(attribute))),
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
            // A breakout is written together with its keyword, by the next arm.
            "ability" | "flaw" if keyword_of(item).is_some_and(|keyword| keyword_of(&all[keyword]).is_none()) => {}
            kind @ ("ability" | "flaw") => {
                self.ability(
                    if kind == "flaw" { "Flaws" } else { "Abilities" },
                    item,
                    score(fields).filter(|&score| score > 0),
                );
                let is_its_breakout = |other: &&Value| {
                    item["_id"].is_string() && system(other)["keywordId"] == item["_id"] && keyword_of(other).is_some()
                };
                for breakout in all.iter().filter(is_its_breakout) {
                    let bonus = number(&system(breakout)["breakoutBonus"]).unwrap_or(0);
                    self.push(RowKind::Text, format!("\"{}\" {bonus:+}", name(breakout)));
                }
            }
            kind @ ("benefit" | "consequence") => {
                let size = ["bonus", "penalty"]
                    .into_iter()
                    .find_map(|key| number(&fields[key]))
                    .or(score(fields))
                    .unwrap_or(0);
                let amount = if kind == "consequence" { -size.abs() } else { size };
                self.push(
                    RowKind::Note,
                    format!("{}: {} {}", if amount < 0 { "consequence" } else { kind }, name(item), signed(amount)),
                );
            }
            "traitladder" => {}
            kind => self.push(RowKind::Note, format!("{kind}: {}", name(item))),
        }
    }

    /// Writes the rows for an ability and for everything nested in it.
    fn ability(&mut self, heading: &str, item: &Value, rating: Option<i32>) {
        let fields = system(item);
        self.rated(heading, item, rating.map(mastery));
        let is_plain_breakout = |embedded: &&Value| {
            embedded["type"] == "breakout" && list(&embedded["embeds"]).is_empty() && rating.is_some()
        };
        let (breakouts, others): (Vec<&Value>, Vec<&Value>) =
            list(&fields["embeds"]).iter().partition(is_plain_breakout);
        for breakout in breakouts {
            self.push(RowKind::Text, format!("\"{}\" {:+}", name(breakout), score(breakout).unwrap_or(0)));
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
