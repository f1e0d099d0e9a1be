//! Figures as SVG.

use crate::report::past::{Chart, Past};
use egui::{Align, Align2, Color32, Pos2, Rangef, pos2};

use crate::report::account::Account;
use crate::report::palette::Palette;
use crate::report::plot::{Dash, Drawing, Font, Ink, Label, Layout, Shape, Size, wrapped};
use crate::report::safe_text::escaped;

const WIDTH: f32 = 960.0;
const MARGIN: f32 = 20.0;
/// The size of the text in the graphs.
const TEXT_SIZE: f32 = 11.5;
/// The height that the rows of a figure share.
const HEIGHT: f32 = 620.0;

/// Estimates the width of text. It allows a little more than Inter needs, since a viewer may use another font.
pub fn measure(text: &str, font: Font) -> f32 {
    let width = |letter: char| match letter {
        // Chinese, Japanese and Korean characters start here, and are all wide.
        '\u{2e80}'.. => 1.05,
        'M' | 'W' | 'm' | 'w' | '%' | '@' | 'Ж' | 'Ш' | 'Щ' | 'Ю' => 0.98,
        'i' | 'l' | 'j' | 'I' | ' ' | '.' | ',' | ':' | '\'' => 0.3,
        'f' | 'r' | 't' => 0.4,
        _ if letter.is_lowercase() => 0.6,
        _ => 0.7,
    };
    text.chars().map(width).sum::<f32>() * font.size * if font.is_bold { 1.05 } else { 1.0 }
}

pub fn hex(colour: Color32) -> String {
    format!("#{:02x}{:02x}{:02x}", colour.r(), colour.g(), colour.b())
}

/// One picture of an encounter: its title, how it ended, the graphs that the Review view opens with, and the turning
/// points.
pub fn poster(account: &Account, palette: &Palette) -> String {
    document(palette, &account.title, poster_parts(account, palette))
}

/// Several posters, one under another.
pub fn posters(title: &str, accounts: &[&Account], palette: &Palette) -> String {
    let spaced = |account: &&Account| poster_parts(account, palette).into_iter().chain([(String::new(), MARGIN)]);
    document(palette, title, accounts.iter().flat_map(spaced))
}

/// The heading, the graphs and the turning points of a poster, each as SVG elements with their height.
fn poster_parts(account: &Account, palette: &Palette) -> [(String, f32); 3] {
    let mut heading = Drawing::default();
    let mut y = 0.0;
    let story = &account.story;
    let lines = [
        (&account.title, 20.0, Ink::Text),
        (&account.subtitle, 12.0, Ink::Quiet),
        (&story.headline, 15.0, Ink::Text),
        (&story.outline, 12.5, Ink::Quiet),
    ];
    for (text, size, ink) in lines {
        y = paragraph(&mut heading, text, Font { size, is_bold: ink == Ink::Text }, ink, y) + 6.0;
    }
    let (graphs, height) = figure(account);
    let mut turns = Drawing::default();
    let mut turns_height = 10.0;
    for (point, number) in story.turning_points.iter().zip(1..) {
        let text = format!("{number} · {}, {}: {}", point.round, point.swing, point.line.text());
        turns_height = paragraph(&mut turns, &text, Font { size: 12.0, is_bold: false }, Ink::Text, turns_height) + 4.0;
    }
    [(heading, y + 4.0), (graphs, height), (turns, turns_height)]
        .map(|(drawing, height)| (elements(palette, &drawing), height))
}

/// The graphs alone.
pub fn graphs(account: &Account, palette: &Palette) -> String {
    let (drawing, height) = figure(account);
    document(palette, "The encounter in graphs", [(elements(palette, &drawing), height)])
}

/// The chart of a campaign's past, as several pictures of a few encounters each. The last has the heroes' dice.
pub fn past(past: &Past, palette: &Palette) -> Vec<String> {
    const COLUMNS_PER_PICTURE: usize = 4;
    let chart = Chart::new(past, TEXT_SIZE, &measure);
    let [names_width, dice_width] = chart.margins();
    let width = chart.column_width(WIDTH - 2.0 * MARGIN - names_width - dice_width, COLUMNS_PER_PICTURE);
    let picture = |first: usize| {
        let shown = first..past.columns.len().min(first + COLUMNS_PER_PICTURE);
        let mut parts = vec![(0.0, chart.names())];
        parts.extend(
            shown.clone().map(|index| (names_width + (index - first) as f32 * width, chart.column(index, width))),
        );
        if shown.end == past.columns.len() {
            parts.push((names_width + shown.len() as f32 * width, chart.dice()));
        }
        let placed = |(x, drawing): &(f32, Drawing)| {
            format!("<g transform=\"translate({x} 0)\">\n{}</g>\n", elements(palette, drawing))
        };
        document(palette, "The history in graphs", [(parts.iter().map(placed).collect(), chart.height())])
    };
    (0..past.columns.len()).step_by(COLUMNS_PER_PICTURE).map(picture).collect()
}

/// Draws the account's graphs, and returns the drawing with its height.
fn figure(account: &Account) -> (Drawing, f32) {
    let size = Size { width: WIDTH - 2.0 * MARGIN, height: HEIGHT, text: TEXT_SIZE, is_interactive: false };
    let layout = Layout::new(account.graphs.clone(), size, &measure);
    (layout.draw(Rangef::EVERYTHING, &measure), layout.height)
}

/// Adds wrapped text to the drawing, starting at height `y`, and returns the height at which the text ends.
fn paragraph(drawing: &mut Drawing, text: &str, font: Font, ink: Ink, mut y: f32) -> f32 {
    for line in wrapped(text, font, WIDTH - 2.0 * MARGIN, &measure) {
        drawing.labels.push(Label::new(&line, font, ink, (pos2(0.0, y), Align2::LEFT_TOP), &measure));
        y += font.size * 1.35;
    }
    y
}

/// An SVG document that stacks `parts`, each a drawing with its height. `title` is what a screen reader says of it.
fn document(palette: &Palette, title: &str, parts: impl IntoIterator<Item = (String, f32)>) -> String {
    let mut body = String::new();
    let mut y = MARGIN;
    for (drawing, height) in parts {
        body += &format!("<g transform=\"translate({MARGIN} {y})\">\n{drawing}</g>\n");
        y += height.ceil();
    }
    let height = y + MARGIN;
    let title = escaped(title);
    let ground = hex(palette.card);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" font-family=\"Inter, sans-serif\">\n<title>{title}</title>\n\
         <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"{ground}\"/>\n{body}</svg>\n"
    )
}

/// A drawing's shapes and labels as SVG elements.
fn elements(palette: &Palette, drawing: &Drawing) -> String {
    let paint = |ink: Ink, strength| hex(ink.fill(strength, palette.card, palette));
    let list =
        |points: &[Pos2]| points.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect::<Vec<_>>().join(" ");
    let shape = |shape: &Shape| match *shape {
        Shape::Areas(ref rects, ink, fill) => {
            let path: String = rects
                .iter()
                .map(|rect| {
                    format!("M{:.1} {:.1}H{:.1}V{:.1}H{0:.1}z", rect.left(), rect.top(), rect.right(), rect.bottom())
                })
                .collect();
            format!("<path d=\"{path}\" fill=\"{}\"/>\n", paint(ink, fill))
        }
        Shape::Line(ref points, ink, dash, width) => format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{width:.1}\" \
             stroke-dasharray=\"{}\"/>\n",
            list(points),
            paint(ink, 1.0),
            match dash {
                Dash::Solid => "none",
                Dash::Dashed => "6 3",
                Dash::Dotted => "1.5 3",
            }
        ),
        Shape::Polygon(ref points, ink, fill) => {
            format!(
                "<polygon points=\"{}\" fill=\"{}\" stroke=\"{}\" stroke-width=\"1.3\"/>\n",
                list(points),
                paint(ink, fill),
                paint(ink, 1.0)
            )
        }
    };
    let label = |label: &Label| {
        let (x, anchor) = match label.align {
            Align::Min => (label.rect.left(), "start"),
            Align::Center => (label.rect.center().x, "middle"),
            Align::Max => (label.rect.right(), "end"),
        };
        // SVG places text by its baseline, which is a little below the middle of the line.
        let y = label.rect.center().y + 0.36 * label.font.size;
        let size = label.font.size;
        let weight = if label.font.is_bold { 600 } else { 400 };
        format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"{}\" font-size=\"{size:.1}\" font-weight=\"{weight}\" \
             text-anchor=\"{anchor}\">{}</text>\n",
            paint(label.ink, 1.0),
            escaped(&label.text)
        )
    };
    drawing.shapes.iter().map(shape).chain(drawing.labels.iter().map(label)).collect()
}
