//! Sentences on what is wrong in a campaign's folder, and on how two versions of a campaign or an encounter differ.

use super::{changes, history, log, summary};
use crate::campaign::{Campaign, Character, Night, date};
use crate::encounter::Encounter;
use crate::sheet::merge::difference;
use crate::store::campaign::{CampaignFolder, Membership, OtherCampaign, Relation};
use crate::words::{counted, excerpt, listed};

/// Everything in the folder that needs the GM's attention.
pub fn warnings(folder: &CampaignFolder) -> Vec<String> {
    let campaign = folder.campaign();
    let versions = folder
        .other_campaigns()
        .iter()
        .map(|other| format!("{} {}", other_version(other), differences_in_words(campaign, other).join(" ")));
    let troubles =
        campaign.listed().filter_map(|(id, record)| Some(format!("{}: {}.", record.name(), folder.trouble_with(id)?)));
    let older = folder.older_copies().map(|(id, file)| {
        format!(
            "{file} is an older copy of {}, which the campaign takes from {}.",
            campaign.title_of(id),
            campaign.records[&id].file
        )
    });
    versions.chain(troubles).chain(older).collect()
}

/// Names another version of the campaign's own file.
pub fn other_version(other: &OtherCampaign) -> String {
    match other.recovered {
        Some(_) => "A recovery copy has changes to this campaign that could not be saved.".into(),
        None => {
            format!("{} is a conflicted copy of this campaign.", other.path.file_name().unwrap_or_default().display())
        }
    }
}

fn differences_in_words(campaign: &Campaign, other: &OtherCampaign) -> Vec<String> {
    let sentence = |Difference { topic, here, there }| format!("{topic}: {here} here, and {there} in the copy.");
    match other.campaign.as_ref().map(|other| differences(campaign, other)) {
        Ok(differences) if differences.is_empty() => vec!["Nothing differs.".into()],
        Ok(differences) => differences.into_iter().map(sentence).collect(),
        Err(error) => vec![format!("It does not open: {}.", error.cause)],
    }
}

/// A warning to show on opening an encounter whose heroes and results are cut off from the campaign's party. Returns
/// `None` if no warning is needed.
pub fn remark_on_opening(membership: Membership, encounter: &Encounter) -> Option<&'static str> {
    let has_heroes =
        encounter.state().cast.iter().any(|member| member.sheet.character.is_some_and(|link| link.is_hero));
    Some(match membership {
        Membership::Member => return None,
        Membership::OtherVersion(Relation::Diverged) => {
            "This copy conflicts with the one that its campaign follows, so nothing in it reaches the party."
        }
        Membership::OtherVersion(_) => {
            "This copy is older than its campaign knows it, so nothing in it reaches the party."
        }
        Membership::Stranger if !has_heroes => {
            "This encounter is in no night of the campaign, so nothing in it reaches the party."
        }
        _ if !has_heroes => return None,
        Membership::Stranger if encounter.has_begun() => {
            "This encounter is in no night of the campaign, so nothing in it reaches the party."
        }
        Membership::Stranger => {
            "This encounter's heroes are of another campaign. Add it to a night to play it with this party."
        }
        Membership::Outside if encounter.has_begun() => {
            "No campaign was found for this encounter, so nothing in it reaches a party."
        }
        Membership::Outside => "No campaign was found for this encounter, so it uses its last-known copy of the party.",
    })
}

/// One way in which two versions of a campaign differ. `here` describes the open campaign, and `there` its copy.
pub struct Difference {
    pub topic: String,
    pub here: String,
    pub there: String,
}

pub fn differences(here: &Campaign, there: &Campaign) -> Vec<Difference> {
    let mut found = Vec::new();
    let mut compare = |topic: String, [here, there]: [String; 2]| {
        if here != there {
            found.push(Difference { topic, here, there });
        }
    };
    let both = [here, there];
    compare("The name".into(), both.map(|campaign| excerpt(campaign.name())));
    compare("The rules".into(), [(here, there), (there, here)].map(|(own, other)| differing_rules(own, other)));
    let newcomers = there.characters.iter().filter(|character| here.character(character.id).is_none());
    for character in here.characters.iter().chain(newcomers) {
        let descriptions = match both.map(|campaign| campaign.character(character.id)) {
            [Some(own), Some(other)] => character_differences([(here, own), (there, other)]),
            versions => versions.map(|version| if version.is_some() { "in the campaign" } else { "missing" }.into()),
        };
        compare(character.name().into(), descriptions);
    }
    for night in here.nights.iter().chain(there.nights.iter().filter(|night| here.night(night.number).is_none())) {
        // This describes the night in each version of the campaign. The text is empty where a version lacks the night.
        let in_both = |describe: &dyn Fn(&Campaign, &Night) -> String| {
            both.map(|campaign| campaign.night(night.number).map(|night| describe(campaign, night)).unwrap_or_default())
        };
        let or_none = |texts: [String; 2]| texts.map(|text| if text.is_empty() { "none".into() } else { text });
        let away = |campaign: &Campaign, night: &Night| {
            listed(night.away.iter().filter_map(|&id| campaign.character(id)).map(Character::name), "and")
        };
        let title = night.title();
        compare(
            title.clone(),
            both.map(|campaign| if campaign.night(night.number).is_some() { "planned" } else { "missing" }.into()),
        );
        compare(format!("{title}'s encounters"), or_none(in_both(&history::night_outline)));
        compare(
            format!("{title}'s date"),
            or_none(in_both(&|_, night| night.date.map(date::show).unwrap_or_default())),
        );
        compare(format!("Away on {}", title.to_lowercase()), or_none(in_both(&away)));
        compare(format!("{title}'s notes"), text_differences(in_both(&|_, night| night.notes.clone())));
        compare(format!("{title}'s recap"), text_differences(in_both(&|_, night| night.recap.clone())));
    }
    found
}

/// Names the preset of `own`, and any of its options that `other` sets differently.
fn differing_rules(own: &Campaign, other: &Campaign) -> String {
    let is_same_preset = own.rules.preset() == other.rules.preset();
    let settings = own
        .rules
        .settings()
        .into_iter()
        .filter(|setting| is_same_preset && other.rules.value(setting.key).as_ref() != Some(&setting.value));
    let options = settings.map(|setting| format!("{}={}", setting.key, setting.value));
    [own.rules.preset().title().to_owned()].into_iter().chain(options).collect::<Vec<_>>().join(", ")
}

/// Describes, for each of two versions of a character, what that version has and the other lacks.
fn character_differences(versions: [(&Campaign, &Character); 2]) -> [String; 2] {
    let histories = versions.map(|(campaign, character)| history::of(campaign, character));
    let mut differences = [0, 1].map(|place| {
        let own = versions[place].1;
        let other = versions[1 - place].1;
        let mut phrases = Vec::new();
        if own.standing != other.standing {
            phrases.push(own.standing.word().to_owned());
        }
        let entries = difference(&histories[place], &histories[1 - place]);
        phrases.extend(entries.into_iter().rev().map(|(_, text)| format!("“{text}”")));
        phrases
    });
    let [(campaign, own), (_, other)] = versions;
    if differences.iter().all(Vec::is_empty) && own.sheet() != other.sheet() {
        differences[1] = changes::between(own.sheet(), other.sheet(), &campaign.rules);
        if own.sheet().notes != other.sheet().notes {
            return text_differences([own, other].map(|version| version.sheet().notes.clone()))
                .map(|notes| format!("notes: {notes}"));
        }
    }
    differences.map(|phrases| if phrases.is_empty() { "nothing more".into() } else { phrases.join(", ") })
}

/// Quotes, for each of two texts, the lines that the other text lacks.
fn text_differences(texts: [String; 2]) -> [String; 2] {
    const MOST_LETTERS: usize = 300;
    let lines = texts.each_ref().map(|text| text.lines().collect::<Vec<_>>());
    [0, 1].map(|place| {
        match difference(&lines[place], &lines[1 - place]).into_iter().copied().collect::<Vec<_>>().join(" ") {
            extra if extra.is_empty() => "nothing more".into(),
            extra if extra.chars().count() > MOST_LETTERS => {
                format!("“{}…”", extra.chars().take(MOST_LETTERS).collect::<String>())
            }
            extra => format!("“{extra}”"),
        }
    })
}

/// Sentences on how far one version of an encounter has got, and on where its log first differs from the `others`.
pub fn version_in_words(own: &Encounter, others: &[&Encounter]) -> Vec<String> {
    const MOST_LINES: usize = 3;
    let state = own.state();
    let cast = log::Audience::Gm.names(state, &state.listed());
    let mut sentences = vec![format!(
        "{}, with {cast}: {}, after {}.",
        summary::title(own),
        summary::status(own),
        counted(own.steps().len(), "step")
    )];
    if others.iter().any(|other| other.setup().notes != own.setup().notes) {
        let [notes, _] = text_differences([own, others[0]].map(|version| version.setup().notes.clone()));
        sentences.push(format!("Its notes: {notes}"));
    }
    let shared_steps =
        |other: &&Encounter| own.steps().iter().zip(other.steps()).take_while(|(step, other)| step == other).count();
    if let Some(first_difference) = others.iter().map(shared_steps).min() {
        let lines = log::lines(own).into_iter().filter(|line| line.steps.end > first_difference).take(MOST_LINES);
        sentences.extend(lines.map(|line| format!("Step {}: {}", line.steps.start + 1, line.text())));
    }
    sentences
}
