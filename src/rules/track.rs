//! The three Fudge wound tracks.

use super::exchange::Harm;
use super::fighter::Kit;
use super::options::{Knob, Mark, Shape, Value, Written, knob, read_row, rising};
use crate::refusal::Result;
use crate::sheet::rating::{LADDER, TERRIBLE};
use crate::sheet::{Severity, Wounds};
use crate::words::{excerpt, folded};

/// What one level of hit does to a track of rows. Ordered from least to most harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ticks {
    Nothing,
    /// A Scratch, if none is ticked.
    Graze,
    Boxes(Severity, u8),
    Out,
}

const ROW_WORDS: [&str; 3] = ["Scratch", "Hurt", "Very Hurt"];

impl Written for [Ticks; 7] {
    fn write(&self) -> String {
        let cell = |ticks| match ticks {
            Ticks::Nothing => "nothing".into(),
            Ticks::Graze => "graze".into(),
            Ticks::Boxes(row, 1) => ROW_WORDS[row as usize].into(),
            Ticks::Boxes(row, count) => format!("{count} {}", ROW_WORDS[row as usize]),
            Ticks::Out => "out".into(),
        };
        self.map(cell).join(",")
    }

    fn read(&mut self, text: &str) -> Result<()> {
        read_row(text, &LADDER, self, |cell| {
            let words = folded(cell);
            let counted = words.split_once(' ').and_then(|(count, row)| Some((count.parse().ok()?, row)));
            Ok(match counted.unwrap_or((1u8, &words)) {
                (1, "nothing") => Ticks::Nothing,
                (1, "graze") => Ticks::Graze,
                (1, "out") => Ticks::Out,
                (count @ 1..=9, "scratch" | "scratches") => Ticks::Boxes(Severity::Light, count),
                (count @ 1..=9, "hurt" | "hurts") => Ticks::Boxes(Severity::Hurt, count),
                (count @ 1..=9, "very hurt" | "very hurts") => Ticks::Boxes(Severity::Severe, count),
                _ => refuse!("{} is not nothing, graze, out, or a wound such as 2 Scratch or Very Hurt", excerpt(cell)),
            })
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Track {
    /// `ride`: a hit ticks boxes in one row.
    Rows { boxes: [i16; 3], hits: [Ticks; 7], penalties: [i16; 2] },
    /// `pools`: one line of boxes, filled from the left.
    Line { boxes: [i16; 2], first: [i16; 7], as_far_as: [i16; 7], penalty: i16 },
    /// `ordeal`: a named row, one box a hit.
    Ordeal { boxes: i16, ticks_at: i16 },
}

impl Track {
    /// The boxes in each row.
    #[inline]
    pub fn boxes(&self, kit: &Kit) -> Wounds {
        Wounds(match *self {
            Self::Rows { boxes, .. } => boxes.map(|count| count as u8),
            Self::Line { boxes: [scratches, injuries], .. } => [scratches as u8, 1, injuries as u8 - 1],
            Self::Ordeal { boxes, .. } => [kit.boxes.unwrap_or(boxes as u8), 0, 0],
        })
    }

    /// The nearest wounds to `wounds` that this track can show.
    pub fn fit(&self, kit: &Kit, wounds: Wounds) -> Wounds {
        let boxes = self.boxes(kit);
        let mut fitted = Wounds(Severity::ALL.map(|row| wounds[row].min(boxes[row])));
        if let (Self::Line { .. }, Some(worst)) = (self, fitted.worst()) {
            Severity::ALL.into_iter().filter(|&row| row < worst).for_each(|row| fitted[row] = boxes[row]);
        }
        fitted
    }

    /// What the wounds take from a roll.
    #[inline]
    pub fn penalty(&self, wounds: Wounds) -> i16 {
        match *self {
            Self::Rows { penalties: [hurt, severe], .. } => {
                (hurt * i16::from(wounds[Severity::Hurt] > 0)).max(severe * i16::from(wounds[Severity::Severe] > 0))
            }
            Self::Line { boxes: [scratches, _], penalty, .. } => {
                (wounds.total() as i16 - scratches + 1).max(0) * penalty
            }
            Self::Ordeal { .. } => 0,
        }
    }

    /// Takes a hit of `level`, from Terrible to Superb.
    #[inline]
    pub fn wound(&self, kit: &Kit, wounds: &mut Wounds, level: i16) -> Harm {
        let column = (level - TERRIBLE).clamp(0, 6) as usize;
        let boxes = self.boxes(kit);
        match self {
            Self::Rows { hits, .. } => tick_rows(wounds, boxes, hits[column]),
            Self::Line { first, as_far_as, .. } => {
                let ticked = wounds.total() as i16;
                let reach = match ticked {
                    _ if ticked < first[column] => first[column],
                    _ if ticked < as_far_as[column] => ticked + 1,
                    _ => return Harm::Nothing,
                };
                let mut left = reach as u8;
                for row in Severity::ALL {
                    wounds[row] = left.min(boxes[row]);
                    left -= wounds[row];
                }
                if left > 0 { Harm::Out } else { Harm::Wounded }
            }
            Self::Ordeal { ticks_at, .. } if level < *ticks_at => Harm::Nothing,
            Self::Ordeal { .. } => {
                wounds[Severity::Light] = (wounds[Severity::Light] + 1).min(boxes[Severity::Light]);
                if *wounds == boxes { Harm::Out } else { Harm::Wounded }
            }
        }
    }

    pub fn knobs(&mut self) -> Vec<Knob<'_>> {
        match self {
            Self::Rows { boxes, hits, penalties } => vec![
                knob(
                    "hits",
                    "What a hit does",
                    Mark::Rebuilt,
                    "The wounds that each level of hit ticks. A graze is a Scratch only if none is ticked.",
                    Value::Written(hits, Shape::Table(&LADDER, Box::new(Shape::Text))),
                ),
                knob(
                    "boxes",
                    "Wound boxes",
                    Mark::Source,
                    "A hit on a full row ticks one box in the next row with room; past the last, the fighter is out.",
                    Value::Numbers(boxes, &ROW_WORDS, 1..=9),
                ),
                knob(
                    "penalties",
                    "Wound penalties",
                    Mark::Source,
                    "Taken from every roll. Only the worse counts.",
                    Value::Numbers(penalties, &["Hurt", "Very Hurt"], 0..=9),
                ),
            ],
            Self::Line { boxes, first, as_far_as, penalty } => vec![
                knob(
                    "boxes",
                    "Wound boxes",
                    Mark::Source,
                    "One line, filled from the left. One box more than these is out.",
                    Value::Numbers(boxes, &["Scratches", "Injuries"], 1..=9),
                ),
                knob(
                    "hits",
                    "A hit ticks the first",
                    Mark::Source,
                    "The boxes that each level of hit fills.",
                    Value::Numbers(first, &LADDER, 0..=19),
                ),
                knob(
                    "overflow",
                    "Or one more, as far as box",
                    Mark::Source,
                    "If those are ticked already, the hit ticks the next box, up to this one. 0 is none.",
                    Value::Numbers(as_far_as, &LADDER, 0..=19),
                ),
                knob(
                    "penalty",
                    "Wound penalty",
                    Mark::Source,
                    "Taken from every roll once all scratches are ticked, and again for each injury.",
                    Value::Number(penalty, 0..=9),
                ),
            ],
            Self::Ordeal { boxes, ticks_at } => vec![
                knob(
                    "boxes",
                    "Boxes",
                    Mark::Source,
                    "For a contestant whose sheet names no number. All ticked is out.",
                    Value::Number(boxes, 1..=99),
                ),
                knob(
                    "ticks-at",
                    "A box is ticked at",
                    Mark::Source,
                    "A hit of this level or better ticks one box.",
                    Value::Level(ticks_at),
                ),
            ],
        }
    }

    pub fn check(&self) -> Result<()> {
        const REASON: &str = "a harder hit would do less";
        match self {
            Self::Rows { hits, penalties, .. } => {
                rising("hits", hits, REASON)?;
                rising("penalties", penalties, "a worse wound would cost less")
            }
            Self::Line { first, as_far_as, .. } => {
                rising("hits", first, REASON)?;
                rising("overflow", as_far_as, REASON)
            }
            Self::Ordeal { .. } => Ok(()),
        }
    }
}

#[inline]
fn tick_rows(wounds: &mut Wounds, boxes: Wounds, ticks: Ticks) -> Harm {
    let (row, count) = match ticks {
        Ticks::Graze if wounds[Severity::Light] == 0 => (Severity::Light, 1),
        Ticks::Nothing | Ticks::Graze => return Harm::Nothing,
        Ticks::Boxes(row, count) => (row, count),
        Ticks::Out => return Harm::Out,
    };
    match Severity::ALL.into_iter().find(|&next| next >= row && wounds[next] < boxes[next]) {
        Some(next) if next == row => wounds[row] = (wounds[row] + count).min(boxes[row]),
        Some(next) => wounds[next] += 1,
        None => return Harm::Out,
    }
    Harm::Wounded
}
