//! Draws a campaign's history as plain shapes and labels, for the window and the exports alike. The chart has three
//! parts side by side, all of one height: the names of the rows, a column for each encounter, and the heroes' dice.

use egui::{Align2, Pos2, Rangef, Rect, pos2};

use super::findings::{is_defeat, is_success};
use super::{Column, Past};
use crate::report::luck::{Luck, ORDINARY};
use crate::report::plot::{Dash, Drawing, Font, Ink, Label, Measure, Shape, wrapped};
use crate::rules::fighter::Side;
use crate::words::capitalised;

// Lengths, in units of the text's size.
const NAMES_WIDTH: f32 = 8.5;
const DICE_WIDTH: f32 = 14.5;
/// The least and the greatest width of an encounter's column.
const COLUMN_WIDTH: [f32; 2] = [13.5, 20.0];
const PAD: f32 = 0.7;
/// The top and the bottom of the graph of the win chance.
const CHANCE: Rangef = Rangef { min: 3.4, max: 10.4 };
const LENGTH_TOP: f32 = 12.6;
const ROLLS_TOP: f32 = 17.6;
const HEROES_TOP: f32 = 19.8;
/// The height that a hero's row takes for each kind of dice that they have rolled.
const DICE_HEIGHT: f32 = 2.6;
const LEAST_HERO_HEIGHT: f32 = 4.2;
/// The graph of a hero's luck reaches this many standard deviations each way.
const MOST_DEVIATIONS: f64 = 4.0;

const PARTY: Ink = Ink::Side(Side(0));
const FOES: Ink = Ink::Side(Side(1));

pub struct Chart<'a> {
    past: &'a Past,
    /// The size of the smallest text, which all lengths follow.
    em: f32,
    measure: Measure<'a>,
    /// The top of each hero's row, and then the bottom of the last.
    edges: Vec<f32>,
    /// The longest length of any encounter, played or forecast, which sets the scale of the length bars.
    most_rounds: f64,
    /// The most rolls that a hero made in one encounter, which sets the scale of the heroes' bars.
    most_rolls: u32,
}

impl<'a> Chart<'a> {
    pub fn new(past: &'a Past, em: f32, measure: Measure<'a>) -> Self {
        let mut edges = vec![HEROES_TOP];
        for hero in &past.heroes {
            edges.push(edges[edges.len() - 1] + (hero.luck.len() as f32 * DICE_HEIGHT + 0.4).max(LEAST_HERO_HEIGHT));
        }
        let played = || past.columns.iter().flat_map(|column| &column.played);
        let lengths =
            played().map(|played| played.rounds.into()).chain(past.columns.iter().filter_map(Column::forecast_rounds));
        let most_rolls = played().flat_map(|played| &played.heroes).map(|(_, row)| row.rolls()).fold(1, u32::max);
        Self { past, em, measure, edges, most_rounds: lengths.fold(1.0, f64::max), most_rolls }
    }

    pub fn height(&self) -> f32 {
        self.edges[self.edges.len() - 1] * self.em
    }

    /// The widths in pixels of the left part, which has the names, and of the right part, which has the dice.
    pub fn margins(&self) -> [f32; 2] {
        [NAMES_WIDTH, DICE_WIDTH].map(|width| (width * self.em).round())
    }

    /// The width of each column, if `count` of them are to share `room`.
    pub fn column_width(&self, room: f32, count: usize) -> f32 {
        (room / count.max(1) as f32).clamp(COLUMN_WIDTH[0] * self.em, COLUMN_WIDTH[1] * self.em).floor()
    }

    /// Draws the left part of the chart, which has the name of each row.
    pub fn names(&self) -> Drawing {
        let mut pen = self.pen(NAMES_WIDTH, 0.0);
        pen.heading("Win chance", Ink::Text, CHANCE.center() - 0.7);
        pen.text("if played well", Ink::Quiet, 0.0, CHANCE.center() + 0.7);
        pen.heading("Length", Ink::Text, LENGTH_TOP + 1.6);
        pen.line([pos2(0.2, LENGTH_TOP + 2.8), pos2(0.2, LENGTH_TOP + 4.0)], Ink::Text, 2.0);
        pen.text("forecast", Ink::Quiet, 0.8, LENGTH_TOP + 3.4);
        pen.text("Rolls and harm", Ink::Quiet, 0.0, ROLLS_TOP + 1.2);
        for (hero, top) in self.past.heroes.iter().zip(&self.edges) {
            pen.heading(&hero.name, PARTY, top + 1.0);
        }
        pen.drawing
    }

    /// The column at `index`, `width` pixels wide.
    pub fn column(&self, index: usize, width: f32) -> Drawing {
        let column = &self.past.columns[index];
        let mut pen = self.pen(width / self.em, PAD);
        if index == 0 || self.past.columns[index - 1].night != column.night {
            pen.line([pos2(0.05, 0.0), pos2(0.05, self.height() / self.em)], Ink::Grid, 1.0);
            pen.text(&format!("Night {}", column.night), Ink::Quiet, PAD, 0.7);
        }
        pen.heading(&column.title, Ink::Text, 2.2);
        chance(&mut pen, column);
        self.length(&mut pen, column);
        if column.played.is_none() {
            return pen.drawing;
        }
        for (hero, top) in self.past.heroes.iter().zip(&self.edges) {
            let Some(row) = column.hero(hero.id) else {
                pen.text("not there", Ink::Quiet, PAD, top + 1.0);
                continue;
            };
            let end = PAD + (pen.across.span() - 2.6) * row.rolls() as f32 / self.most_rolls as f32;
            pen.area(Rect::from_x_y_ranges(PAD..=end, top + 0.4..=top + 1.6), PARTY, 0.8);
            pen.text(&row.rolls().to_string(), Ink::Text, end + 0.4, top + 1.0);
            pen.text(&row.harm, if row.went_out { Ink::Bad } else { Ink::Accent }, PAD, top + 2.6);
        }
        pen.drawing
    }

    /// Draws a bar for the rounds that an encounter took, with a tick at the length that was forecast.
    fn length(&self, pen: &mut Pen<'_>, column: &Column) {
        let Some(played) = &column.played else { return };
        let across = pen.across;
        let x = |rounds: f64| egui::lerp(across, (rounds / self.most_rounds) as f32);
        let bar = Rect::from_x_y_ranges(PAD..=x(played.rounds.into()), LENGTH_TOP + 1.0..=LENGTH_TOP + 2.2);
        pen.area(bar, if column.has_dragged() { Ink::Bad } else { Ink::Quiet }, 0.8);
        if let Some(mean) = column.forecast_rounds() {
            pen.line([pos2(x(mean), LENGTH_TOP + 0.6), pos2(x(mean), LENGTH_TOP + 2.6)], Ink::Text, 2.0);
        }
        pen.text(&column.length_words(), Ink::Quiet, PAD, LENGTH_TOP + 3.4);
    }

    /// Each hero's luck with each kind of dice, as a dot on a band. A dot that is on the band is ordinary luck.
    pub fn dice(&self) -> Drawing {
        let mut pen = self.pen(DICE_WIDTH, PAD);
        pen.text("Dice (shaded: ordinary)", Ink::Quiet, PAD, ROLLS_TOP + 1.2);
        let across = pen.across.shrink(0.5);
        let x = |deviations: f64| {
            egui::remap_clamp(deviations, -MOST_DEVIATIONS..=MOST_DEVIATIONS, across.min.into()..=across.max.into())
                as f32
        };
        for (hero, top) in self.past.heroes.iter().zip(&self.edges) {
            for (place, luck) in hero.luck.iter().enumerate() {
                let middle = top + 1.0 + place as f32 * DICE_HEIGHT;
                let band = Rect::from_x_y_ranges(x(-ORDINARY)..=x(ORDINARY), middle - 0.5..=middle + 0.5);
                pen.area(band, Ink::Text, 0.12);
                pen.line([band.center_top(), band.center_bottom()], Ink::Quiet, 1.0);
                let ink = if luck.is_ordinary() { Ink::Text } else { Ink::Accent };
                pen.dot(pos2(x(luck.deviations()), middle), ink);
                pen.text(&luck_words(luck), if luck.is_ordinary() { Ink::Quiet } else { ink }, PAD, middle + 1.2);
            }
        }
        pen.drawing
    }

    /// Starts a part of the chart, and draws the lines between its rows. `width` and `pad` are in units of the text's
    /// size.
    fn pen(&self, width: f32, pad: f32) -> Pen<'_> {
        let across = Rangef::new(pad, width - PAD);
        let mut pen = Pen { drawing: Drawing::default(), em: self.em, across, measure: self.measure };
        for y in [LENGTH_TOP, ROLLS_TOP] {
            pen.line([pos2(0.0, y), pos2(width, y)], Ink::Grid, 1.0);
        }
        pen
    }
}

fn luck_words(luck: &Luck) -> String {
    if luck.is_ordinary() { luck.words() } else { format!("{}: {}", luck.verdict(), luck.words()) }
}

/// Draws the win chance, filled from 50% in the colour of whoever is ahead, and the result under it.
fn chance(pen: &mut Pen<'_>, column: &Column) {
    let across = pen.across;
    let y = |chance: f64| egui::lerp(CHANCE.max..=CHANCE.min, chance as f32);
    let chances = column.foreseen.as_ref().map_or(&[][..], |foreseen| &foreseen.chances);
    let x = |place: usize| egui::lerp(across, place as f32 / chances.len() as f32);
    for (place, &(_, chance)) in chances.iter().enumerate() {
        let ink = if chance >= 0.5 { PARTY } else { FOES };
        pen.area(Rect::from_two_pos(pos2(x(place), y(0.5)), pos2(x(place + 1), y(chance))), ink, 0.55);
        pen.line([pos2(x(place), y(chance)), pos2(x(place + 1), y(chance))], ink, 1.5);
    }
    pen.line([pos2(across.min, y(0.5)), pos2(across.max, y(0.5))], Ink::Quiet, 0.7);
    let ink = match column.status {
        status if is_success(status) => PARTY,
        status if is_defeat(status) => FOES,
        _ => Ink::Text,
    };
    let middle = CHANCE.max + 1.1;
    let end = pen.write(&capitalised(column.result), Font { size: pen.em, is_bold: true }, ink, pos2(PAD, middle));
    pen.text(&column.forecast_words(), Ink::Quiet, end + 0.4, middle);
}

/// Adds shapes and text to a drawing. Its methods take positions in units of the text's size.
struct Pen<'a> {
    drawing: Drawing,
    em: f32,
    /// The horizontal range that text and bars may fill.
    across: Rangef,
    measure: Measure<'a>,
}

impl Pen<'_> {
    fn area(&mut self, rect: Rect, ink: Ink, fill: f32) {
        let rect = Rect::from_min_max((rect.min * self.em).round(), (rect.max * self.em).round());
        self.drawing.shapes.push(Shape::Areas(vec![rect], ink, fill));
    }

    fn line(&mut self, ends: [Pos2; 2], ink: Ink, pixels: f32) {
        self.drawing.shapes.push(Shape::Line(ends.map(|end| end * self.em).into(), ink, Dash::Solid, pixels));
    }

    fn dot(&mut self, centre: Pos2, ink: Ink) {
        // A drawing has no circles, so a dot is a polygon with this many corners.
        const CORNERS: u8 = 16;
        let corner = |corner: u8| {
            let angle = f32::from(corner) * std::f32::consts::TAU / f32::from(CORNERS);
            (centre + egui::Vec2::angled(angle) * 0.4) * self.em
        };
        self.drawing.shapes.push(Shape::Polygon((0..CORNERS).map(corner).collect(), ink, 1.0));
    }

    fn text(&mut self, text: &str, ink: Ink, left: f32, middle: f32) {
        self.write(text, Font { size: self.em, is_bold: false }, ink, pos2(left, middle));
    }

    fn heading(&mut self, text: &str, ink: Ink, middle: f32) {
        self.write(text, Font { size: self.em * 1.15, is_bold: true }, ink, pos2(self.across.min, middle));
    }

    /// Writes one line, cut short if it has no room, and returns where it ends.
    fn write(&mut self, text: &str, font: Font, ink: Ink, at: Pos2) -> f32 {
        let room = (self.across.max + PAD / 2.0 - at.x) * self.em;
        let text = match wrapped(text, font, room - font.size, self.measure).first() {
            None => return at.x,
            Some(start) if (self.measure)(text, font) > room => format!("{start}…"),
            Some(_) => text.into(),
        };
        let label = Label::new(&text, font, ink, (at * self.em, Align2::LEFT_CENTER), self.measure);
        self.drawing.labels.push_mut(label).rect.right() / self.em
    }
}
