//! The plotted series as JSON, for scripts. Users' scripts rely on the keys, so they must not change.

use serde_json::{Value, json};

use super::AccountInputs;
use crate::report::gauges::Gauge;
use crate::rules::fighter::Side;

pub(super) fn json(inputs: &AccountInputs<'_>) -> Value {
    let encounter = inputs.encounter();
    let state = inputs.state();
    let point = |steps: usize, value: Option<f64>| {
        let value = value
            .map(|value| if value.fract() == 0.0 { json!(value as i64) } else { json!((value * 1e6).round() / 1e6) });
        json!({
            "step": steps,
            "round": encounter.round_of(steps.saturating_sub(1)),
            "x": inputs.source.timeline.x(steps),
            "value": value,
        })
    };
    let mut series = Vec::new();
    let mut add = |name: String, side: Side, measure: &str, points: Vec<Value>| {
        if !points.is_empty() {
            series.push(json!({ "name": name, "side": side.index() + 1, "measure": measure, "points": points }));
        }
    };
    for (id, gauge) in
        state.listed().into_iter().filter(|&id| inputs.sees(id)).flat_map(|id| Gauge::ALL.map(|gauge| (id, gauge)))
    {
        let points = inputs
            .source
            .timeline
            .samples(id, gauge)
            .iter()
            .map(|sample| point(sample.steps as usize, inputs.source.value(id, gauge, sample.steps as usize)));
        add(state.label(id), state.part(id).side, gauge.key(), points.collect());
    }
    for side in (0..state.sides.len() as u8).map(Side) {
        let known = inputs.source.chances.iter().flat_map(|chances| &chances.points);
        // The chances may be of steps that have since been undone.
        let known = known.filter(|(steps, _)| *steps <= encounter.steps().len());
        add(
            state.side_name(side),
            side,
            "win_chance",
            known.map(|(steps, win)| point(*steps, win.get(side.index()).copied())).collect(),
        );
    }
    json!({
        "title": encounter.setup().title,
        "rules": state.rules.preset().key(),
        "steps": encounter.steps().len(),
        "series": series,
    })
}
