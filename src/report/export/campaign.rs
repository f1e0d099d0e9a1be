//! A night, or a whole campaign: for the GM a packet to run it from, and for the players the story so far.

use serde_json::json;

use super::html::{self, around, element, section};
use super::markdown::{self, literal};
use super::spreadsheet::{self, inert};
use super::{Format, Review, Style, analysis, paper, picture, series, svg, tables};
use crate::campaign::{Campaign, Night, Status};
use crate::encounter::Encounter;
use crate::odds::{Analysis, Monitor};
use crate::refusal::Result;
use crate::report::campaign::sheet_in_words;
use crate::report::history::{interludes, night_title};
use crate::report::log::Audience;
use crate::rules::Rules;
use crate::store::campaign::CampaignFolder;
use crate::words::counted;

/// More than this in one PNG could not be read.
const MOST_PICTURED: usize = 12;

/// All that an export needs of a campaign, so that it can be made on a worker.
pub struct Handout {
    campaign: Campaign,
    nights: Vec<(Night, Vec<Scene>)>,
    /// Why each encounter that is left out did not open.
    pub missing: Vec<String>,
}

struct Scene {
    encounter: Encounter,
    status: Status,
    analysis: Option<Analysis>,
}

impl Handout {
    /// One night, or all. Skipped encounters are left out, and those to come have the party as it stands.
    pub fn gather(folder: &mut CampaignFolder, night: Option<u32>) -> Result<Self> {
        let mut nights = folder.campaign().nights.clone();
        nights.retain(|one| night.is_none_or(|number| one.number == number));
        require!(!nights.is_empty(), "{} has no night {}", folder.campaign().name(), night.unwrap_or_default());
        folder.load_each(nights.iter().flat_map(|night| night.encounters.clone()));
        let (campaign, mut missing) = (folder.campaign().clone(), Vec::new());
        let mut scenes_of = |night: &Night| {
            let mut scenes = Vec::new();
            for (id, record) in campaign.records_of(night).filter(|(_, record)| !record.is_skipped()) {
                match folder.load(id) {
                    Ok((encounter, _)) => scenes.push(Scene { encounter, status: record.status, analysis: None }),
                    Err(cause) => missing.push(cause.0),
                }
            }
            scenes
        };
        let nights = nights.iter().map(|night| (night.clone(), scenes_of(night))).collect();
        Ok(Self { campaign, nights, missing })
    }

    pub fn played(&self) -> impl Iterator<Item = &Encounter> {
        self.nights.iter().flat_map(|(_, scenes)| scenes).map(|scene| &scene.encounter).filter(|one| one.has_begun())
    }

    /// Works out the chances in the encounters that are still to play, which may take some seconds each.
    pub fn forecast(&mut self, audience: Audience, monitor: &Monitor) {
        for scene in self.nights.iter_mut().flat_map(|(_, scenes)| scenes).filter(|scene| !scene.encounter.has_begun())
        {
            scene.analysis = analysis(&scene.encounter, audience, monitor);
        }
    }

    pub fn render(&self, format: Format, style: &Style) -> Result<Vec<u8>> {
        let is_for_gm = style.audience != Audience::Players;
        let mut nights = Vec::new();
        for (night, scenes) in &self.nights {
            let scenes = scenes.iter().filter(|scene| is_for_gm || scene.encounter.has_begun());
            let (statuses, reviews): (Vec<_>, Vec<_>) = scenes
                .map(|scene| (scene.status, Review::of(&scene.encounter, scene.analysis.as_ref(), style)))
                .unzip();
            let notes = if is_for_gm { night.notes.as_str() } else { "" };
            let (is_told, interludes) = (is_for_gm || !reviews.is_empty(), interludes(&self.campaign, night.number));
            nights.extend(is_told.then_some(Chapter { night, notes, statuses, reviews, interludes }));
        }
        require!(!nights.is_empty(), "nothing has been played yet, so there is nothing to tell the players");
        let title = self.campaign.name();
        let posters = |nights: Vec<Chapter>| {
            svg::posters(title, &nights.into_iter().flat_map(|night| night.reviews).collect::<Vec<_>>(), style.palette)
        };
        match format {
            Format::Html => Ok(self.page(&nights, is_for_gm).into()),
            Format::Markdown => Ok(wiki(title, &nights).into()),
            Format::Csv => spreadsheet::write(&records(&nights)),
            Format::Svg => Ok(posters(nights).into()),
            Format::Png => {
                let count = nights.iter().map(|night| night.reviews.len()).sum::<usize>();
                require!(
                    count <= MOST_PICTURED,
                    "a PNG holds {MOST_PICTURED} encounters at most; export one night, or SVG"
                );
                picture::png(&posters(nights))
            }
            Format::Json => {
                let night = |Chapter { night, reviews, .. }: &Chapter| {
                    let encounters: Vec<_> = reviews.iter().map(series::json).collect();
                    json!({ "number": night.number, "date": night.date.map(|date| date.to_string()), "encounters": encounters })
                };
                Ok(format!("{:#}\n", json!({ "title": title, "nights": nights.iter().map(night).collect::<Vec<_>>() }))
                    .into())
            }
        }
    }

    fn page(&self, nights: &[Chapter], is_for_gm: bool) -> String {
        let mut body = around("header", &element("h1", self.campaign.name()));
        if is_for_gm {
            body += &section("side", "The party as it stands", &around("div class=\"sheets\"", &self.party()));
            body += &self
                .missing
                .iter()
                .map(|cause| element("p class=\"faint\"", &format!("Left out: {cause}.")))
                .collect::<String>();
        } else if !self.missing.is_empty() {
            let gaps = counted(self.missing.len(), "encounter");
            body += &element("p class=\"faint\"", &format!("Left out: {gaps} that could not be read."));
        }
        let (mut presets, mut to_play): (_, Vec<&Rules>) = (Vec::new(), Vec::new());
        for Chapter { night, notes, reviews, interludes, .. } in nights {
            let mut scenes = html::paragraphs(notes);
            for review in reviews {
                let rules = &*review.encounter.state().rules;
                let mut scene = element("p class=\"faint\"", &review.subtitle());
                if review.encounter.has_begun() {
                    scene.extend(review.recap.iter().map(|text| element("p class=\"outline\"", text)));
                    scene += &(html::paragraphs(&review.encounter.setup().notes) + &html::graphs(review));
                } else {
                    scene += &paper::table(review);
                    to_play.extend((!to_play.contains(&rules)).then_some(rules));
                }
                presets.push(rules.preset());
                scenes += &section("scene", review.title(), &scene);
            }
            scenes.extend((!interludes.is_empty()).then(|| element("p class=\"outline\"", interludes)));
            body += &section("night", &night_title(night), &scenes);
        }
        body.extend(
            to_play
                .into_iter()
                .map(|rules| section("rules", &format!("Rules: {}", rules.preset().title()), &paper::rules(rules))),
        );
        html::document(self.campaign.name(), if is_for_gm { "paper" } else { "story" }, &presets, &body)
    }

    fn party(&self) -> String {
        let night = if let [(night, _)] = &self.nights[..] { Some(night) } else { None };
        let card = |hero: &crate::campaign::Character| {
            let standing = sheet_in_words(hero, night, &self.campaign.rules);
            around("article", &(element("h3", hero.name()) + &element("p", &standing)))
        };
        self.campaign.party().map(card).collect()
    }
}

/// One night, as its audience is told it.
struct Chapter<'a> {
    night: &'a Night,
    notes: &'a str,
    statuses: Vec<Status>,
    reviews: Vec<Review<'a>>,
    interludes: String,
}

fn wiki(title: &str, nights: &[Chapter]) -> String {
    let mut blocks = vec![format!("# {}", literal(title))];
    for Chapter { night, notes, reviews, interludes, .. } in nights {
        blocks.push(format!("## {}", night_title(night)));
        blocks.extend(markdown::paragraphs(notes));
        for review in reviews {
            blocks.extend([format!("### {}", literal(review.title())), literal(&review.subtitle())]);
            blocks.extend(review.recap.iter().map(|text| literal(text)));
            blocks.extend(markdown::paragraphs(&review.encounter.setup().notes));
            let cast = Some(tables::cast(review)).filter(|cast| !review.encounter.has_begun() && !cast.rows.is_empty());
            blocks.extend(cast.as_ref().map(markdown::grid));
        }
        blocks.extend((!interludes.is_empty()).then(|| literal(interludes)));
    }
    blocks.join("\n\n") + "\n"
}

fn records(nights: &[Chapter]) -> Vec<Vec<String>> {
    let mut records = vec!["night,date,encounter,rules,result,rounds,story".split(',').map(String::from).collect()];
    for Chapter { night, statuses, reviews, .. } in nights {
        for (status, review) in statuses.iter().zip(reviews) {
            let (state, date) = (review.encounter.state(), night.date.map(|date| date.to_string()).unwrap_or_default());
            let rounds = if review.encounter.has_begun() { state.progress.round } else { 0 };
            let (title, story) = (inert(review.title()), inert(&review.recap.join(" ")));
            let (rules, result) = (state.rules.preset().key().into(), status.word().into());
            records.push(vec![night.number.to_string(), date, title, rules, result, rounds.to_string(), story]);
        }
    }
    records
}
