//! Shows a figure in the window. The GM can point at it for its values, click it to scrub or unfold, and pan and zoom.

pub mod canvas;
pub mod controls;

use std::ops::RangeInclusive;

use egui::{Color32, Rangef, Rect, Response, Stroke, Ui, vec2};

use self::canvas::{Canvas, measure};
use super::theme::{self, palette};
use super::widgets;
use crate::encounter::Revision;
use crate::report::plot::{Chances, Drawing, Figure, Fold, Layout, Size, Source, View};
use crate::report::{log, phrases};

/// Lanes are drawn for a stretch of this many pixels at a time, so that scrolling seldom redraws them.
const STRETCH: f32 = 400.0;

/// The text is as large as fits this many times across the figure and down it, within [`TEXT_SIZES`]. It is smaller if
/// the lanes would otherwise have to scroll.
const TEXT_FITS: egui::Vec2 = vec2(42.0, 46.0);
const TEXT_SIZES: [f32; 2] = [theme::TINY, 24.0];

/// A layout, with all that it was made from.
struct Cached {
    key: (Revision, View, egui::Vec2, Option<Chances>),
    layout: Layout,
    /// The drawings of the part above the lanes and of the lanes, each with the vertical range it covers.
    parts: [Option<(Rangef, Drawing)>; 2],
}

#[derive(Default)]
pub struct PlotView {
    pub view: View,
    cached: Option<Cached>,
}

/// How a figure is shown.
#[derive(Clone, Copy)]
pub struct Placement {
    pub revision: Revision,
    /// The greatest height that the figure may take. It scrolls if it needs more.
    pub height: f32,
    pub ground: Color32,
    /// The count of steps at the moment shown.
    pub cursor: Option<usize>,
}

impl PlotView {
    #[cfg(test)]
    pub fn figure(&self) -> &Figure {
        &self.cached.as_ref().unwrap().layout.figure
    }

    /// Draws the figure. If it was clicked or dragged, returns the count of steps at that place, and the response.
    pub fn ui(&mut self, ui: &mut Ui, source: &Source<'_>, placement: Placement) -> Option<(usize, Response)> {
        let Placement { revision, height, .. } = placement;
        // A live plot goes back to the present when play goes on.
        if self.view.is_live && self.cached.as_ref().is_some_and(|cached| cached.key.0 != revision) {
            self.view.span = None;
        }
        let room = vec2(ui.available_width() - ui.spacing().scroll.allocated_width(), height).floor();
        self.cached.take_if(|Cached { key, .. }| {
            (key.0, &key.1, key.2, key.3.as_ref()) != (revision, &self.view, room, source.chances)
        });
        let cached = self.cached.get_or_insert_with(|| {
            let figure = Figure::new(source, &self.view);
            let size = size_for(&figure, room, true);
            Cached {
                key: (revision, self.view.clone(), room, source.chances.cloned()),
                layout: Layout::new(figure, size, &measure(ui)),
                parts: Default::default(),
            }
        });
        let text = cached.layout.size.text;
        let middle = cached.layout.scrolling();
        let whole = cached.layout.height;
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
        let mut pointed = None;
        let mut part = |ui: &mut Ui, index, part| {
            pointed = part_ui(ui, cached, (index, part), source, placement, &mut self.view).or(pointed.take())
        };
        part(ui, 0, Rangef::new(0.0, middle.min));
        let room = (height - (whole - middle.span())).max(4.0 * text);
        let wheel = egui::scroll_area::ScrollSource::MOUSE_WHEEL | egui::scroll_area::ScrollSource::SCROLL_BAR;
        let rows = egui::ScrollArea::vertical()
            .id_salt("rows")
            .scroll_source(wheel)
            .max_height(room)
            .min_scrolled_height(room);
        rows.show(ui, |ui| part(ui, 1, middle));
        ui.spacing_mut().item_spacing.y = gap;
        pointed
    }
}

fn size_for(figure: &Figure, room: egui::Vec2, is_interactive: bool) -> Size {
    let for_all_rows = room.y / (4.2 * figure.rows.len() as f32 + 6.0);
    let text = (room / TEXT_FITS).min_elem().min(for_all_rows).clamp(TEXT_SIZES[0], TEXT_SIZES[1]).floor();
    Size { width: room.x.max(18.0 * text), height: room.y, text, is_interactive }
}

/// A figure that is only looked at. Its text shrinks, if need be, until all of it fits.
pub fn still_ui(ui: &mut Ui, figure: &Figure, ground: Color32) {
    let size = size_for(figure, ui.available_size(), false);
    let fitted = |text| Layout::new(figure.clone(), Size { text, ..size }, &measure(ui));
    let roomy = fitted(size.text);
    let shrunk = (size.text * size.height / roomy.height).floor().max(theme::MENU_ARROW);
    let layout = &if roomy.height > size.height { fitted(shrunk) } else { roomy };
    let part = Rangef::new(0.0, layout.height.min(ui.available_height()));
    let canvas =
        Canvas { layout, drawing: &layout.draw(part, &measure(ui)), part, ground, cursor: None, is_zoomed: false };
    canvas.ui(ui, "still").0.accessible_name("Graph: bonus and risk");
}

/// Moves and trims `span` so that it lies on the axis. Returns `None` if the result is the usual span anyway.
fn clamped(span: RangeInclusive<f64>, source: &Source<'_>, view: &View) -> Option<RangeInclusive<f64>> {
    const NARROWEST: f64 = 0.02;
    let rounds = source.rounds(view);
    let width = (span.end() - span.start()).clamp(NARROWEST, rounds);
    let from = (span.start().midpoint(*span.end()) - width / 2.0).clamp(0.0, rounds - width);
    Some(from..=from + width).filter(|span| *span != source.usual_span(view))
}

fn part_ui(
    ui: &mut Ui,
    Cached { layout, parts, .. }: &mut Cached,
    (index, part): (usize, Rangef),
    source: &Source<'_>,
    placement: Placement,
    view: &mut View,
) -> Option<(usize, Response)> {
    if part.span() < 1.0 {
        return None;
    }
    let origin = ui.cursor().min - vec2(0.0, part.min);
    let seen = [ui.clip_rect().top(), ui.clip_rect().bottom()].map(|y| (y - origin.y) / STRETCH);
    let within = Rangef::new(seen[0].floor() * STRETCH, seen[1].ceil() * STRETCH).intersection(part);
    parts[index].take_if(|(drawn, _)| *drawn != within);
    let (_, drawing) = parts[index].get_or_insert_with(|| (within, layout.draw(within, &measure(ui))));
    let is_zoomed = layout.figure.span != (0.0..=source.rounds(view));
    let is_head = index == 0 && layout.rows.first().is_some_and(|first| first.min >= part.max);
    let cursor = placement.cursor.filter(|_| !is_head).map(|steps| source.timeline.x(steps));
    let canvas = Canvas { layout, drawing, part, ground: placement.ground, cursor, is_zoomed };
    let (response, moved) = canvas.ui(ui, ["head", "body"][index]);
    if let Some(span) = moved {
        view.span = clamped(span, source, view);
        ui.ctx().request_repaint();
    }
    let rows = || layout.figure.rows.iter().zip(&layout.rows).filter(|(_, place)| within.contains(place.center()));
    let name = || rows().map(|(row, _)| row.title.as_str()).collect::<Vec<_>>().join(", ");
    response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::Role::Image,
            true,
            if is_head { "The key and the rounds".into() } else { format!("Graph: {}", name()) },
        )
    });
    for (row, place) in rows() {
        let Some(Fold { first, is_open }) = row.fold else { continue };
        let gutter = Rect::from_x_y_ranges(0.0..=layout.across.min, *place).translate(origin.to_vec2());
        let name = || format!("{} the lanes of {}", if is_open { "Fold" } else { "Open" }, row.title);
        let is_on_lane =
            response.clicked() && response.interact_pointer_pos().is_some_and(|at| place.contains(at.y - origin.y));
        if widgets::hotspot(ui, gutter, ("fold", first), name).clicked() || (is_on_lane && !is_open) {
            _ = view.opened.remove(&first) || view.opened.insert(first);
            ui.ctx().request_repaint();
        }
    }
    let pointer = (response.interact_pointer_pos().or(response.hover_pos())? - origin).to_pos2();
    let x = layout.round(layout.across.clamp(pointer.x));
    // Near a step's own position the pointer picks that step; elsewhere it picks the step whose values are drawn there.
    let nearest = source.timeline.nearest(x);
    let is_near = (layout.pixel(source.timeline.x(nearest)) - pointer.x).abs() < layout.size.text;
    let steps = if is_near { nearest } else { source.timeline.steps_at(x) };
    if response.clicked() || (response.dragged() && !is_zoomed) {
        return Some((steps, response));
    }
    let (row, _) = rows()
        .find(|(_, place)| place.contains(pointer.y))
        .filter(|_| layout.across.contains(pointer.x) && !response.dragged())?;
    let hair = origin.x + layout.across.clamp(layout.pixel(source.timeline.x(steps)));
    ui.painter().vline(hair, response.rect.y_range(), Stroke::new(theme::THIN, palette(ui).quiet.gamma_multiply(0.6)));
    response.on_hover_ui_at_pointer(|ui| {
        let encounter = source.encounter;
        let state = source.state();
        ui.set_max_width(320.0);
        let when = |step: usize| format!("{} · step {steps}", phrases::round_title(state, encounter.round_of(step)));
        ui.label(widgets::strong(
            format!("{} · {}", row.title, steps.checked_sub(1).map_or("at the start".into(), when)),
            theme::BODY,
        ));
        for (ink, value) in row.values_after(steps) {
            ui.colored_label(ink.colour(palette(ui)), value);
        }
        if let Some(step) = steps.checked_sub(1) {
            let line = log::line(encounter, log::steps_around(encounter, step).start..steps);
            ui.label(widgets::log_text(ui, &line, theme::SMALL, 320.0));
        }
    });
    None
}
