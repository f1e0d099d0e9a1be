//! The campaign's own file. Each deed, encounter and record has a line, so that a change is small in a diff.

use super::convert::{each, same_variants};
use super::document::{self, LATEST, PREAMBLE, Place, Version, damage_at};
use super::latest::sheets::Gallery;
use super::latest::types as stored;
use super::notation::{DateText, FileNameText, RatingText, RuleOptions};
use crate::campaign::{Campaign, Care, Character, Deed, Night, Record, Role, Slot, Status};
use crate::refusal::Result;
use crate::sheet::{Scale, Sheet, Toll};
use crate::store::{Cause, FileKind};

same_variants!([stored::Role] <=> Role: Hero, Foe);
same_variants!([stored::Progression] <=> Status: Prepared, UnderWay, Won, Lost, Drawn, Passed, Failed, Escaped, Caught);

pub fn read_campaign(text: &str) -> Result<Campaign, Cause> {
    let Version::Two = document::check_header(text, FileKind::Campaign)? else {
        return Err(Cause::at(text, 0, "format 1 has no campaigns"));
    };
    let stored::CampaignFile { title, rules, characters, nights, seen, portraits, .. } =
        document::parse(text, FileKind::Campaign)?;
    let gallery = Gallery::read(portraits);
    let character =
        |(place, one)| character(one, &gallery).map_err(|cause| damage_at(text, Place::Character(place), cause));
    let record = |stored::Record { file, title, status, bytes, without }| {
        (file.0, Record { title, status: status.into(), bytes, without })
    };
    let campaign = Campaign {
        title,
        rules: rules.0,
        characters: characters.into_iter().enumerate().map(character).collect::<Result<_, _>>()?,
        nights: each(nights),
        records: seen.into_iter().map(record).collect(),
    };
    campaign.check().map_err(|cause| damage_at(text, Place::Nights, cause))?;
    Ok(campaign)
}

pub fn write_campaign(campaign: &Campaign) -> String {
    let character = |one: &Character| stored::Character {
        id: one.id,
        role: one.role.into(),
        joined_as: one.joined_as.clone(),
        sheet: (&one.sheet).into(),
        history: each(one.history.clone()),
    };
    let record = |(file, Record { title, status, bytes, without })| stored::Record {
        file: FileNameText(file),
        title,
        status: status.into(),
        bytes,
        without,
    };
    let file = stored::CampaignFile {
        format: LATEST,
        kind: stored::FileKind::Campaign,
        title: campaign.title.clone(),
        rules: RuleOptions(campaign.rules.clone()),
        characters: campaign.characters.iter().map(character).collect(),
        nights: each(campaign.nights.clone()),
        seen: campaign.records.clone().into_iter().map(record).collect(),
        portraits: Gallery::write(campaign.characters.iter().map(|one| &one.sheet)),
    };
    format!("{PREAMBLE}{}\n", document::pretty(&file, 4))
}

fn character(
    stored::Character { id, role, joined_as, sheet, history }: stored::Character,
    gallery: &Gallery,
) -> Result<Character> {
    let sheet = gallery.sheet(sheet)?;
    sheet.check(Scale::Unrated)?;
    let history = history.into_iter().map(|one| deed(one, gallery)).collect::<Result<_>>()?;
    Ok(Character { id, role: role.into(), joined_as, sheet, history })
}

fn deed(deed: stored::Deed, gallery: &Gallery) -> Result<Deed> {
    let marks = |sheet: Option<Box<stored::Sheet>>| sheet.map_or(Ok(Sheet::default()), |sheet| gallery.sheet(*sheet));
    Ok(match deed {
        stored::Deed::Fought { file, before: None, after: None } => Deed::Fought { file: file.0, toll: None },
        stored::Deed::Fought { file, before, after } => {
            Deed::Fought { file: file.0, toll: Some(Box::new(Toll { before: marks(before)?, after: marks(after)? })) }
        }
        stored::Deed::Rested { night } => Deed::Tended { night, care: Care::Rest },
        stored::Deed::Recovered { night } => Deed::Tended { night, care: Care::Recovery },
        stored::Deed::Awarded { night, experience, points, reason } => {
            Deed::Awarded { night, experience, points, reason }
        }
        stored::Deed::Raised { night, ability, from, to, cost } => {
            let to = to.0.all().next().ok_or_else(|| refusal!("{ability} is raised to no rating"))?;
            Deed::Raised { night, ability, from: from.0.on(to.scale()), to, cost }
        }
    })
}

impl From<Deed> for stored::Deed {
    fn from(deed: Deed) -> Self {
        let marks = |sheet: &Sheet| (*sheet != Sheet::default()).then(|| Box::new(sheet.into()));
        match deed {
            Deed::Fought { file, toll } => {
                let [before, after] = toll.map(|toll| [&toll.before, &toll.after].map(marks)).unwrap_or_default();
                Self::Fought { file: FileNameText(file), before, after }
            }
            Deed::Tended { night, care: Care::Rest } => Self::Rested { night },
            Deed::Tended { night, care: Care::Recovery } => Self::Recovered { night },
            Deed::Awarded { night, experience, points, reason } => Self::Awarded { night, experience, points, reason },
            Deed::Raised { night, ability, from, to, cost } => {
                let [from, to] = [from, Some(to)].map(|rating| RatingText(rating.map(Into::into).unwrap_or_default()));
                Self::Raised { night, ability, from, to, cost }
            }
        }
    }
}

impl From<stored::Night> for Night {
    fn from(stored::Night { number, date, notes, away, encounters }: stored::Night) -> Self {
        let slot =
            |stored::Slot { file, skipped, carried }| Slot { file: file.0, is_skipped: skipped, is_carried: carried };
        Self { number, date: date.map(|date| date.0), notes, away, slots: encounters.into_iter().map(slot).collect() }
    }
}

impl From<Night> for stored::Night {
    fn from(Night { number, date, notes, away, slots }: Night) -> Self {
        let slot = |Slot { file, is_skipped, is_carried }| stored::Slot {
            file: FileNameText(file),
            skipped: is_skipped,
            carried: is_carried,
        };
        Self { number, date: date.map(DateText), notes, away, encounters: slots.into_iter().map(slot).collect() }
    }
}
