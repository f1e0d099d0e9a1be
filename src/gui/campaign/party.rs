//! Shows the party as it stands, and the foes whom the GM has kept to be met again.

use crate::gui::campaign_action::CampaignAction;
use egui::{Ui, vec2};

use crate::campaign::{Campaign, Care, Character, Night, Role, Standing};
use crate::encounter::Ruling;
use crate::gui::command::{Command, Commands, Subject};
use crate::gui::dialogs::{Advance, Award};
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::card::{BoxRow, Card, Tone, Topic};
use crate::report::{changes, phrases};
use crate::rules::fighter::Side;
use crate::rules::{Preset, Rules};
use crate::sheet::{Conflict, Wounds};

/// The two ways of healing between encounters, each with its button's label and tooltip.
const CARE_BUTTONS: [(Care, &str, &str); 2] = [
    (Care::Rest, "Rest", "Mends one level of wound, and takes 5 off each benefit and consequence."),
    (
        Care::Recovery,
        "Recover fully",
        "As between game nights: wounds, consequences, banes, ticks and downgrades go, and followers get up.",
    ),
];

/// Draws the party. `cards` has a card for each of the campaign's characters.
pub fn ui(ui: &mut Ui, campaign: &Campaign, night: &Night, cards: &[Card], out: &mut Commands) {
    let title = |ui: &mut Ui, _: &mut Commands| {
        ui.heading("The party");
    };
    widgets::left_and_right(ui, out, title, |ui, out| {
        for (care, label, help) in CARE_BUTTONS.into_iter().rev() {
            let action = if care == Care::Rest { CampaignAction::Rest } else { CampaignAction::Recover };
            out.on(&ui.button(label).on_hover_text(help), action);
        }
    });
    let cards_ui = |ui: &mut Ui, title: &str, is_among: &dyn Fn(&Character) -> bool, out: &mut Commands| {
        for (place, (character, card)) in
            campaign.characters.iter().zip(cards).filter(|(character, _)| is_among(character)).enumerate()
        {
            if place == 0 && !title.is_empty() {
                widgets::section(ui, title);
            }
            ui.push_id(character.id, |ui| card_ui(ui, campaign, night, character, card, out));
        }
    };
    cards_ui(ui, "", &Character::is_in_party, out);
    let is_empty = campaign.party().next().is_none();
    if is_empty {
        ui.weak(
            "Nobody yet. The heroes that you add here are in every encounter, and take their wounds from one \
             to the next.",
        );
    }
    ui.horizontal_wrapped(|ui| {
        let button = if is_empty { widgets::primary } else { widgets::quiet };
        out.on(&button(ui, "+ Add a hero"), CampaignAction::AddHero);
        if !is_empty {
            out.on(&widgets::quiet(ui, CampaignAction::Award.label()), CampaignAction::Award);
        }
    });
    cards_ui(
        ui,
        "Foes to meet again",
        &|character| character.role == Role::Foe && character.standing == Standing::Active,
        out,
    );
    cards_ui(ui, "Dead or retired", &|character| character.standing != Standing::Active, out);
}

/// The chips for a character. They are the chips of the character's card that matter between encounters, and then any
/// harm from other kinds of conflict, banes, fallen followers and experience.
fn chips(campaign: &Campaign, character: &Character, card: &Card) -> Vec<(String, Tone)> {
    let is_shown = |topic| !matches!(topic, Topic::Edge | Topic::Armour | Topic::Bane | Topic::Held | Topic::Risk);
    let mut chips: Vec<(String, Tone)> =
        card.chips.iter().filter(|chip| is_shown(chip.topic)).map(|chip| (chip.text.clone(), chip.tone)).collect();
    let sheet = character.sheet();
    for conflict in Conflict::ALL {
        if conflict != campaign.rules.conflict() && sheet.harm[conflict] != Wounds::NONE {
            chips.push((format!("harm from a {}", conflict.name()), Tone::Harm));
        }
    }
    let banes_and_losses = sheet.banes.iter().cloned().chain(changes::followers_down(sheet, &campaign.rules));
    chips.extend(banes_and_losses.map(|text| (text, Tone::Harm)));
    if sheet.experience > 0 {
        chips.push((format!("{} experience", sheet.experience), Tone::Plain));
    }
    chips
}

/// Describes the ability in use, for a character who has no rating for the campaign's rules.
fn rating_for_other_rules(character: &Character, campaign: &Campaign) -> Option<String> {
    let sheet = character.sheet();
    let is_rated = sheet.abilities.iter().any(|ability| ability.suits(campaign.rules.scale()));
    let ability = sheet.ability().filter(|_| !is_rated)?;
    let other = Rules::new(Preset::reading(ability.rating.all().next()?.scale()));
    Some(format!("{}, for other rules", phrases::ability(ability, &other)))
}

fn card_ui(ui: &mut Ui, campaign: &Campaign, night: &Night, character: &Character, card: &Card, out: &mut Commands) {
    let colours = palette(ui);
    let name = character.name();
    let is_away = night.away.contains(&character.id) || character.standing != Standing::Active;
    let frame = widgets::card_frame(ui).fill(if is_away { colours.table } else { colours.card });
    widgets::framed(ui, frame.inner_margin(egui::Margin::symmetric(14, 7)), |ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, theme::GAP_S);
        let rect = widgets::row(ui, theme::CONTROL_HEIGHT);
        let mut buttons = widgets::overlay(ui, rect);
        let more = widgets::icon(&mut buttons, "•••", &format!("More for {name}"));
        widgets::menu(&more, |ui| menu_ui(ui, night, character, out));
        let head = rect.with_max_x(more.rect.left());
        let open = widgets::hotspot(ui, head, "sheet", || format!("{name}'s sheet")).on_hover_text("Open the sheet");
        out.on(&open, Command::Sheet(Some(Subject::Character(character.id))));
        let mut strip = Strip::from_left(ui, head, head.center().y);
        let custom_colour =
            character.sheet().colour.map(|[red, green, blue]| egui::Color32::from_rgb(red, green, blue));
        let side = if character.role == Role::Foe { Side(1) } else { Side(0) };
        let colour = custom_colour.unwrap_or(colours.side(side));
        strip.text(name, theme::bold(theme::NAME), if is_away { colours.quiet } else { colour });
        if is_away {
            let why =
                if character.standing == Standing::Active { "away this night" } else { character.standing.word() };
            strip.small(why, colours.quiet);
            return;
        }
        match rating_for_other_rules(character, campaign) {
            Some(words) => {
                strip.small(&words, colours.quiet);
            }
            None if card.rating.is_empty() => {}
            None => {
                strip.small(&card.ability, colours.quiet);
                let plate = strip.rating(&card.rating);
                ui.interact(plate, ui.make_persistent_id("rating"), egui::Sense::hover())
                    .on_hover_text(card.sum.join("\n"));
            }
        }
        if !card.track.is_empty() {
            let rect = widgets::row(ui, 20.0);
            let help = |_: &BoxRow| "Click to tick it, or to clear it.".to_owned();
            let mut strip = Strip::from_left(ui, rect, rect.center().y);
            let ruling = strip.boxes(card, Some(&help));
            strip.harm(card);
            if let Some(Ruling::Wounds(wounds)) = ruling {
                let id = character.id;
                let number = night.number;
                let conflict = campaign.rules.conflict();
                out.change_campaign_quietly(&format!("{name}'s wounds"), move |campaign| {
                    campaign.character_mut(id)?.edit(number, |sheet| sheet.harm[conflict] = wounds)
                });
            }
        }
        let chips = chips(campaign, character, card);
        if !chips.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for (text, tone) in chips {
                    widgets::chip(ui, &text, if tone == Tone::Harm { colours.bad } else { colours.quiet });
                }
            });
        }
    });
}

fn menu_ui(ui: &mut Ui, night: &Night, character: &Character, out: &mut Commands) {
    let id = character.id;
    let number = night.number;
    let name = character.name().to_owned();
    let is_away = night.away.contains(&character.id);
    out.on(&ui.button("Open the sheet"), Command::Sheet(Some(Subject::Character(id))));
    if character.is_in_party() {
        if ui.button(if is_away { "Here this night" } else { "Away this night" }).clicked() {
            out.change_campaign_quietly(&format!("whether {name} is away"), move |campaign| {
                campaign.set_away(number, id, !is_away)
            });
        }
        if ui.button("Award…").clicked() {
            out.dialog(Award::new(number, vec![id]));
        }
    }
    if ui.button("Raise an ability…").clicked() {
        out.dialog(Advance::new(number, id));
    }
    ui.separator();
    for (care, label, help) in CARE_BUTTONS {
        if ui.button(format!("{label}, alone")).on_hover_text(help).clicked() {
            out.change_campaign_quietly(&label.to_lowercase(), move |campaign| {
                campaign.character_mut(id)?.give_care(number, care);
                Ok(())
            });
        }
    }
    ui.separator();
    let standings = [(Standing::Active, "Bring back"), (Standing::Dead, "Mark as dead"), (Standing::Retired, "Retire")];
    for (standing, label) in standings.into_iter().filter(|&(standing, _)| standing != character.standing) {
        if ui.button(label).on_hover_text("Their sheet and their history stay.").clicked() {
            out.change_campaign_quietly(&format!("marking {name} as {}", standing.word()), move |campaign| {
                campaign.character_mut(id).map(|character| character.standing = standing)
            });
        }
    }
    if ui.button("Remove from the campaign").clicked() {
        out.change_campaign(&format!("removing {name}"), move |campaign| {
            campaign.characters.retain(|character| character.id != id);
            Ok(format!("{name} is no longer in the campaign."))
        });
    }
}
