//! The stacked graphs: whom they follow, and what each shows.

use super::Review;
use super::plot::{Canvas, FAINT, Glyph, INK, INK_PEN, LEFT, PENS, Pen, Plot, RIGHT, Series, clipped};
use crate::report::gauges::{Gauge, Graph, Unit};
use crate::report::systems::all_graphs;
use crate::report::timeline::{MarkKind, Timeline};
use crate::rules::Shape;
use crate::rules::fighter::{Id, Side};

/// More points than this on a line, or marks in a lane, could not be told apart.
const MOST_POINTS: usize = 600;
const MOST_RULES: usize = 30;
const LANE: f64 = 17.0;

pub struct Graphs<'a> {
    review: &'a Review<'a>,
    timeline: Timeline,
    /// Those who are plotted, in the order of their pens.
    who: Vec<Id>,
}

/// All the graphs in one drawing, under the encounter's title.
pub fn poster(review: &Review) -> String {
    let graphs = Graphs::of(review);
    let mut canvas = graphs.canvas();
    canvas.text([LEFT, 36.0], INK, "font-size=\"20\" font-weight=\"700\"", &clipped(review.title(), 60));
    canvas.text([LEFT, 55.0], FAINT, "font-size=\"12\"", &clipped(&review.subtitle(), 105));
    canvas.y = 64.0;
    graphs.lanes(&mut canvas);
    graphs.plots().iter().for_each(|plot| canvas.plot(plot, graphs.round_word()));
    canvas.y += 14.0;
    canvas.finish(review.title())
}

impl<'a> Graphs<'a> {
    pub fn of(review: &'a Review<'a>) -> Self {
        let (state, timeline) = (review.encounter.state(), Timeline::of(review.encounter));
        let mut who = timeline.main_characters(state, PENS.len());
        // Helpers and allies share their leader's figures.
        if matches!(state.rules.shape(), Shape::Challenge(_) | Shape::Coins(_)) && review.encounter.has_begun() {
            let leaders = review.tally.contestants(state);
            who = if leaders.is_empty() { who } else { leaders.into_iter().take(PENS.len()).collect() };
        }
        who.sort_by_key(|&id| (state.part(id).side, id));
        Self { review, timeline, who }
    }

    /// The place among [`PENS`] of the one that draws `id`.
    pub fn pen_of(&self, id: Id) -> Option<usize> {
        self.who.iter().position(|&plotted| plotted == id)
    }

    /// A drawing for each graph, so that a printed page can break between them.
    pub fn figures(&self) -> Vec<String> {
        let mut lanes = self.canvas();
        self.lanes(&mut lanes);
        let figure = |plot: &Plot| {
            let mut canvas = self.canvas();
            canvas.plot(plot, self.round_word());
            canvas.finish(&plot.title)
        };
        [lanes.finish("Who was in it, and what befell them")]
            .into_iter()
            .chain(self.plots().iter().map(figure))
            .collect()
    }

    fn round_word(&self) -> &'static str {
        self.review.encounter.state().rules.round_word()
    }

    fn canvas(&self) -> Canvas {
        let rulings = self.timeline.marks(0.0..=f64::MAX).iter().filter(|mark| mark.kind == MarkKind::Ruling);
        let rulings: Vec<f64> = rulings.map(|mark| self.timeline.x(mark.steps)).collect();
        Canvas::new(self.timeline.end().ceil() as u32, if rulings.len() <= MOST_RULES { rulings } else { Vec::new() })
    }

    /// One piece for each stretch that they were in; the last runs to the end if they still are.
    pub fn pieces(&self, id: Id, gauge: Gauge) -> Vec<Vec<[f64; 2]>> {
        let lines = self.timeline.line(id, gauge, 0.0..=f64::MAX, MOST_POINTS);
        let mut pieces: Vec<Vec<[f64; 2]>> =
            lines.iter().map(|line| line.iter().map(|point| [point.x, point.y]).collect()).collect();
        if let Some(piece) = pieces.last_mut().filter(|_| self.review.encounter.state().stands(id)) {
            let end = self.timeline.end();
            piece.extend(piece.last().filter(|[x, _]| *x < end).map(|&[_, y]| [end, y]));
        }
        pieces
    }

    pub fn plots(&self) -> Vec<Plot> {
        let graphs = all_graphs(&self.review.encounter.state().rules);
        self.win_chance().into_iter().chain(graphs.iter().filter_map(|graph| self.plot(graph))).collect()
    }

    /// `None` for a graph of wounds or followers that would be empty.
    fn plot(&self, graph: &Graph) -> Option<Plot> {
        let state = self.review.encounter.state();
        let is_count = matches!(graph.gauge, Gauge::Wounds | Gauge::Followers);
        let is_flat = |series: &Series| series.pieces.iter().flatten().all(|[_, y]| *y == 0.0);
        let lines = |gauge, faint| {
            let line = move |(&id, pen): (&Id, Pen)| Series {
                label: state.label(id),
                pen,
                faint,
                pieces: self.pieces(id, gauge),
            };
            self.who.iter().zip(PENS).map(line)
        };
        let beside: Vec<Series> =
            graph.beside.iter().flat_map(|&(gauge, _)| lines(gauge, true)).filter(|line| !is_flat(line)).collect();
        let title = match graph.beside.filter(|_| !beside.is_empty()) {
            Some((_, name)) => format!("{} (thin lines: {name})", graph.title),
            None => graph.title.into(),
        };
        let mains = lines(graph.gauge, false).filter(|line| !(is_count && is_flat(line)));
        let series: Vec<Series> = beside.into_iter().chain(mains).collect();
        let marks = self.timeline.marks(0.0..=f64::MAX).iter().filter(|_| graph.gauge == Gauge::Risk);
        let hits = marks.filter(|mark| mark.kind == MarkKind::Hit).filter_map(|mark| {
            Some(([self.timeline.x(mark.steps), mark.level?.into()], PENS[self.pen_of(mark.who?)?]))
        });
        let hits: Vec<_> = hits.collect();
        let hits = if hits.len() <= MOST_POINTS { hits } else { Vec::new() };
        let (unit, range, limits) = (graph.unit, graph.range, graph.limits.clone());
        (!series.is_empty()).then_some(Plot { title, unit, range, stepped: is_count, limits, series, hits })
    }

    /// Of two sides, the second's chance would only mirror the first's.
    fn win_chance(&self) -> Option<Plot> {
        let (state, steps) = (self.review.encounter.state(), self.review.encounter.steps().len());
        let points = &self.review.analysis.filter(|analysis| !analysis.points.is_empty())?.points;
        let sides = if state.sides.len() <= 2 { 1 } else { state.sides.len().min(PENS.len()) };
        let line = |side: usize| {
            let known = points.iter().filter(|point| point.steps <= steps);
            let piece: Vec<[f64; 2]> =
                known.filter_map(|point| Some([self.timeline.x(point.steps), *point.win.get(side)?])).collect();
            let pen = if sides == 1 { INK_PEN } else { PENS[side] };
            Series { label: state.side_name(Side(side as u8)), pen, faint: false, pieces: vec![piece] }
        };
        Some(Plot {
            title: "Win chance".into(),
            unit: Unit::Chance,
            range: [0.0, 1.0],
            stepped: false,
            limits: Vec::new(),
            series: (0..sides).map(line).collect(),
            hits: Vec::new(),
        })
    }

    /// A lane for each of the plotted, one for all the others and one for rulings, with their marks.
    fn lanes(&self, canvas: &mut Canvas) {
        let (state, marks) = (self.review.encounter.state(), self.timeline.marks(0.0..=f64::MAX));
        let mut lanes: Vec<(String, Pen)> = self.who.iter().map(|&id| state.label(id)).zip(PENS).collect();
        let mut extra = |name: &str, wanted: bool| {
            lanes.extend(wanted.then(|| (name.into(), INK_PEN)));
            lanes.len().saturating_sub(1)
        };
        let others = extra("Others", marks.iter().any(|mark| mark.who.is_some_and(|id| self.pen_of(id).is_none())));
        let rulings = extra("Rulings", marks.iter().any(|mark| mark.who.is_none()));
        canvas.heading("Events");
        let (top, height) = (canvas.y, LANE * lanes.len() as f64 + 6.0);
        let y = |lane: usize| top + 3.0 + LANE * (lane as f64 + 0.5);
        canvas.round_axis(height, self.round_word());
        for (lane, (name, pen)) in lanes.iter().enumerate() {
            canvas.text([LEFT - 10.0, y(lane) + 3.5], pen.colour, "text-anchor=\"end\"", &clipped(name, 15));
            for piece in self.who.get(lane).map(|&id| self.pieces(id, Gauge::Bonus)).unwrap_or_default() {
                let ends = [piece.first(), piece.last()].into_iter().flatten();
                canvas.stroke(&ends.map(|&[x, _]| [canvas.x(x), y(lane)]).collect::<Vec<_>>(), *pen, 1.2);
            }
        }
        let key = [
            (MarkKind::Hit, Glyph::Hit, "hit taken"),
            (MarkKind::Arrival, Glyph::Arrival, "arrival"),
            (MarkKind::Exit, Glyph::Exit, "exit"),
            (MarkKind::Ruling, Glyph::Ruling, "ruling"),
        ];
        let mut key_x = RIGHT;
        for (kind, glyph, name) in
            key.into_iter().rev().filter(|(kind, ..)| marks.iter().any(|mark| mark.kind == *kind))
        {
            key_x -= 22.0 + 5.6 * name.len() as f64;
            canvas.glyph([key_x + 10.0, top - 16.0], glyph, FAINT);
            canvas.text([key_x + 19.0, top - 12.0], FAINT, "", name);
            key_x -= 6.0;
            let mut drawn = std::collections::HashSet::new();
            for mark in marks.iter().filter(|mark| mark.kind == kind) {
                let lane = mark.who.map_or(rulings, |id| self.pen_of(id).unwrap_or(others));
                // An exit comes at the moment of its hit, and would hide it.
                let x = canvas.x(self.timeline.x(mark.steps)) + if kind == MarkKind::Exit { 10.0 } else { 0.0 };
                if drawn.insert((lane, x as i64 / 3)) {
                    canvas.glyph([x, y(lane)], glyph, lanes[lane].1.colour);
                }
            }
        }
        canvas.y += height + 20.0;
    }
}
