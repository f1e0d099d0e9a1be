//! Shows a figure in the window. The GM can point at it to see its values, click or drag to select a step, click a
//! folded lane to open it, and pan and zoom. `report::plot` explains the parts of a figure.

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

/// The text's size is the figure's width or height divided by these numbers, whichever is less, and kept within
/// [`TEXT_SIZES`]. It is smaller if the lanes would otherwise have to scroll.
const TEXT_FITS: egui::Vec2 = vec2(42.0, 46.0);
/// The least and the greatest size of the text.
const TEXT_SIZES: [f32; 2] = [theme::TINY, 24.0];

/// A layout, with everything that it was made from, so that it is made again only when one of those changes.
struct Cached {
    revision: Revision,
    view: View,
    room: egui::Vec2,
    chances: Option<Chances>,
    layout: Layout,
    /// The drawing of each [`Part`], with the vertical range that it covers.
    parts: [Option<(Rangef, Drawing)>; 2],
}

/// A figure is shown in two parts, so that the lanes can scroll while what is above them stays in sight.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// The key, the round axis and the row of the win chance.
    Head,
    Lanes,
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
    /// The colour of the background.
    pub ground: Color32,
    /// The moment to mark with a vertical line, as a count of steps.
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
        if self.view.is_live && self.cached.as_ref().is_some_and(|cached| cached.revision != revision) {
            self.view.span = None;
        }
        let room = vec2(ui.available_width() - ui.spacing().scroll.allocated_width(), height).floor();
        self.cached.take_if(|cached| {
            (cached.revision, &cached.view, cached.room, cached.chances.as_ref())
                != (revision, &self.view, room, source.chances)
        });
        let cached = self.cached.get_or_insert_with(|| {
            let figure = Figure::new(source, &self.view);
            let size = Size { is_interactive: true, ..size_for(&figure, room) };
            Cached {
                revision,
                view: self.view.clone(),
                room,
                chances: source.chances.cloned(),
                layout: Layout::new(figure, size, &measure(ui)),
                parts: Default::default(),
            }
        });
        let text = cached.layout.size.text;
        let lanes = cached.layout.scrolling();
        let full_height = cached.layout.height;
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
        let mut picked = None;
        let mut show_part = |ui: &mut Ui, which, part| {
            picked = part_ui(ui, cached, (which, part), source, placement, &mut self.view).or(picked.take())
        };
        show_part(ui, Part::Head, Rangef::new(0.0, lanes.min));
        let room = (height - (full_height - lanes.span())).max(4.0 * text);
        let wheel = egui::scroll_area::ScrollSource::MOUSE_WHEEL | egui::scroll_area::ScrollSource::SCROLL_BAR;
        let rows = egui::ScrollArea::vertical()
            .id_salt("rows")
            .scroll_source(wheel)
            .max_height(room)
            .min_scrolled_height(room);
        rows.show(ui, |ui| show_part(ui, Part::Lanes, lanes));
        ui.spacing_mut().item_spacing.y = gap;
        picked
    }
}

/// The size of a figure that is to fill `room`, and is not interactive.
fn size_for(figure: &Figure, room: egui::Vec2) -> Size {
    // These heights are in units of the text's size.
    const ROW_HEIGHT: f32 = 4.2;
    const HEIGHT_ABOVE_ROWS: f32 = 6.0;
    let for_all_rows = room.y / (ROW_HEIGHT * figure.rows.len() as f32 + HEIGHT_ABOVE_ROWS);
    let text = (room / TEXT_FITS).min_elem().min(for_all_rows).clamp(TEXT_SIZES[0], TEXT_SIZES[1]).floor();
    Size { width: room.x.max(18.0 * text), height: room.y, text, is_interactive: false }
}

/// Draws a figure that cannot be clicked or zoomed. Its text shrinks, if need be, until all of it fits.
pub fn static_figure_ui(ui: &mut Ui, figure: &Figure, ground: Color32) {
    let size = size_for(figure, ui.available_size());
    let fitted = |text| Layout::new(figure.clone(), Size { text, ..size }, &measure(ui));
    let roomy = fitted(size.text);
    let shrunk = (size.text * size.height / roomy.height).floor().max(theme::MENU_ARROW);
    let layout = &if roomy.height > size.height { fitted(shrunk) } else { roomy };
    let part = Rangef::new(0.0, layout.height.min(ui.available_height()));
    let canvas =
        Canvas { layout, drawing: &layout.draw(part, &measure(ui)), part, ground, cursor: None, is_zoomed: false };
    let (response, _) = canvas.ui(ui, "still");
    response.accessible_name("Graph: bonus and risk");
}

/// Moves and trims `span` so that it lies on the axis. Returns `None` if the result is the usual span anyway.
fn clamped(span: RangeInclusive<f64>, source: &Source<'_>, view: &View) -> Option<RangeInclusive<f64>> {
    const NARROWEST: f64 = 0.02;
    let rounds = source.rounds(view);
    let width = (span.end() - span.start()).clamp(NARROWEST, rounds);
    let from = (span.start().midpoint(*span.end()) - width / 2.0).clamp(0.0, rounds - width);
    Some(from..=from + width).filter(|span| *span != source.usual_span(view))
}

/// Draws one part of the figure, which covers the vertical range `part`. If it was clicked or dragged, returns the
/// count of steps at that place, and the response.
fn part_ui(
    ui: &mut Ui,
    Cached { layout, parts, .. }: &mut Cached,
    (which, part): (Part, Rangef),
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
    let index = which as usize;
    parts[index].take_if(|(drawn, _)| *drawn != within);
    let (_, drawing) = parts[index].get_or_insert_with(|| (within, layout.draw(within, &measure(ui))));
    let is_zoomed = layout.figure.span != (0.0..=source.rounds(view));
    // With no win chance to show, the head has no rows, and so needs no cursor.
    let has_no_rows = which == Part::Head && layout.rows.first().is_some_and(|first| first.min >= part.max);
    let cursor = if has_no_rows { None } else { placement.cursor.map(|steps| source.timeline.x(steps)) };
    let canvas = Canvas { layout, drawing, part, ground: placement.ground, cursor, is_zoomed };
    let (response, moved) = canvas.ui(ui, if which == Part::Head { "head" } else { "body" });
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
            if has_no_rows { "The key and the rounds".into() } else { format!("Graph: {}", name()) },
        )
    });
    for (row, place) in rows() {
        let Some(Fold { first, is_open }) = row.fold else { continue };
        let name_area = Rect::from_x_y_ranges(0.0..=layout.across.min, *place).translate(origin.to_vec2());
        let name = || format!("{} the lanes of {}", if is_open { "Fold" } else { "Open" }, row.title);
        let is_on_lane =
            response.clicked() && response.interact_pointer_pos().is_some_and(|at| place.contains(at.y - origin.y));
        if widgets::hotspot(ui, name_area, ("fold", first), name).clicked() || (is_on_lane && !is_open) {
            let was_open = view.opened.remove(&first);
            if !was_open {
                view.opened.insert(first);
            }
            ui.ctx().request_repaint();
        }
    }
    let pointer = (response.interact_pointer_pos().or(response.hover_pos())? - origin).to_pos2();
    let x = layout.round_at(layout.across.clamp(pointer.x));
    // Near a step's own position the pointer picks that step; elsewhere it picks the step whose values are drawn there.
    let nearest = source.timeline.nearest(x);
    let is_near = (layout.pixel_at(source.timeline.x(nearest)) - pointer.x).abs() < layout.size.text;
    let steps = if is_near { nearest } else { source.timeline.steps_at(x) };
    if response.clicked() || (response.dragged() && !is_zoomed) {
        return Some((steps, response));
    }
    if response.dragged() || !layout.across.contains(pointer.x) {
        return None;
    }
    let (row, _) = rows().find(|(_, place)| place.contains(pointer.y))?;
    let hairline_x = origin.x + layout.across.clamp(layout.pixel_at(source.timeline.x(steps)));
    ui.painter().vline(
        hairline_x,
        response.rect.y_range(),
        Stroke::new(theme::THIN, palette(ui).quiet.gamma_multiply(0.6)),
    );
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
