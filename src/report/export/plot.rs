//! Drawing in SVG: pens, text, and one graph on the shared round axis.

use super::escaped;
use crate::report::gauges::Unit;

pub const WIDTH: f64 = 880.0;
pub const LEFT: f64 = 112.0;
pub const RIGHT: f64 = WIDTH - 118.0;
pub const INK: &str = "#22252a";
pub const FAINT: &str = "#636973";
pub const GRID: &str = "#e2e4e8";
/// The height of a graph, and what each line in it adds.
const PLOT_HEIGHT: f64 = 100.0;
const LINE_HEIGHT: f64 = 9.0;
const LABEL_HEIGHT: f64 = 13.0;
/// Past this many points on a line, they are not dotted.
const MOST_DOTS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    pub colour: &'static str,
    dashes: &'static str,
}

/// Colours that stay apart for the colour-blind, each with its own dashes for a grey print.
pub const PENS: [Pen; 7] = [
    Pen { colour: "#0072b2", dashes: "none" },
    Pen { colour: "#c85200", dashes: "7 3" },
    Pen { colour: "#00845f", dashes: "2 3" },
    Pen { colour: "#b0568a", dashes: "9 3 2 3" },
    Pen { colour: "#9a7400", dashes: "13 4" },
    Pen { colour: "#3592c9", dashes: "4 4" },
    Pen { colour: "#555555", dashes: "7 3 2 3 2 3" },
];
pub const INK_PEN: Pen = Pen { colour: INK, dashes: "none" };

#[derive(Clone, Copy)]
pub enum Glyph {
    Hit,
    Arrival,
    Exit,
    Ruling,
}

pub struct Series {
    pub label: String,
    pub pen: Pen,
    /// Drawn thin and unlabelled, beside the main line.
    pub faint: bool,
    pub pieces: Vec<Vec<[f64; 2]>>,
}

pub struct Plot {
    pub title: String,
    pub unit: Unit,
    pub range: [f64; 2],
    /// A value holds until the next point, as a count of wounds does.
    pub stepped: bool,
    pub limits: Vec<(f64, &'static str)>,
    pub series: Vec<Series>,
    pub hits: Vec<([f64; 2], Pen)>,
}

/// A drawing that grows downwards.
pub struct Canvas {
    body: String,
    pub y: f64,
    pub rounds: u32,
    /// Places on the round axis to rule through every graph.
    pub rulings: Vec<f64>,
}

/// `text`, cut to about `width` letters; the wide letters of East Asian scripts count twice.
pub fn clipped(text: &str, width: usize) -> String {
    let mut used = 0;
    let fits = |mark: &char| {
        used += if *mark >= '\u{2e80}' {
            20
        } else if matches!(mark, 'M' | 'W' | 'm' | 'w') {
            16
        } else if mark.is_uppercase() {
            13
        } else {
            10
        };
        used <= width * 10
    };
    let kept: String = text.chars().take_while(fits).collect();
    if kept.len() < text.len() { format!("{}…", kept.trim_end()) } else { kept }
}

/// The least of 1, 2, 5, 10, 20… that cuts `span` into at most `most` parts.
fn round_step(span: f64, most: f64) -> f64 {
    let mut steps = (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f64.powi(power)));
    steps.find(|step| span / step <= most).unwrap_or(span)
}

impl Canvas {
    pub fn new(rounds: u32, rulings: Vec<f64>) -> Self {
        Self { body: String::new(), y: 0.0, rounds: rounds.max(1), rulings }
    }

    pub fn x(&self, round: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * round / f64::from(self.rounds)
    }

    /// `style` is attributes of our own.
    pub fn text(&mut self, [x, y]: [f64; 2], colour: &str, style: &str, text: &str) {
        self.body += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"{colour}\" {style}>{}</text>\n", escaped(text));
    }

    pub fn stroke(&mut self, points: &[[f64; 2]], pen: Pen, width: f64) {
        let points: Vec<String> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        self.body += &format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{width}\" stroke-dasharray=\"{}\" stroke-linejoin=\"round\"/>\n",
            points.join(" "),
            pen.colour,
            pen.dashes
        );
    }

    pub fn glyph(&mut self, [x, y]: [f64; 2], glyph: Glyph, colour: &str) {
        let (path, fill) = match glyph {
            Glyph::Hit => ("m-4-4l8 8m0-8l-8 8", "none"),
            Glyph::Arrival => ("m-3-4l7 4l-7 4z", colour),
            Glyph::Exit => ("m-3.5-3.5h7v7h-7z", colour),
            Glyph::Ruling => ("m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z", "#fff"),
        };
        self.body +=
            &format!("<path d=\"M{x:.1} {y:.1}{path}\" fill=\"{fill}\" stroke=\"{colour}\" stroke-width=\"1.8\"/>\n");
    }

    pub fn heading(&mut self, title: &str) {
        self.text([LEFT, self.y + 20.0], INK, "font-size=\"13\" font-weight=\"600\"", title);
        self.y += 32.0;
    }

    /// Shades alternate rounds from here down, rules the rulings, and numbers the rounds underneath.
    pub fn round_axis(&mut self, height: f64, word: &str) {
        let (top, step) = (self.y, round_step(self.rounds.into(), 24.0) as u32);
        for first in (0..self.rounds).step_by(step as usize) {
            let (from, to) = (self.x(first.into()), self.x((first + step).min(self.rounds).into()));
            if (first / step) % 2 == 1 {
                let width = to - from;
                self.body += &format!(
                    "<rect x=\"{from:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"#f4f5f7\"/>\n"
                );
            }
            let middle = self.x(f64::from(first) + 0.5);
            self.text(
                [middle, top + height + 14.0],
                FAINT,
                "font-size=\"10\" text-anchor=\"middle\"",
                &(first + 1).to_string(),
            );
        }
        self.text([LEFT - 10.0, top + height + 15.0], FAINT, "font-size=\"10\" text-anchor=\"end\"", word);
        for x in self.rulings.iter().map(|&round| self.x(round)).collect::<Vec<_>>() {
            self.stroke(&[[x, top], [x, top + height]], Pen { colour: "#a9aeb6", dashes: "1 3" }, 1.0);
        }
    }

    pub fn plot(&mut self, plot: &Plot, round_word: &str) {
        self.heading(&plot.title);
        let values = plot
            .series
            .iter()
            .flat_map(|series| series.pieces.iter().flatten())
            .chain(plot.hits.iter().map(|(at, _)| at));
        let [low, high] = values.fold(plot.range, |[low, high], &[_, value]| [low.min(value), high.max(value)]);
        let step = if plot.unit == Unit::Chance { 0.25 } else { round_step(high - low, 6.0) };
        let (low, high) = ((low / step).floor() * step, ((high - 1e-6) / step).ceil() * step);
        let mains = plot.series.iter().filter(|series| !series.faint).count();
        let (top, height, inset) = (self.y, PLOT_HEIGHT + LINE_HEIGHT * mains as f64, 8.0);
        let y = |value: f64| top + height - inset - (height - 2.0 * inset) * (value - low) / (high - low).max(step);
        self.round_axis(height, round_word);
        for value in (0..=((high - low) / step).round() as u32).map(|tick| low + f64::from(tick) * step) {
            self.stroke(&[[LEFT, y(value)], [RIGHT, y(value)]], Pen { colour: GRID, dashes: "none" }, 1.0);
            self.text([LEFT - 10.0, y(value) + 3.5], FAINT, "text-anchor=\"end\"", &plot.unit.show(value));
        }
        for &(value, name) in &plot.limits {
            self.stroke(&[[LEFT, y(value)], [RIGHT, y(value)]], Pen { colour: FAINT, dashes: "none" }, 1.0);
            self.text([LEFT + 4.0, y(value) - 4.0], FAINT, "font-size=\"10\"", name);
        }
        let mut labels = Vec::new();
        for series in &plot.series {
            // Lines that run together are set a hair apart, so that none hides another.
            let place =
                plot.series.iter().filter(|other| !other.faint).position(|other| other.pen == series.pen).unwrap_or(0);
            let nudge = (place as f64 - (mains as f64 - 1.0) / 2.0) * if plot.unit == Unit::Chance { 0.0 } else { 1.6 };
            for piece in &series.pieces {
                let points: Vec<[f64; 2]> =
                    piece.iter().map(|&[round, value]| [self.x(round), y(value) + nudge]).collect();
                self.line(&points, series, plot.stepped);
            }
            let end = series.pieces.iter().flatten().last().filter(|_| !series.faint);
            labels.extend(end.map(|&[_, value]| (y(value) + nudge, series)));
        }
        for &([round, value], pen) in &plot.hits {
            self.glyph([self.x(round), y(value)], Glyph::Hit, pen.colour);
        }
        self.labels(labels, top + height);
        self.y += height + 20.0;
    }

    fn line(&mut self, points: &[[f64; 2]], series: &Series, stepped: bool) {
        let corners = points.windows(2).flat_map(|pair| [[pair[1][0], pair[0][1]], pair[1]]);
        let path: Vec<[f64; 2]> =
            if stepped { points.iter().take(1).copied().chain(corners).collect() } else { points.into() };
        self.stroke(&path, series.pen, if series.faint { 0.8 } else { 1.8 });
        for [x, y] in
            points.iter().filter(|_| !series.faint && (points.len() == 1 || (!stepped && points.len() <= MOST_DOTS)))
        {
            self.body += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"2.1\" fill=\"{}\"/>\n", series.pen.colour);
        }
    }

    /// Names each line in the right margin, as near to its last height as the others allow.
    fn labels(&mut self, mut labels: Vec<(f64, &Series)>, bottom: f64) {
        labels.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut floor = f64::MIN;
        for (y, _) in &mut labels {
            *y = y.max(floor);
            floor = *y + LABEL_HEIGHT;
        }
        let mut ceiling = bottom;
        for (y, series) in labels.into_iter().rev() {
            let y = y.min(ceiling);
            ceiling = y - LABEL_HEIGHT;
            self.stroke(&[[RIGHT + 9.0, y], [RIGHT + 25.0, y]], series.pen, 1.8);
            self.text([RIGHT + 29.0, y + 3.5], series.pen.colour, "", &clipped(&series.label, 13));
        }
    }

    /// `title` is what a screen reader says of it.
    pub fn finish(self, title: &str) -> String {
        let (height, title, body) = (self.y.ceil(), escaped(title), self.body);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
             role=\"img\" font-family=\"Inter, sans-serif\" font-size=\"11\">\n<title>{title}</title>\n\
             <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\n{body}</svg>\n"
        )
    }
}
