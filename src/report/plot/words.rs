//! The words on either side of a row: its name on the left, and its present values on the right.

use super::drawing::{Font, Ink, Measure, wrapped};
use super::figure::Row;

/// A row's words, broken into lines.
pub struct RowWords {
    title: Vec<String>,
    note: Vec<String>,
    large: Vec<String>,
    small: Vec<String>,
}

/// One line of text, with its font and its ink.
pub type Line<'a> = (&'a str, Font, Ink);

pub fn title_font(small: Font) -> Font {
    Font { size: small.size * 1.15, is_bold: true }
}

fn large_font(small: Font) -> Font {
    Font { size: small.size * 1.7, is_bold: true }
}

impl RowWords {
    /// Breaks a row's words to fit the `widths` of its left and right columns. If `can_be_clicked`, the title of a
    /// folded lane gets an arrow.
    pub fn of(row: &Row, widths: [f32; 2], small: Font, can_be_clicked: bool, measure: Measure<'_>) -> Self {
        let arrow = row.fold.filter(|_| can_be_clicked).map_or("", |fold| if fold.is_open { " ▲" } else { " ▼" });
        Self {
            title: wrapped(&format!("{}{arrow}", row.title), title_font(small), widths[0], measure),
            note: wrapped(&row.note, small, widths[0], measure),
            large: wrapped(&row.present.large, large_font(small), widths[1], measure),
            small: wrapped(&row.present.small, Font { is_bold: row.present.is_alarming, ..small }, widths[1], measure),
        }
    }

    /// The lines on the left of `row`, and those on its right.
    pub fn columns(&self, row: &Row, small: Font) -> [Vec<Line<'_>>; 2] {
        fn styled(lines: &[String], font: Font, ink: Ink) -> impl Iterator<Item = Line<'_>> {
            lines.iter().map(move |line| (line.as_str(), font, ink))
        }
        let is_alarming = row.present.is_alarming;
        let value_ink = if row.present.large == "0" { Ink::Quiet } else { row.ink };
        let risk = styled(
            &self.small,
            Font { is_bold: is_alarming, ..small },
            if is_alarming { Ink::Bad } else { Ink::Quiet },
        );
        [
            styled(&self.title, title_font(small), row.ink).chain(styled(&self.note, small, Ink::Quiet)).collect(),
            styled(&self.large, large_font(small), value_ink).chain(risk).collect(),
        ]
    }

    /// The height of the taller column.
    pub fn height(&self, row: &Row, small: Font) -> f32 {
        let [left, right] =
            self.columns(row, small).map(|lines| lines.iter().map(|(_, font, _)| font.line_height()).sum::<f32>());
        left.max(right)
    }
}
