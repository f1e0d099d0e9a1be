//! Shows one horizontal strip of a figure's drawing with `egui_plot`, which also pans and zooms it.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, FontId, Pos2, Rangef, Response, Stroke, Ui, vec2};
use egui_plot::{Bar, BarChart, Line, LineStyle, Plot, PlotBounds, PlotPoints, Polygon, VLine};

use crate::gui::theme::{self, palette};
use crate::report::plot::{Dash, Drawing, Font, Ink, Layout, Shape};

fn font_id(font: Font) -> FontId {
    if font.is_bold { theme::bold(font.size) } else { theme::regular(font.size) }
}

/// Returns a function that gives the width of a text in the fonts of the window.
pub fn measure(ui: &Ui) -> impl Fn(&str, Font) -> f32 + use<> {
    let painter = ui.painter().clone();
    move |text, font| painter.layout_no_wrap(text.into(), font_id(font), Color32::PLACEHOLDER).size().x
}

/// Paints a drawing that needs no panning, with its top left corner at `origin`. `ground` is the colour of the
/// background.
pub fn paint(ui: &Ui, drawing: &Drawing, origin: Pos2, ground: Color32) {
    let colour = |ink: Ink, strength| ink.fill(strength, ground, palette(ui));
    let placed = |points: &[Pos2]| points.iter().map(|&point| point + origin.to_vec2()).collect();
    for shape in &drawing.shapes {
        match *shape {
            Shape::Areas(ref rects, ink, fill) => {
                for rect in rects {
                    ui.painter().rect_filled(rect.translate(origin.to_vec2()), 0.0, colour(ink, fill));
                }
            }
            Shape::Line(ref points, ink, _, width) => {
                ui.painter().line(placed(points), (width, colour(ink, 1.0)));
            }
            Shape::Polygon(ref points, ink, fill) => {
                ui.painter().add(egui::Shape::convex_polygon(placed(points), colour(ink, fill), Stroke::NONE));
            }
        }
    }
    paint_labels(ui.painter(), drawing, origin, |ink| colour(ink, 1.0));
}

fn paint_labels(painter: &egui::Painter, drawing: &Drawing, origin: Pos2, colour: impl Fn(Ink) -> Color32) {
    for label in &drawing.labels {
        let anchor = Align2([label.align, egui::Align::Center]);
        painter.text(
            anchor.pos_in_rect(&label.rect) + origin.to_vec2(),
            anchor,
            &label.text,
            font_id(label.font),
            colour(label.ink),
        );
    }
}

/// Allows a movement of the plot along its horizontal axis if `is_allowed`, and never along its vertical axis.
fn only_across(is_allowed: bool) -> [bool; 2] {
    [is_allowed, false]
}

pub struct Canvas<'a> {
    pub layout: &'a Layout,
    pub drawing: &'a Drawing,
    /// The vertical range of the figure that this canvas shows.
    pub part: Rangef,
    /// The colour of the background, which fills are blended into.
    pub ground: Color32,
    /// Where on the round axis to draw the vertical line that marks the selected step.
    pub cursor: Option<f64>,
    /// Whether the plot is zoomed in, in which case a drag pans the plot instead of selecting a step.
    pub is_zoomed: bool,
}

impl Canvas<'_> {
    /// Draws the canvas, whose id is made from `salt`. Returns its response, and the new span of the round axis if it
    /// was panned or zoomed.
    pub fn ui(&self, ui: &mut Ui, salt: &str) -> (Response, Option<RangeInclusive<f64>>) {
        let layout = self.layout;
        let colours = palette(ui);
        let paint = |ink: Ink, strength| ink.fill(strength, self.ground, colours);
        // This converts the drawing's pixels to the plot's coordinates, in which x is in rounds and y points up.
        let point = |at: &Pos2| [layout.round_at(at.x), -f64::from(at.y)];
        let points = |corners: &[Pos2]| corners.iter().map(point).collect::<PlotPoints<'_>>();
        let bounds = PlotBounds::from_min_max(
            point(&Pos2::new(0.0, self.part.max)),
            point(&Pos2::new(layout.size.width, self.part.min)),
        );
        let can_move = layout.size.is_interactive;
        let plot = Plot::new(salt)
            .min_size(vec2(1.0, 1.0))
            .width(layout.size.width)
            .height(self.part.span())
            .show_background(false)
            .show_axes(false)
            .show_grid(false)
            .show_x(false)
            .show_y(false)
            .allow_zoom(only_across(can_move))
            .allow_scroll(only_across(can_move))
            .allow_drag(only_across(can_move && self.is_zoomed))
            .allow_boxed_zoom(false)
            .allow_double_click_reset(false);
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(bounds);
            for shape in &self.drawing.shapes {
                match *shape {
                    Shape::Areas(ref rects, ink, fill) => {
                        let bar = |rect: &egui::Rect| {
                            let [left, foot] = point(&rect.left_bottom());
                            let [right, top] = point(&rect.right_top());
                            let bar = Bar::new(left.midpoint(right), top - foot).base_offset(foot).width(right - left);
                            bar.fill(paint(ink, fill)).stroke(Stroke::NONE)
                        };
                        plot.bar_chart(BarChart::new("", rects.iter().map(bar).collect()).allow_hover(false));
                    }
                    Shape::Line(ref corners, ink, dash, width) => {
                        // The dots of a dotted line have its width as their radius.
                        let width = if dash == Dash::Dotted { width * 0.8 } else { width };
                        let style = match dash {
                            Dash::Solid => LineStyle::Solid,
                            Dash::Dashed => LineStyle::Dashed { length: width * 3.2 },
                            Dash::Dotted => LineStyle::Dotted { spacing: width * 4.5 },
                        };
                        plot.line(
                            Line::new("", points(corners))
                                .color(paint(ink, 1.0))
                                .width(width)
                                .style(style)
                                .allow_band(false)
                                .allow_hover(false),
                        );
                    }
                    Shape::Polygon(ref corners, ink, fill) => {
                        let polygon = Polygon::new("", points(corners)).stroke((theme::MEDIUM, paint(ink, 1.0)));
                        plot.polygon(polygon.fill_color(paint(ink, fill)).allow_hover(false));
                    }
                }
            }
            if let Some(x) = self.cursor.filter(|x| layout.figure.span.contains(x)) {
                plot.vline(
                    VLine::new("", x).color(colours.text.gamma_multiply(0.7)).width(theme::THIN).allow_hover(false),
                );
            }
        });
        let frame = *shown.transform.frame();
        paint_labels(&ui.painter_at(frame), self.drawing, frame.min - vec2(0.0, self.part.min), |ink| paint(ink, 1.0));

        let round_at = |pixel: f32| shown.transform.value_from_position(frame.min + vec2(pixel, 0.0)).x;
        let [before, after] = [bounds, *shown.transform.bounds()].map(|bounds| bounds.range_x());
        let has_moved = (before.start() - after.start()).abs() + (before.end() - after.end()).abs() > 1e-9;
        let new_span = if has_moved { Some(round_at(layout.across.min)..=round_at(layout.across.max)) } else { None };
        (shown.response, new_span)
    }
}
