//! The typeface and the colours of the two themes, which the window and the exported graphs share.

use egui::Color32;

use super::systems::Tone;
use super::tint::Tint;
use crate::encounter::State;
use crate::rules::fighter::{Id, Side};

pub static INTER: &[u8] = include_bytes!("../../assets/fonts/InterVariable.ttf");

/// The least contrast that WCAG allows between text and its background.
const LEAST_CONTRAST: f32 = 4.5;

#[derive(Debug, PartialEq, Eq)]
pub struct Palette {
    /// The background of the window, on which the panels and cards lie.
    pub table: Color32,
    pub panel: Color32,
    pub card: Color32,
    /// The background of the card that is in play.
    pub lit: Color32,
    pub button: Color32,
    /// The background behind dice and typed text.
    pub well: Color32,
    pub line: Color32,
    pub text: Color32,
    /// The colour of less important text.
    pub quiet: Color32,
    pub accent: Color32,
    pub good: Color32,
    pub bad: Color32,
    /// The sides' colours: blue, vermilion, green, purple, yellow, cyan, pink and grey. The first two, which most
    /// encounters use, can be told apart with every common kind of colour blindness.
    pub sides: [Color32; 8],
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub const DARK: Palette = Palette {
    table: hex(0x17181c),
    panel: hex(0x1e1f25),
    card: hex(0x22242b),
    lit: hex(0x292b33),
    button: hex(0x32343e),
    well: hex(0x141519),
    line: hex(0x393c47),
    text: hex(0xece9e2),
    quiet: hex(0xa9a69f),
    accent: hex(0xe6b655),
    good: hex(0x86c591),
    bad: hex(0xf2918a),
    sides: [
        hex(0x6db6e8),
        hex(0xee8e6f),
        hex(0x63c7a5),
        hex(0xbba0f0),
        hex(0xd9d06a),
        hex(0x7fdce6),
        hex(0xee97c4),
        hex(0xc2c6cf),
    ],
};

pub const LIGHT: Palette = Palette {
    table: hex(0xf1efe9),
    panel: hex(0xf9f8f4),
    card: hex(0xffffff),
    lit: hex(0xfffcf3),
    button: hex(0xe9e6de),
    well: hex(0xf6f4ef),
    line: hex(0xd2cec3),
    text: hex(0x21222a),
    quiet: hex(0x5f5d58),
    accent: hex(0x855a00),
    good: hex(0x236c35),
    bad: hex(0xb0281f),
    sides: [
        hex(0x0a62a3),
        hex(0xac3e0c),
        hex(0x006e52),
        hex(0x6a45b8),
        hex(0x6b6200),
        hex(0x006b7a),
        hex(0xa32d6e),
        hex(0x505663),
    ],
};

/// The names of the colours that the GM can pick for a character. They are the sides' colours, in the same order.
pub const SWATCH_NAMES: [&str; 8] = ["Blue", "Vermilion", "Green", "Purple", "Yellow", "Cyan", "Pink", "Grey"];

/// The red, green and blue that a sheet stores for the colour at `index` in [`SWATCH_NAMES`]. [`Palette::of_member`]
/// turns that into the right shade for either theme.
pub fn swatch(index: usize) -> [u8; 3] {
    let colour = DARK.sides[index % DARK.sides.len()];
    [colour.r(), colour.g(), colour.b()]
}

impl Palette {
    pub fn side(&self, side: Side) -> Color32 {
        self.sides[side.index() % self.sides.len()]
    }

    /// The colour of someone's name: their own, made legible, or their side's.
    pub fn tint(&self, Tint { side, own }: Tint) -> Color32 {
        own.map_or(self.side(side), |own| self.legible(own))
    }

    pub fn of_member(&self, state: &State, id: Id) -> Color32 {
        self.tint(Tint::of(state, id))
    }

    /// Adapts a character's own colour to this theme, mixing in the text's colour until it is easy to read.
    fn legible(&self, own: [u8; 3]) -> Color32 {
        if let Some(index) = (0..self.sides.len()).find(|&index| swatch(index) == own) {
            return self.sides[index];
        }
        let shades = (0..=10u8)
            .map(|step| Color32::from_rgb(own[0], own[1], own[2]).lerp_to_gamma(self.text, f32::from(step) / 10.0));
        shades.into_iter().find(|&shade| contrast(shade, self.button) >= LEAST_CONTRAST).unwrap_or(self.text)
    }

    /// The fill of a row that is in play, already played, or neither.
    pub fn row(&self, active: bool, done: bool) -> Color32 {
        match (active, done) {
            (true, _) => self.lit,
            (_, true) => self.table,
            _ => self.card,
        }
    }

    /// The background of the waiting exchange or roll, on a lit card.
    pub fn active_line(&self) -> Color32 {
        self.lit.lerp_to_gamma(self.accent, 0.08)
    }

    pub fn tone(&self, tone: Tone) -> Color32 {
        match tone {
            Tone::Plain => self.quiet,
            Tone::Bonus => self.accent,
            Tone::Harm => self.bad,
            Tone::Boon => self.good,
        }
    }
}

/// The WCAG contrast ratio.
pub fn contrast(a: Color32, b: Color32) -> f32 {
    let luminance = |colour: Color32| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_text_has_a_contrast_of_four_and_a_half() {
        for palette in [&DARK, &LIGHT] {
            let own = [[0, 0, 0], [255, 255, 255], [255, 255, 0], [0, 0, 160]].map(|colour| palette.legible(colour));
            let inks = [palette.text, palette.quiet, palette.accent, palette.good, palette.bad];
            for ink in inks.into_iter().chain(palette.sides).chain(own) {
                for ground in [palette.table, palette.panel, palette.card, palette.lit, palette.button, palette.well] {
                    assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?} is {}", contrast(ink, ground));
                }
            }
        }
    }
}
