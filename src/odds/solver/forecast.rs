//! Playing a solved game forward, a round at a time, to see when and where it ends.

use rustc_hash::FxHashMap;

use super::Turn;
use super::graph::Graph;
use crate::odds::figures::MOST_ROUNDS;
use crate::odds::{Cancelled, Monitor};

/// The forecast stops when no more than this chance is yet to end.
const NEGLIGIBLE: f64 = 1e-9;
/// The transitions that it may follow in rounds past [`MOST_ROUNDS`], to find where a very long game ends.
const OVERTIME: usize = 100_000_000;

pub struct Forecast<Position> {
    /// The chance of ending in the first round, the second and so on.
    pub rounds: Vec<f64>,
    pub endings: Vec<(Position, f64)>,
}

pub fn from(graph: &Graph, root: u32, monitor: &Monitor) -> Result<Forecast<u32>, Cancelled> {
    let is_over = |node| matches!(graph.node(node).turn, Turn::Over(_));
    // The openings and endings that play can reach, and where one round takes it from each.
    let (mut stops, mut places) = (vec![root], FxHashMap::from_iter([(root, 0)]));
    let (mut moves, mut starts) = (Vec::new(), vec![0]);
    // Where in `moves` each stop was last moved to, so that two ways there in one round are one move.
    let mut latest = vec![usize::MAX];
    while let Some(&stop) = stops.get(starts.len() - 1) {
        monitor.check()?;
        let first = moves.len();
        graph.follow(stop, 1.0, &|node| graph.node(node).opens_round || is_over(node), &mut |node, chance| {
            let place = *places.entry(node).or_insert_with(|| {
                stops.push(node);
                latest.push(usize::MAX);
                stops.len() - 1
            });
            if !(first..moves.len()).contains(&latest[place]) {
                latest[place] = moves.len();
                moves.push((place, 0.0));
            }
            moves[latest[place]].1 += chance;
        });
        starts.push(moves.len());
    }
    let endings: Vec<usize> = (0..stops.len()).filter(|&place| is_over(stops[place])).collect();
    let mut forecast =
        Forecast { rounds: Vec::new(), endings: endings.iter().map(|&place| (stops[place], 0.0)).collect() };
    let (mut here, mut next) = (vec![0.0; stops.len()], vec![0.0; stops.len()]);
    here[0] = 1.0;
    let mut to_end = graph.value[root as usize].ends();
    for round in 0..MOST_ROUNDS as usize + OVERTIME / (moves.len() + stops.len()) {
        if to_end <= NEGLIGIBLE {
            break;
        }
        monitor.check()?;
        for (place, chance) in here.iter_mut().map(std::mem::take).enumerate().filter(|(_, chance)| *chance > 1e-30) {
            moves[starts[place]..starts[place + 1]].iter().for_each(|&(to, share)| next[to] += chance * share);
        }
        let mut ended = 0.0;
        for (&place, (_, total)) in endings.iter().zip(&mut forecast.endings) {
            *total += next[place];
            ended += next[place];
        }
        forecast.rounds.extend((round < MOST_ROUNDS as usize).then_some(ended));
        to_end -= ended;
        std::mem::swap(&mut here, &mut next);
    }
    Ok(forecast)
}
