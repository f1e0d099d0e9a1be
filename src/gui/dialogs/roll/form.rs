//! The form for a quick roll: who rolls, with what ability and against what. It has a row for each roller.

use egui::{Align, Layout, RichText, Ui, vec2};

use crate::dice::{self, Face};
use crate::encounter::{FollowerStatus, Input, QuickRoll, QuickRoller, RatingPart, RollDie, State, follower_abilities};
use crate::gui::dialogs::{body, press};
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Line, form_row};
use crate::limits;
use crate::notation::dice::read_face;
use crate::refusal::Result;
use crate::report::quick_rolls::{self, roller_name};
use crate::rules::dice_rule::DiceRule;
use crate::rules::fighter::{Id, Side};
use crate::rules::quick_roll::Against;
use crate::sheet::Rating;
use crate::words::{percent, signed};

/// The name that stands for an ability that the roller does not have.
const UNTRAINED: &str = "an untrained ability";
const DIE_WIDTH: f32 = 52.0;

/// One roller's row.
#[derive(Clone)]
struct Row {
    roller: QuickRoller,
    /// The names of the benefits and consequences that the GM has unticked, because they do not apply to this roll.
    left_out: Vec<String>,
    /// The roller's die and the opposing die, as typed.
    dice: [Line; 2],
}

impl Row {
    fn new(roller: QuickRoller) -> Self {
        Self { roller, left_out: Vec::new(), dice: Default::default() }
    }

    /// The name and amount of each benefit or consequence in this roller's rating, including any that are left out.
    fn consequences(&self, state: &State) -> Vec<(String, i16)> {
        let on_sheet = |(part, amount): (RatingPart, i32)| match part {
            RatingPart::Standing(name)
                if state.sheet(self.roller.who).consequences.iter().any(|held| held.name == name) =>
            {
                Some((name, amount as i16))
            }
            _ => None,
        };
        state.rating_parts(&self.roller).unwrap_or_default().into_iter().filter_map(on_sheet).collect()
    }

    /// The roller as they will roll. Their modifier is adjusted to cancel the benefits and consequences that are left
    /// out.
    fn roller(&self, state: &State) -> QuickRoller {
        let left_out = self.consequences(state).into_iter().filter(|(name, _)| self.left_out.contains(name));
        let cancelled: i16 = left_out.map(|(_, amount)| amount).sum();
        QuickRoller { modifier: self.roller.modifier - cancelled, ..self.roller.clone() }
    }
}

pub struct RollForm {
    rows: Vec<Row>,
    against: Against<Row>,
    /// Whether the roll takes the place of the roller's attack in this round.
    is_action: bool,
    /// Whether the first die's field still has to be given the keyboard focus.
    wants_focus: bool,
}

/// Everyone who could roll alone: the cast, each followed by their named followers.
fn candidates(state: &State) -> Vec<QuickRoller> {
    let mut all = Vec::new();
    for who in state.listed().into_iter().filter(|&id| state.leader(id) == id) {
        all.push(state.quick_roller(who));
        for (place, follower) in state.sheet(who).followers.iter().enumerate() {
            if !follower.name.is_empty()
                && state.part(who).follower(place, state.progress.round) != FollowerStatus::Lost
            {
                all.push(QuickRoller {
                    who,
                    follower: Some(place),
                    ability: follower.ability.clone(),
                    ..Default::default()
                });
            }
        }
    }
    all
}

fn is_same_person(first: &QuickRoller, second: &QuickRoller) -> bool {
    (first.who, first.follower) == (second.who, second.follower)
}

/// The names of the abilities that a roller has.
fn abilities(state: &State, roller: &QuickRoller) -> Vec<String> {
    let sheet = state.sheet(roller.who);
    match roller.follower {
        Some(place) => follower_abilities(&sheet.followers[place]).map(|(name, _)| name.to_owned()).collect(),
        None => sheet.rollable(state.rules.scale()).map(|(ability, _)| ability.name.clone()).collect(),
    }
}

/// The resistance or the difficulty that the form starts from.
fn usual_rating(dice: DiceRule) -> i16 {
    dice.resistance_named("Base").or(dice.scale().ordinary().map(Rating::number)).unwrap_or(0)
}

impl RollForm {
    pub fn new(state: &State) -> Self {
        let first = state.side_leader(state.players).unwrap_or_default();
        let against = match state.dice_rule() {
            Ok(dice) if dice.has_difficulties() => Against::Difficulty(0),
            dice => Against::Resistance(dice.map_or(0, usual_rating)),
        };
        Self { rows: vec![Row::new(state.quick_roller(first))], against, is_action: false, wants_focus: true }
    }

    /// The form for a roll that `who` makes in place of their attack. It starts out against their present target.
    pub fn as_action(state: &State, who: Id) -> Self {
        let mut form = Self { rows: vec![Row::new(state.quick_roller(who))], is_action: true, ..Self::new(state) };
        if let Some(foe) = state.part(who).condition().target {
            form.against = Against::Someone(Row::new(state.quick_roller(foe)));
        }
        form
    }

    /// Whether any die has been typed.
    pub fn has_dice(&self) -> bool {
        self.rows.iter().flat_map(|row| &row.dice).any(|die| !die.text.is_empty())
    }

    fn roll(&self, state: &State) -> QuickRoll {
        let rollers = self.rows.iter().map(|row| row.roller(state)).collect();
        QuickRoll { rollers, against: self.against.map(|row| row.roller(state)), is_action: self.is_action }
    }

    fn typed_dice(&self) -> impl Iterator<Item = &str> {
        let dice_per_row = if self.against.is_rolled() { 2 } else { 1 };
        self.rows.iter().flat_map(move |row| &row.dice[..dice_per_row]).map(|die| die.text.trim())
    }

    /// The faces as they were typed, with every empty field rolled.
    fn faces(&self, state: &State, roll: &QuickRoll) -> Result<Vec<Face>> {
        let roller = &mut dice::roller(None);
        let face = |(text, die): (&str, RollDie)| read_face(if text.is_empty() { "?" } else { text }, die, roller);
        self.typed_dice().zip(state.quick_dice(roll)?).map(face).collect()
    }

    /// Draws the form, and returns the roll and its dice once it is made.
    pub fn ui(&mut self, ui: &mut Ui, state: &State, is_in_a_fight: bool) -> Option<(QuickRoll, Vec<Face>)> {
        let dice = state.dice_rule().ok()?;
        form_row(ui, "Who", |ui| self.who_ui(ui, state));
        form_row(ui, "Against", |ui| self.against_ui(ui, state, dice));
        if let Against::Someone(row) = &mut self.against {
            form_row(ui, "", |ui| ui.push_id("opponent", |ui| rating_ui(ui, state, row)));
        }
        ui.separator();
        let entered = body(ui, 110.0, |ui| self.table_ui(ui, state, dice));
        let roll = self.roll(state);
        let ratings: Vec<i32> = roll.rollers.iter().filter_map(|roller| state.quick_rating(roller).ok()).collect();
        if let Some(chance) =
            state.quick_opposition(&roll).ok().and_then(|against| dice.group_chance(&ratings, &against))
        {
            ui.label(format!("The successes of each side are added up. The group wins {}.", percent(chance)));
        }
        if is_in_a_fight && !state.is_over() {
            ui.checkbox(&mut self.is_action, "In place of their attack");
        }
        let faces = self.faces(state, &roll);
        let faces = faces.and_then(|faces| state.play(Input::QuickRoll(roll.clone(), faces.clone())).map(|_| faces));
        let label = if !self.typed_dice().any(str::is_empty) {
            "Read the dice"
        } else if self.has_dice() {
            "Roll the rest"
        } else {
            "Roll"
        };
        let is_pressed = press(ui, label, faces.as_ref().err().map(|cause| cause.0.as_str()), entered);
        if is_pressed { Some((roll, faces.ok()?)) } else { None }
    }

    fn who_ui(&mut self, ui: &mut Ui, state: &State) {
        let mut choices: Vec<(String, Vec<QuickRoller>)> = Vec::new();
        for side in (0..state.sides.len() as u8).map(Side) {
            let is_there = |&id: &Id| state.stands(id) && state.part(id).side == side;
            let group: Vec<_> = state.ids().filter(is_there).map(|id| state.quick_roller(id)).collect();
            if group.len() > 1 {
                choices.push((format!("All of {}", state.side_in_words(side)), group));
            }
        }
        choices
            .extend(candidates(state).into_iter().map(|candidate| (roller_name(state, &candidate), vec![candidate])));
        let is_chosen = |(_, rollers): &(String, Vec<QuickRoller>)| {
            rollers.len() == self.rows.len() && is_same_person(&rollers[0], &self.rows[0].roller)
        };
        let labels: Vec<&String> = choices.iter().map(|(label, _)| label).collect();
        if let Some(picked) = widgets::dropdown(ui, "Who rolls", 190.0, &labels, choices.iter().position(is_chosen)) {
            let (_, rollers) = choices.swap_remove(picked);
            self.rows = rollers.into_iter().map(Row::new).collect();
            self.wants_focus = true;
        }
        if self.rows.len() > 1 {
            let mut names: Vec<String> = self.rows.iter().flat_map(|row| abilities(state, &row.roller)).collect();
            names.sort();
            names.dedup();
            let shared = names.iter().position(|name| self.rows.iter().all(|row| row.roller.ability == *name));
            widgets::caption(ui, "everyone rolls");
            if let Some(picked) = widgets::dropdown(ui, "What everyone rolls", 190.0, &names, shared) {
                for row in &mut self.rows {
                    row.roller.ability = names[picked].clone();
                }
                self.wants_focus = true;
            }
        }
    }

    fn against_ui(&mut self, ui: &mut Ui, state: &State, dice: DiceRule) {
        let others = candidates(state);
        let opponent = others.iter().rfind(|other| other.follower.is_none() && other.who != self.rows[0].roller.who);
        let mut kinds = vec![("A resistance", Against::Resistance(usual_rating(dice)))];
        if dice.has_difficulties() {
            kinds.insert(0, ("A difficulty", Against::Difficulty(0)));
        }
        if let Some(foe) = opponent {
            kinds.push(("Someone", Against::Someone(Row::new(foe.clone()))));
        }
        kinds.push(("Nothing", Against::Nothing));
        let chosen =
            kinds.iter().position(|(_, kind)| std::mem::discriminant(kind) == std::mem::discriminant(&self.against));
        let labels: Vec<&str> = kinds.iter().map(|(label, _)| *label).collect();
        if let Some(picked) = widgets::dropdown(ui, "What it is against", 190.0, &labels, chosen) {
            self.against = kinds.swap_remove(picked).1;
        }
        match &mut self.against {
            Against::Nothing => {}
            Against::Someone(row) => {
                let labels: Vec<String> = others.iter().map(|candidate| roller_name(state, candidate)).collect();
                let chosen = others.iter().position(|candidate| is_same_person(candidate, &row.roller));
                if let Some(picked) = widgets::dropdown(ui, "The opponent", 190.0, &labels, chosen) {
                    *row = Row::new(others[picked].clone());
                }
            }
            Against::Difficulty(rating) | Against::Resistance(rating) => {
                let named = dice.resistances();
                if !named.is_empty() {
                    let labels: Vec<String> =
                        named.iter().map(|&(name, number)| format!("{name} {}", state.rules.show(number))).collect();
                    let chosen = named.iter().position(|&(_, number)| number == *rating);
                    *rating = widgets::dropdown(ui, "A named resistance", 190.0, &labels, chosen)
                        .map_or(*rating, |place| named[place].1);
                }
                let typed = widgets::rating(ui, "the resistance", dice.scale(), dice.scale().rating(*rating));
                *rating = typed.flatten().map_or(*rating, Rating::number);
            }
        }
    }

    /// Draws a row for each roller, and returns whether Enter was pressed in one of the dice.
    fn table_ui(&mut self, ui: &mut Ui, state: &State, dice: DiceRule) -> bool {
        let against = state.quick_opposition(&self.roll(state)).unwrap_or_default();
        let dice_per_row = if against.is_rolled() { 2 } else { 1 };
        let heads = ["Their die", "Against"];
        let dice_left = ui.max_rect().right() - dice_per_row as f32 * (DIE_WIDTH + theme::GAP_XL) - theme::GAP_L;
        let cell = |place: usize, top: f32| {
            let corner = egui::pos2(dice_left + place as f32 * (DIE_WIDTH + theme::GAP_XL), top);
            egui::Rect::from_min_size(corner, vec2(DIE_WIDTH, theme::CONTROL_HEIGHT))
        };
        let head = widgets::row(ui, 14.0);
        for (place, text) in heads.into_iter().enumerate().take(dice_per_row) {
            let font = theme::regular(theme::SMALL);
            ui.painter().text(
                cell(place, head.top()).center_top(),
                egui::Align2::CENTER_TOP,
                text,
                font,
                palette(ui).quiet,
            );
        }
        let mut tops = Vec::new();
        for (index, row) in self.rows.iter_mut().enumerate() {
            tops.push(ui.cursor().top());
            ui.push_id(index, |ui| row_ui(ui, state, row, |rating| dice.quick_chance(rating, &against)));
        }
        // The fields for the dice are added last, so that Tab goes from one die straight to the next.
        let mut entered = false;
        for (row, top) in self.rows.iter_mut().zip(tops) {
            let name = roller_name(state, &row.roller);
            let names = [format!("{name}'s die"), format!("The die against {name}")];
            for (place, line) in row.dice.iter_mut().enumerate().take(dice_per_row) {
                let builder = egui::UiBuilder::new().id_salt((row.roller.who, place)).max_rect(cell(place, top));
                let (field, is_entered) = line.ui(&mut ui.new_child(builder), &names[place], "?", DIE_WIDTH);
                entered |= is_entered;
                if std::mem::take(&mut self.wants_focus) {
                    field.request_focus();
                }
                // Once a die is typed, Tab must go on to the next one and not into the list of faces.
                if field.changed() {
                    egui::Popup::close_all(ui.ctx());
                }
                if let Some(face) =
                    egui::Popup::menu(&field).show(|ui| widgets::faces_ui(ui, dice.die())).and_then(|shown| shown.inner)
                {
                    line.text = dice.die().show(face);
                }
            }
        }
        entered
    }
}

/// Draws a roller's row, apart from its dice. `chance` gives the chance of success for a rating.
fn row_ui(ui: &mut Ui, state: &State, row: &mut Row, chance: impl Fn(i32) -> Option<f64>) {
    let name = roller_name(state, &row.roller);
    let rating = state.quick_rating(&row.roller(state)).ok();
    form_row(ui, &name, |ui| {
        rating_ui(ui, state, row);
        if let Some(chance) = rating.and_then(chance) {
            ui.label(RichText::new(percent(chance)).color(palette(ui).accent))
                .on_hover_text("Their chance, without a point.");
        }
    });
    let consequences = row.consequences(state);
    if state.rating_parts(&row.roller).is_ok_and(|parts| parts.len() > 1) {
        form_row(ui, "", |ui| {
            widgets::caption(ui, quick_rolls::sum(state, &row.roller));
            for (consequence, amount) in consequences {
                match widgets::toggle(
                    ui,
                    &format!("{consequence} {} counts", signed(amount)),
                    !row.left_out.contains(&consequence),
                ) {
                    Some(true) => row.left_out.retain(|other| *other != consequence),
                    Some(false) => row.left_out.push(consequence),
                    None => {}
                }
            }
        });
    }
}

/// Draws a roller's ability and modifier, and the rating that they come to.
fn rating_ui(ui: &mut Ui, state: &State, row: &mut Row) {
    let name = roller_name(state, &row.roller);
    let mut names = abilities(state, &row.roller);
    let untrained_index = names.len();
    let chosen = names.iter().position(|ability| *ability == row.roller.ability).unwrap_or(untrained_index);
    // The list ends with one entry for an untrained ability. It keeps the name of the chosen ability, if the roller
    // lacks that.
    names.push(if chosen == untrained_index { row.roller.ability.clone() } else { UNTRAINED.into() });
    let label = |(place, ability): (usize, &String)| {
        let with_ability = QuickRoller { ability: ability.clone(), ..row.roller.clone() };
        let rating = state
            .rating_parts(&with_ability)
            .ok()
            .and_then(|parts| parts.first().map(|(_, rating)| state.rules.show(*rating)));
        let ability = match ability.as_str() {
            UNTRAINED => "Untrained".to_owned(),
            _ if place == untrained_index => format!("{ability}, untrained"),
            _ => ability.clone(),
        };
        format!("{ability} {}", rating.unwrap_or_default())
    };
    let labels: Vec<String> = names.iter().enumerate().map(label).collect();
    if let Some(picked) = widgets::dropdown(ui, &format!("{name}'s ability"), 190.0, &labels, Some(chosen)) {
        row.roller.ability = names.swap_remove(picked);
    }
    let modifier = widgets::stepper(ui, &format!("{name}'s modifier"), row.roller.modifier, limits::SHIFT);
    row.roller.modifier = modifier.unwrap_or(row.roller.modifier);
    let rating = state.quick_rating(&row.roller(state)).map(|rating| state.rules.show(rating)).unwrap_or_default();
    let text = if state.rules.scale().is_in_words() { rating } else { format!("target {rating}") };
    ui.allocate_ui_with_layout(vec2(86.0, theme::CONTROL_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(86.0);
        ui.label(widgets::strong(text, theme::BODY));
    });
}
