//! A spreadsheet's rows: one for each exchange, toss or attempt, and for each runner in each stage of a race.

use super::AccountInputs;
use crate::encounter::{Event, State};
use crate::report::gauges::Gauge;
use crate::report::log::Line;
use crate::report::phrases::choice_made;
use crate::report::safe_text::inert;
use crate::rules::Shape;
use crate::rules::coins::toss_winner;
use crate::rules::fighter::Id;

pub(super) fn rows(inputs: &AccountInputs<'_>) -> Vec<Vec<String>> {
    let encounter = inputs.encounter();
    let system_columns = match encounter.state().rules.shape() {
        Shape::Fight(_) => {
            "first,second,first_rating,second_rating,first_dice,second_dice,winner,margin,choice,hit,\
             first_bonus,second_bonus,first_risk,second_risk,first_wounds,second_wounds"
        }
        Shape::Challenge(_) => "runner,stage,boons,in_hand,difficulty,short",
        Shape::Race(race) if race.is_chase() => "runner,boons,banes,total,gap",
        Shape::Race(_) => "runner,boons,banes,total",
        Shape::Coins(_) => "first,second,first_coin,second_coin,first_score,second_score,winner,points",
    };
    let mut records =
        vec![format!("step,round,{system_columns},win_chance,story").split(',').map(String::from).collect::<Vec<_>>()];
    for line in inputs.log {
        let point = inputs
            .analysis
            .and_then(|analysis| analysis.at(line.steps.end))
            .filter(|point| point.steps == line.steps.end);
        let chance = point.map(|point| format!("{:.4}", point.chance(encounter.state().players))).unwrap_or_default();
        let events: Vec<&Event> = encounter.steps()[line.steps.clone()].iter().flat_map(|step| &step.events).collect();
        let moment = Moment { state: encounter.state(), inputs, line, events: &events };
        for cells in events.iter().filter_map(|event| moment.cells(event)) {
            let head = vec![(line.steps.start + 1).to_string(), line.round.to_string()];
            records.push([head, cells, vec![chance.clone(), inert(&line.text())]].concat());
        }
    }
    records
}

/// One line of the log, with all that happened in it.
struct Moment<'a> {
    state: &'a State,
    inputs: &'a AccountInputs<'a>,
    line: &'a Line,
    events: &'a [&'a Event],
}

impl Moment<'_> {
    fn name(&self, id: Id) -> String {
        inert(&self.inputs.source.audience.names(self.state, &[id]))
    }

    /// The value of one of a character's gauges at the end of this line of the log.
    fn gauge(&self, id: Id, gauge: Gauge) -> String {
        let value = self.inputs.source.value(id, gauge, self.line.steps.end).filter(|_| self.inputs.sees(id));
        value.map(|value| ((value * 1e4).round() / 1e4).to_string()).unwrap_or_default()
    }

    /// The first value that `find` picks out of this line's events, as text. The text is empty if it finds none.
    fn first_found<T: ToString>(&self, find: impl Fn(&Event) -> Option<T>) -> String {
        self.events.iter().find_map(|event| find(event)).map(|found| found.to_string()).unwrap_or_default()
    }

    /// The winner's name, unless the result was waived.
    fn winner(&self, winner: Option<Id>) -> String {
        winner.filter(|_| !self.events.contains(&&Event::Waived)).map(|id| self.name(id)).unwrap_or_default()
    }

    /// The cells for the rule system's own columns, or `None` if this kind of event gets no row.
    fn cells(&self, event: &Event) -> Option<Vec<String>> {
        Some(match *event {
            Event::Exchange { bout, dice, plain, armed, victory } => {
                let choice = self.first_found(|event| match event {
                    Event::Waived => Some("waived"),
                    _ => choice_made(self.state, event).map(|choice| choice.word()),
                });
                let hit = self.first_found(|event| {
                    if let Event::Hit { level, .. } | Event::Damage { level, .. } = event { Some(*level) } else { None }
                });
                let gauges = |gauge| bout.pair.map(|id| self.gauge(id, gauge));
                let margin = match armed {
                    Some(_) => victory.map_or(0, |victory| victory.by.size()),
                    None => plain.lead,
                };
                let pairs = [
                    bout.pair.map(|id| self.name(id)),
                    plain
                        .ratings
                        .map(|rating| if self.inputs.is_for_players() { String::new() } else { rating.to_string() }),
                    dice.map(|face| face.to_string()),
                    [self.winner(victory.map(|victory| victory.winner)), margin.unsigned_abs().to_string()],
                    [choice, hit],
                    gauges(Gauge::Bonus),
                    gauges(Gauge::Risk),
                    gauges(Gauge::Wounds),
                ];
                pairs.concat()
            }
            Event::Attempt { who, ref stage, boons, had, difficulty } => {
                let short = (i32::from(difficulty) - i32::from(had) - i32::from(boons)).max(0);
                let numbers =
                    [boons.into(), had.into(), difficulty.into(), short].map(|number: i32| number.to_string());
                [self.name(who), inert(stage)].into_iter().chain(numbers).collect()
            }
            Event::Runs { who, boons, banes, total } if self.inputs.sees(who) => {
                let mut cells = vec![self.name(who), boons.to_string(), banes.to_string(), total.to_string()];
                if self.state.rules.is_chase() {
                    // In a chase, the bonus gauge holds the gap.
                    cells.push(self.gauge(who, Gauge::Bonus));
                }
                cells
            }
            Event::Toss { leaders, coins, scores } => {
                let points =
                    self.first_found(
                        |event| if let Event::LosesCoins { points, .. } = event { Some(*points) } else { None },
                    );
                let pairs = [
                    leaders.map(|id| self.name(id)),
                    coins.map(|face| crate::dice::Die::Coin.show(face)),
                    scores.map(|halves| (f32::from(halves) / 2.0).to_string()),
                    [self.winner(toss_winner(leaders, scores)), points],
                ];
                pairs.concat()
            }
            _ => return None,
        })
    }
}
