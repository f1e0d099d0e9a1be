//! Playing a solved game forward, a round at a time, to see when and where it ends.

use super::graph::Graph;
use crate::odds::query::MOST_ROUNDS;
use crate::odds::{Cancelled, Monitor};

/// The forecast stops once the chance that the game will end in a later round is no more than this.
const NEGLIGIBLE: f64 = 1e-9;
/// The transitions that the forecast may follow in rounds past [`MOST_ROUNDS`], to find where a very long game ends.
const MOST_EXTRA_TRANSITIONS: usize = 100_000_000;

pub struct Forecast<Position> {
    /// The chance of ending in the first round, the second and so on.
    pub rounds: Vec<f64>,
    /// Each position at which the game can end, with the chance that it ends there.
    pub endings: Vec<(Position, f64)>,
}

/// The nodes that play can reach from `root`. Each is listed before the nodes that it leads to within the same round.
fn in_order(graph: &Graph, root: u32, monitor: &Monitor) -> Result<Vec<u32>, Cancelled> {
    /// Visits the nodes of one round, so the recursion goes no deeper than that round's rolls and choices.
    fn visit(graph: &Graph, node: u32, seen: &mut [bool], openings: &mut Vec<u32>, order: &mut Vec<u32>) {
        for (next, _) in graph.played(node) {
            if seen[next as usize] {
                continue;
            }
            seen[next as usize] = true;
            if graph.node(next).opens_round {
                openings.push(next);
            } else {
                visit(graph, next, seen, openings, order);
            }
        }
        order.push(node);
    }
    let mut seen = vec![false; graph.nodes.len()];
    let mut openings = vec![root];
    let mut order = Vec::new();
    seen[root as usize] = true;
    while let Some(opening) = openings.pop() {
        monitor.check()?;
        visit(graph, opening, &mut seen, &mut openings, &mut order);
    }
    order.reverse();
    Ok(order)
}

/// Plays the game forward from `root`, by passing the chance of being at each node on to the nodes that follow it.
pub fn from(graph: &Graph, root: u32, monitor: &Monitor) -> Result<Forecast<u32>, Cancelled> {
    let order = in_order(graph, root, monitor)?;
    let mut places = vec![0; graph.nodes.len()];
    for (place, &node) in order.iter().enumerate() {
        places[node as usize] = place as u32;
    }
    // The first half of `chances` holds the chance of being at each node in this round, and the second half in the
    // next.
    let place = |node: u32| places[node as usize] + if graph.node(node).opens_round { order.len() as u32 } else { 0 };
    // `moves` holds every transition, as the index in `chances` that it leads to and its chance. `starts` holds the
    // index in `moves` at which each node's transitions start.
    let mut moves = Vec::new();
    let mut starts = vec![0];
    for &node in &order {
        moves.extend(graph.played(node).map(|(next, share)| (place(next), share)));
        starts.push(moves.len());
    }
    let mut chances = vec![0.0; 2 * order.len()];
    let mut ended = vec![0.0; order.len()];
    let mut rounds = Vec::new();
    chances[places[root as usize] as usize] = 1.0;
    let mut chance_of_ending_later = graph.value[root as usize].ends();
    for round in 0..MOST_ROUNDS as usize + MOST_EXTRA_TRANSITIONS / (moves.len() + order.len()) {
        if chance_of_ending_later <= NEGLIGIBLE {
            break;
        }
        monitor.check()?;
        let mut ending = 0.0;
        for (here, moves) in starts.windows(2).map(|ends| &moves[ends[0]..ends[1]]).enumerate() {
            let chance = std::mem::take(&mut chances[here]);
            if moves.is_empty() {
                ended[here] += chance;
                ending += chance;
            } else if chance > 1e-30 {
                moves.iter().for_each(|&(to, share)| chances[to as usize] += chance * share);
            }
        }
        if round < MOST_ROUNDS as usize {
            rounds.push(ending);
        }
        chance_of_ending_later -= ending;
        let (this_round, next_round) = chances.split_at_mut(order.len());
        this_round.swap_with_slice(next_round);
    }
    Ok(Forecast { rounds, endings: order.into_iter().zip(ended).filter(|(_, chance)| *chance > 0.0).collect() })
}
