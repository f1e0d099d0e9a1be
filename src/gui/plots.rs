//! Graphs over rounds: what is on each, and drawing them with `egui_plot`.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Pos2, Rect, RichText, Sense, Stroke, Ui, vec2};
use egui_plot::{AxisHints, GridMark, HLine, Line, LineStyle, MarkerShape, Plot, PlotBounds, PlotPoint, Points, VLine};

use super::document::Document;
use super::theme::{self, Palette, palette};
use super::widgets::{self, Strip};
use crate::encounter::State;
use crate::report::gauges::{Gauge, Graph, Unit};
use crate::report::timeline::{Mark, MarkKind, Point, Timeline};
use crate::report::{card, log, phrases};
use crate::rules::fighter::{Id, Side};

/// More points than this on one line could not be told apart.
pub const MOST_POINTS: usize = 300;
pub const MOST_LINES: usize = 8;

/// Whose line it is, which gives it its colour and its dashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pen {
    /// A character, and their place among those plotted.
    Member(Id, usize),
    /// The fainter line beside a character's.
    Beside(Id, usize),
    Chance(Side),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    pub name: String,
    pub pen: Pen,
    pub pieces: Vec<Vec<Point>>,
    /// Where the last piece runs on to, level, while its character is still in it.
    pub until: Option<f64>,
}

impl Trace {
    /// Whether it never leaves 0.
    pub fn is_flat(&self) -> bool {
        self.pieces.iter().flatten().all(|point| point.y == 0.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    pub unit: Unit,
    pub span: RangeInclusive<f64>,
    pub range: [f64; 2],
    pub traces: Vec<Trace>,
    pub marks: Vec<(Point, Mark)>,
    pub limits: Vec<(f64, &'static str)>,
    pub who: Vec<Id>,
}

impl Chart {
    pub fn of(graph: &Graph, timeline: &Timeline, state: &State, who: &[Id], span: RangeInclusive<f64>) -> Self {
        let trace = |name, pen, id, gauge| Trace {
            name,
            pen,
            pieces: timeline.line(id, gauge, span.clone(), MOST_POINTS),
            until: state.stands(id).then(|| timeline.end()),
        };
        let mut traces = Vec::new();
        for (place, &id) in who.iter().enumerate() {
            let name = card::title(state, id);
            let beside =
                graph.beside.map(|(gauge, what)| trace(format!("{name}'s {what}"), Pen::Beside(id, place), id, gauge));
            traces.extend(beside.filter(|beside| !beside.is_flat()));
            traces.push(trace(name, Pen::Member(id, place), id, graph.gauge));
        }
        let placed = |mark: &Mark| {
            let y = match (mark.kind, graph.gauge, mark.who.filter(|id| who.contains(id))) {
                (MarkKind::Hit, Gauge::Risk, Some(id)) => {
                    mark.level.map(f64::from).or_else(|| timeline.value(id, graph.gauge, mark.steps))
                }
                (MarkKind::Arrival | MarkKind::Exit, Gauge::Bonus, Some(id)) => {
                    timeline.value(id, graph.gauge, mark.steps)
                }
                (MarkKind::Ruling, Gauge::Bonus, _) => Some(graph.range[0]),
                _ => None,
            };
            Some((Point { x: timeline.x(mark.steps), y: y?, steps: mark.steps }, mark.clone()))
        };
        let mut marks: Vec<_> =
            timeline.marks(span.clone()).iter().rev().filter_map(placed).take(MOST_POINTS).collect();
        marks.reverse();
        let range =
            all_points(&traces, &marks).fold(graph.range, |[low, high], point| [low.min(point.y), high.max(point.y)]);
        let beside = graph.beside.filter(|_| traces.len() > who.len()).map(|(_, what)| format!(" (dotted: {what})"));
        let title = format!("{}{}", graph.title, beside.unwrap_or_default());
        Self { title, unit: graph.unit, span, range, traces, marks, limits: graph.limits.clone(), who: who.into() }
    }

    /// Win chances: the first side's, or with more than two sides each one's.
    pub fn of_chances(
        timeline: &Timeline,
        state: &State,
        chances: &[(usize, Vec<f64>)],
        span: RangeInclusive<f64>,
    ) -> Self {
        let trace = |side: u8| {
            let mut points: Vec<Point> = Vec::new();
            for (steps, chances) in chances {
                let y = chances.get(usize::from(side)).copied().unwrap_or(0.0);
                let point = Point { x: timeline.x(*steps), y, steps: *steps };
                points.pop_if(|last| last.x == point.x);
                points.push(point);
            }
            Trace { name: state.side_name(Side(side)), pen: Pen::Chance(Side(side)), pieces: vec![points], until: None }
        };
        let sides = if state.sides.len() > 2 { state.sides.len() as u8 } else { 1 };
        let title = if sides > 1 {
            "Each side's chance".into()
        } else {
            format!("Chance for {}", state.side_in_words(Side(0)))
        };
        let traces = (0..sides).map(trace).collect();
        Self {
            title,
            unit: Unit::Chance,
            span,
            range: [0.0, 1.0],
            traces,
            marks: Vec::new(),
            limits: Vec::new(),
            who: Vec::new(),
        }
    }

    fn colour(&self, colours: &Palette, state: &State, pen: Pen) -> Color32 {
        match pen {
            Pen::Member(_, place) | Pen::Beside(_, place) => ink(colours, state, &self.who, place),
            Pen::Chance(_) if self.traces.len() == 1 => colours.accent,
            Pen::Chance(side) => colours.side(side),
        }
    }
}

fn all_points<'a>(traces: &'a [Trace], marks: &'a [(Point, Mark)]) -> impl Iterator<Item = &'a Point> {
    traces.iter().flat_map(|trace| trace.pieces.iter().flatten()).chain(marks.iter().map(|(point, _)| point))
}

/// The colour of the line at `place`: that of the name, unless an earlier line has it.
fn ink(colours: &Palette, state: &State, who: &[Id], place: usize) -> Color32 {
    let own = |place: usize| colours.of_member(state, who[place]);
    let repeats = |place: usize| (0..place).any(|earlier| own(earlier) == own(place));
    if !repeats(place) {
        return own(place);
    }
    let mut spare = colours.sides.into_iter().filter(|&colour| (0..who.len()).all(|other| own(other) != colour));
    spare.nth((0..place).filter(|&earlier| repeats(earlier)).count()).unwrap_or(colours.quiet)
}

/// The first side's lines are solid and the others' dashed, so that colour is not all that tells them apart.
fn style(state: &State, pen: Pen) -> LineStyle {
    match pen {
        Pen::Beside(..) => LineStyle::Dotted { spacing: 5.0 },
        Pen::Member(id, _) if state.has(id) && state.part(id).side != Side(0) => LineStyle::Dashed { length: 5.0 },
        Pen::Chance(side) if side != Side(0) => LineStyle::Dashed { length: 3.0 + 3.0 * f32::from(side.0) },
        _ => LineStyle::Solid,
    }
}

/// Whose lines are whose.
pub fn legend(ui: &mut Ui, state: &State, who: &[Id], size: f32) {
    for (place, &id) in who.iter().enumerate() {
        let (colour, name) = (ink(palette(ui), state, who, place), card::title(state, id));
        let width =
            ui.painter().layout_no_wrap(name.clone(), theme::regular(size), colour).size().x.min(size * 12.0) + 2.0;
        let (rect, _) = ui.allocate_exact_size(vec2(width + 19.0, size + 6.0), Sense::hover());
        let mut strip = Strip::from_left(ui, rect, rect.center().y);
        let swatch = strip.take(14.0, 2.0, 4.0);
        let dashes: &[(f32, f32)] = if style(state, Pen::Member(id, place)) == LineStyle::Solid {
            &[(0.0, 14.0)]
        } else {
            &[(0.0, 5.0), (9.0, 14.0)]
        };
        for (from, to) in dashes {
            ui.painter().hline(
                swatch.left() + from..=swatch.left() + to,
                swatch.center().y,
                Stroke::new(theme::THICK, colour),
            );
        }
        strip.text(&name, theme::regular(size), colour);
    }
}

/// A menu of who to plot. `chosen` is `None` while the view chooses, which it calls `usual`.
pub fn picker(ui: &mut Ui, doc: &Document, usual: &str, shown: &[Id], chosen: &mut Option<Vec<Id>>) {
    let text = RichText::new(if chosen.is_some() { "chosen" } else { usual }).small();
    let button = widgets::menu_button(ui, text, false).accessible_name("Choose who is plotted");
    egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        if ui.radio(chosen.is_none(), crate::words::capitalised(usual)).clicked() {
            *chosen = None;
        }
        widgets::caption(ui, format!("Or up to {MOST_LINES} of:"));
        widgets::scrolling(ui, |ui| {
            for id in doc.state().listed().into_iter().filter(|&id| doc.timeline.has_line(id)) {
                match widgets::toggle(ui, &card::title(doc.state(), id), shown.contains(&id)) {
                    Some(true) => {
                        let excess = (shown.len() + 1).saturating_sub(MOST_LINES);
                        *chosen = Some(shown.iter().copied().chain([id]).skip(excess).collect());
                    }
                    Some(false) => *chosen = Some(shown.iter().copied().filter(|&other| other != id).collect()),
                    None => {}
                }
            }
        });
    });
}

/// How a chart sits among others.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    pub state: &'a State,
    /// For hover details; the players' window has none.
    pub doc: Option<&'a Document>,
    pub cursor: Option<f64>,
    pub text: f32,
}

/// Marks at a round number of units, as many as have `room` pixels each.
pub fn ticks(low: f64, high: f64, pixels: f32, room: f32, unit: f64) -> Vec<GridMark> {
    let least = (high - low) / f64::from((pixels / room).max(1.0));
    let steps = (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| unit * digit * 10f64.powi(power)));
    let step = steps.into_iter().find(|&step| step >= least).unwrap_or(high - low);
    let marks = (low / step).ceil() as i64..=(high / step + 1e-9).floor() as i64;
    // The step given is the whole range, so that every line is drawn and labelled at full strength.
    marks.map(|index| GridMark { value: index as f64 * step, step_size: (high - low).max(step) * 4.0 }).collect()
}

/// A plot that is only looked at: level lines, and no panning or zooming.
pub fn static_plot<'a>(plot: Plot<'a>, colours: &Palette) -> Plot<'a> {
    plot.min_size(vec2(40.0, 20.0))
        .show_background(false)
        .show_grid([false, true])
        .grid_color(colours.line)
        .grid_spacing(0.0..=1.0)
        .show_x(false)
        .show_y(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
}

pub fn axis_style<'a>(hints: AxisHints<'a>, colours: &Palette, size: f32) -> AxisHints<'a> {
    hints.tick_label_color(colours.quiet).tick_label_font(theme::regular(size)).label_spacing(0.0..=1.0)
}

impl Stack<'_> {
    /// Draws charts one over another on one round axis, in `height`. Gives the place that was clicked or dragged to.
    pub fn ui(&self, ui: &mut Ui, charts: &[Chart], height: f32) -> Option<f64> {
        let (title, axis) = (self.text + 10.0, self.text + 8.0);
        let each = ((height - axis) / charts.len().max(1) as f32 - title).max(36.0);
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
        let mut clicked = None;
        for (index, chart) in charts.iter().enumerate() {
            let rect = widgets::row(ui, title);
            let font = theme::bold(self.text + 1.0);
            Strip::from_left(ui, rect, rect.center().y + 1.0).text(&chart.title, font, palette(ui).text);
            let last = index + 1 == charts.len();
            clicked = clicked.or(self.chart(ui, chart, index, each, last.then_some(axis)));
        }
        ui.spacing_mut().item_spacing.y = gap;
        clicked
    }

    fn chart(&self, ui: &mut Ui, chart: &Chart, index: usize, height: f32, axis: Option<f32>) -> Option<f64> {
        let (colours, state, text) = (palette(ui), self.state, self.text);
        let ([low, high], (from, to)) = (chart.range, chart.span.clone().into_inner());
        let (width, unit) = (ui.available_width() - text * 6.0, chart.unit);
        let (across, up) =
            ((to - from) * f64::from(text * 1.4 / width), (high - low) * f64::from(text * 0.75 / height));
        let hints = |hints| axis_style(hints, colours, text);
        let round = |mark: GridMark, _: &RangeInclusive<f64>| {
            if mark.value == 0.0 { "start".into() } else { format!("{}", mark.value) }
        };
        let plot = static_plot(Plot::new(("chart", index)), colours)
            .height(height + axis.unwrap_or(0.0))
            .show_axes([axis.is_some(), true])
            .custom_x_axes(vec![hints(AxisHints::new_x()).min_thickness(axis.unwrap_or(0.0)).formatter(round)])
            .custom_y_axes(vec![
                hints(AxisHints::new_y()).min_thickness(text * 6.0).formatter(move |mark, _| unit.show(mark.value)),
            ])
            .x_grid_spacer(move |_| ticks(from, to, width, text * 3.2, 1.0))
            .y_grid_spacer(move |_| {
                ticks(low, high, height, text * 1.45, if unit == Unit::Chance { 0.05 } else { 1.0 })
            });
        let mark_colour = |mark: &Mark| {
            let line = chart.who.iter().position(|&id| Some(id) == mark.who);
            line.map_or(colours.accent, |line| ink(colours, state, &chart.who, line))
        };
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max([from - across, low - up], [to + across, high + up]));
            for &(level, name) in &chart.limits {
                plot.hline(HLine::new(name, level).color(colours.quiet).style(LineStyle::Dashed { length: 8.0 }));
            }
            self.cursor.into_iter().for_each(|x| plot.vline(VLine::new("Now", x).color(colours.text).width(1.0)));
            for trace in &chart.traces {
                let colour = chart.colour(colours, state, trace.pen);
                let beside = matches!(trace.pen, Pen::Beside(..));
                for (place, piece) in trace.pieces.iter().enumerate() {
                    let mut points: Vec<[f64; 2]> = piece.iter().map(|point| [point.x, point.y]).collect();
                    if !beside && (points.len() as f32) < width / 9.0 {
                        plot.points(Points::new(&trace.name, points.clone()).color(colour).radius(text * 0.23));
                    }
                    if let (Some(until), Some(last)) = (trace.until, piece.last())
                        && place + 1 == trace.pieces.len()
                        && last.x < until
                    {
                        points.push([until, last.y]);
                    }
                    let line = Line::new(&trace.name, points).color(colour).style(style(state, trace.pen));
                    plot.line(line.width(text * if beside { 0.1 } else { 0.17 }));
                }
            }
            for (point, mark) in &chart.marks {
                let shape = [MarkerShape::Diamond, MarkerShape::Up, MarkerShape::Cross, MarkerShape::Asterisk]
                    [mark.kind as usize];
                let marker = Points::new(&mark.text, vec![[point.x, point.y]]).shape(shape);
                plot.points(marker.color(mark_colour(mark)).radius(text * 0.55));
            }
        });
        let place = |x, y| shown.transform.position_from_point(&PlotPoint::new(x, y));
        let frame = *shown.transform.frame();
        for &(level, name) in &chart.limits {
            self.tag(ui, frame, (place(from, level), Align2::LEFT_CENTER), name, colours.quiet);
        }
        if let Some((point, mark)) = chart.marks.iter().rfind(|(_, mark)| mark.kind == MarkKind::Hit) {
            let leftward = point.x > from + (to - from) * 0.6;
            let below = point.y > low + (high - low) * 0.65;
            let anchor = [[Align2::LEFT_BOTTOM, Align2::LEFT_TOP], [Align2::RIGHT_BOTTOM, Align2::RIGHT_TOP]]
                [usize::from(leftward)][usize::from(below)];
            let corner = place(point.x, point.y) - anchor.to_sign() * text * 0.4;
            self.tag(ui, frame, (corner, anchor), &mark.text, mark_colour(mark));
        }
        let response = shown.response.accessible_name(format!("Graph: {}", chart.title));
        let pointed = response.interact_pointer_pos().filter(|_| response.clicked() || response.dragged());
        if let (Some(doc), Some(pointer), None) = (self.doc, response.hover_pos(), pointed) {
            details(&response, doc, chart, |point| place(point.x, point.y).distance(pointer));
        }
        pointed.map(|pointer| shown.transform.value_from_position(pointer).x)
    }

    /// Words within `frame`, on a plate of their own so that no line runs through them.
    fn tag(&self, ui: &Ui, frame: Rect, (at, anchor): (Pos2, Align2), words: &str, colour: Color32) {
        let (painter, margin) = (ui.painter_at(frame), vec2(self.text * 0.35, 0.0));
        let galley = painter.layout_no_wrap(words.into(), theme::regular(self.text), colour);
        let plate = anchor.anchor_size(at, galley.size() + margin * 2.0);
        let corner = plate.min.min(frame.max - plate.size()).max(frame.min);
        painter.rect_filled(Rect::from_min_size(corner, plate.size()), theme::RADIUS_BOX, palette(ui).card);
        painter.galley(corner + margin, galley, colour);
    }
}

/// The tooltip for the point nearest the pointer: each line's value there, and the log's words for that step.
fn details(response: &egui::Response, doc: &Document, chart: &Chart, distance: impl Fn(&Point) -> f32) {
    let points = all_points(&chart.traces, &chart.marks);
    let Some(nearest) =
        points.filter(|point| distance(point) < 28.0).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    else {
        return;
    };
    let (encounter, state) = (doc.encounter(), doc.state());
    response.clone().on_hover_ui_at_pointer(|ui| {
        let step = nearest.steps.checked_sub(1).filter(|&step| step < encounter.steps().len());
        let title = step.map_or("At the start".into(), |step| phrases::round_title(state, encounter.round_of(step)));
        ui.label(widgets::strong(title, theme::BODY));
        for trace in &chart.traces {
            if let Some(point) = trace.pieces.iter().flatten().rfind(|point| point.x <= nearest.x) {
                let colour = chart.colour(palette(ui), state, trace.pen);
                ui.colored_label(colour, format!("{}: {}", trace.name, chart.unit.show(point.y)));
            }
        }
        if let Some(step) = step {
            ui.set_max_width(320.0);
            let line = log::line(encounter, log::steps_around(encounter, step));
            ui.label(widgets::log_text(ui, state, &line, theme::SMALL, 320.0));
        }
    });
}
