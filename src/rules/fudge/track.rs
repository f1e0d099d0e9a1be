//! The three Fudge wound tracks.

use crate::refusal::Result;
use crate::rules::exchange::Harm;
use crate::rules::fighter::Stats;
use crate::rules::options::Provenance::{Rebuilt, Source};
use crate::rules::options::{RuleOption, TextValue, Value, ValueKind, read_row, rising};
use crate::sheet::rating::{LADDER, TERRIBLE};
use crate::sheet::{Severity, Wounds};
use crate::words::{excerpt, folded};

/// What one level of hit does to a track of rows. Ordered from least to most harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ticks {
    Nothing,
    /// Ticks a Scratch, but only if none is ticked yet.
    Graze,
    Boxes(Severity, u8),
    Out,
}

const ROW_WORDS: [&str; 3] = ["Scratch", "Hurt", "Very Hurt"];

/// The choices that the rules editor offers for a hit. Typed text may give any count of boxes up to 9.
const USUAL_TICKS: [&str; 12] = [
    "nothing",
    "graze",
    "Scratch",
    "2 Scratch",
    "3 Scratch",
    "4 Scratch",
    "Hurt",
    "2 Hurt",
    "3 Hurt",
    "Very Hurt",
    "2 Very Hurt",
    "out",
];

impl TextValue for [Ticks; 7] {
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

/// How hits become wounds. Each array of seven has an entry for each level of hit, from Terrible to Superb.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WoundTrack {
    /// The track of the riding presets, in which a hit ticks boxes in one row.
    Rows {
        /// The number of boxes for Scratches, Hurts and Very Hurts.
        boxes: [i16; 3],
        hits: [Ticks; 7],
        /// What being Hurt, and being Very Hurt, takes from a roll.
        penalties: [i16; 2],
    },
    /// The track of the pool presets: one line of boxes, filled from the left.
    Line {
        /// The number of boxes for scratches, and for injuries.
        boxes: [i16; 2],
        /// A hit fills this many boxes from the left.
        first: [i16; 7],
        /// If those boxes are already full, the hit ticks the next box, as long as its number is no higher than this.
        as_far_as: [i16; 7],
        /// What the last scratch, and each injury, takes from a roll.
        penalty: i16,
    },
    /// The track of the `ordeal` preset: one named row, in which a hit of level `ticks_at` or more ticks one box.
    Ordeal { boxes: i16, ticks_at: i16 },
}

impl WoundTrack {
    /// The boxes in each row.
    pub fn boxes(&self, stats: &Stats) -> Wounds {
        Wounds(match *self {
            Self::Rows { boxes, .. } => boxes.map(|count| count as u8),
            // The first injury counts as Hurt, and the rest as severe wounds.
            Self::Line { boxes: [scratches, injuries], .. } => [scratches as u8, 1, injuries as u8 - 1],
            Self::Ordeal { boxes, .. } => [stats.boxes.unwrap_or(boxes as u8), 0, 0],
        })
    }

    /// The nearest wounds to `wounds` that this track can show.
    pub fn fit(&self, stats: &Stats, wounds: Wounds) -> Wounds {
        let boxes = self.boxes(stats);
        let mut fitted = Wounds(Severity::ALL.map(|row| wounds[row].min(boxes[row])));
        if let (Self::Line { .. }, Some(worst)) = (self, fitted.worst()) {
            // A line fills from the left, so every row before the worst is full.
            for row in Severity::ALL.into_iter().filter(|&row| row < worst) {
                fitted[row] = boxes[row];
            }
        }
        fitted
    }

    /// What the wounds take from a roll.
    pub fn penalty(&self, wounds: Wounds) -> i16 {
        match *self {
            Self::Rows { penalties, .. } => worse_penalty(penalties, wounds),
            Self::Line { boxes: [scratches, _], penalty, .. } => {
                (wounds.total() as i16 - scratches + 1).max(0) * penalty
            }
            Self::Ordeal { .. } => 0,
        }
    }

    /// Marks a hit of `level`, from Terrible to Superb, on `wounds`.
    pub fn wound(&self, stats: &Stats, wounds: &mut Wounds, level: i16) -> Harm {
        let column = (level - TERRIBLE).clamp(0, 6) as usize;
        let boxes = self.boxes(stats);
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
                Harm::Wounded
            }
        }
    }

    pub fn options(&mut self) -> Vec<RuleOption<'_>> {
        match self {
            Self::Rows { boxes, hits, penalties } => vec![
                Rebuilt
                    .option(
                        "hits",
                        "What a hit does",
                        Value::Text(hits, ValueKind::Table(&LADDER, Box::new(ValueKind::OneOf(&USUAL_TICKS)))),
                    )
                    .help("The wounds that each level of hit ticks. A graze is a Scratch only if none is ticked."),
                boxes_option(boxes),
                penalties_option(penalties),
            ],
            Self::Line { boxes, first, as_far_as, penalty } => vec![
                Source
                    .option("boxes", "Wound boxes", Value::Numbers(boxes, &["Scratches", "Injuries"], 1..=9))
                    .help("One line, filled from the left. One box more than these is out."),
                Source
                    .option("hits", "A hit ticks the first", Value::Numbers(first, &LADDER, 0..=19))
                    .help("The boxes that each level of hit fills."),
                Source
                    .option("overflow", "Or one more, as far as box", Value::Numbers(as_far_as, &LADDER, 0..=19))
                    .help("If those are ticked already, the hit ticks the next box, up to this one. 0 is none."),
                Source
                    .option("penalty", "Wound penalty", Value::Number(penalty, 0..=9))
                    .help("Taken from every roll once all scratches are ticked, and again for each injury."),
            ],
            Self::Ordeal { boxes, ticks_at } => vec![
                Source
                    .option("boxes", "Boxes", Value::Number(boxes, 1..=99))
                    .help("For a contestant whose sheet names no number. All ticked is out."),
                Source
                    .option("ticks-at", "A box is ticked at", Value::Level(ticks_at))
                    .help("A hit of this level or better ticks one box."),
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

pub fn boxes_option(boxes: &mut [i16; 3]) -> RuleOption<'_> {
    Source
        .option("boxes", "Wound boxes", Value::Numbers(boxes, &ROW_WORDS, 1..=9))
        .help("A hit on a full row ticks one box in the next row with room; past the last, the fighter is out.")
}

pub fn penalties_option(penalties: &mut [i16; 2]) -> RuleOption<'_> {
    Source
        .option("penalties", "Wound penalties", Value::Numbers(penalties, &["Hurt", "Very Hurt"], 0..=9))
        .help("Taken from every roll. Only the worse counts.")
}

/// The penalty for being Hurt or the penalty for a severe wound, whichever is the larger of those that apply.
pub fn worse_penalty([hurt, severe]: [i16; 2], wounds: Wounds) -> i16 {
    (hurt * i16::from(wounds[Severity::Hurt] > 0)).max(severe * i16::from(wounds[Severity::Severe] > 0))
}

/// Marks `ticks` on a track that has `boxes` in each row. Ticks that do not fit in their row are dropped. If the row is
/// already full, one box is ticked in the next row with room, and if there is no such row the fighter is out.
pub fn tick_rows(wounds: &mut Wounds, boxes: Wounds, ticks: Ticks) -> Harm {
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
