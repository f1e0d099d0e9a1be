//! The campaign's own file. Each deed, encounter and record has a line, so that a change is small in a diff.

use super::convert::{each, same_variants};
use super::document::{self, LATEST, PREAMBLE, Place, Version, damage_at};
use super::notation::{DateText, FileNameText, RatingText, RuleOptions};
use super::v2::sheets::Gallery;
use super::v2::types as v2;
use crate::campaign::{Campaign, Care, Character, Deed, Night, Record, Role, Slot, Status};
use crate::refusal::Result;
use crate::sheet::{Scale, Sheet, Toll};
use crate::store::{Cause, FileKind};

same_variants!([v2::Role] <=> Role: Hero, Foe);
same_variants!([v2::Progression] <=> Status: Prepared, UnderWay, Won, Lost, Drawn, Passed, Failed, Escaped, Caught);

pub fn read_campaign(text: &str) -> Result<Campaign, Cause> {
    let Version::Two = document::check_header(text, FileKind::Campaign)? else {
        return Err(Cause::at(text, 0, "format 1 has no campaigns"));
    };
    let v2::CampaignFile { title, rules, characters, nights, seen, portraits, .. } =
        document::parse(text, FileKind::Campaign)?;
    let gallery = Gallery::read(portraits);
    let character =
        |(place, one)| character(one, &gallery).map_err(|cause| damage_at(text, Place::Character(place), cause));
    let record = |v2::Record { file, title, status, bytes, without }| {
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
    let character = |one: &Character| v2::Character {
        id: one.id,
        role: one.role.into(),
        joined_as: one.joined_as.clone(),
        sheet: (&one.sheet).into(),
        history: each(one.history.clone()),
    };
    let record = |(file, Record { title, status, bytes, without })| v2::Record {
        file: FileNameText(file),
        title,
        status: status.into(),
        bytes,
        without,
    };
    let file = v2::CampaignFile {
        format: LATEST,
        kind: v2::FileKind::Campaign,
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
    v2::Character { id, role, joined_as, sheet, history }: v2::Character,
    gallery: &Gallery,
) -> Result<Character> {
    let sheet = gallery.sheet(sheet)?;
    sheet.check(Scale::Unrated)?;
    let history = history.into_iter().map(|one| deed(one, gallery)).collect::<Result<_>>()?;
    Ok(Character { id, role: role.into(), joined_as, sheet, history })
}

fn deed(deed: v2::Deed, gallery: &Gallery) -> Result<Deed> {
    let marks = |sheet: Option<Box<v2::Sheet>>| sheet.map_or(Ok(Sheet::default()), |sheet| gallery.sheet(*sheet));
    Ok(match deed {
        v2::Deed::Fought { file, before: None, after: None } => Deed::Fought { file: file.0, toll: None },
        v2::Deed::Fought { file, before, after } => {
            Deed::Fought { file: file.0, toll: Some(Box::new(Toll { before: marks(before)?, after: marks(after)? })) }
        }
        v2::Deed::Rested { night } => Deed::Tended { night, care: Care::Rest },
        v2::Deed::Recovered { night } => Deed::Tended { night, care: Care::Recovery },
        v2::Deed::Awarded { night, experience, points, reason } => Deed::Awarded { night, experience, points, reason },
        v2::Deed::Raised { night, ability, from, to, cost } => {
            let to = to.0.all().next().ok_or_else(|| refusal!("{ability} is raised to no rating"))?;
            Deed::Raised { night, ability, from: from.0.on(to.scale()), to, cost }
        }
    })
}

impl From<Deed> for v2::Deed {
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

impl From<v2::Night> for Night {
    fn from(v2::Night { number, date, notes, away, encounters }: v2::Night) -> Self {
        let slot =
            |v2::Slot { file, skipped, carried }| Slot { file: file.0, is_skipped: skipped, is_carried: carried };
        Self { number, date: date.map(|date| date.0), notes, away, slots: encounters.into_iter().map(slot).collect() }
    }
}

impl From<Night> for v2::Night {
    fn from(Night { number, date, notes, away, slots }: Night) -> Self {
        let slot = |Slot { file, is_skipped, is_carried }| v2::Slot {
            file: FileNameText(file),
            skipped: is_skipped,
            carried: is_carried,
        };
        Self { number, date: date.map(DateText), notes, away, encounters: slots.into_iter().map(slot).collect() }
    }
}
