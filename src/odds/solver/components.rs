//! Finding a graph's components, and settling the choices and the values in each.
//!
//! A component is settled by policy iteration: the win chances for the present picks are solved exactly, the picks are
//! improved, and this repeats until no pick can be improved. Only then are near-ties broken and the lengths worked out.
//! If ties were broken during the iteration, picks could flip back and forth for ever.

use super::equations::Equations;
use super::graph::{Graph, Value};
use super::{Turn, Unsolved};
use crate::odds::Monitor;

/// Options whose win chances are this close are equal, and the earliest is picked.
const TIE: f64 = 1e-9;
/// A smaller gain than this may be rounding, and changes no pick.
const GAIN: f64 = 1e-11;
/// For this many passes, both seats improve their picks at once. That is quick but can go round in circles, so after
/// that the seats take turns.
const JOINT_PASSES: usize = 16;
const MOST_PASSES: usize = 200;

/// For each of the two seats, whether it may improve its picks in a pass.
type Seats = [bool; 2];
const BOTH_SEATS: Seats = [true, true];
const FIRST_SEAT: Seats = [true, false];
const SECOND_SEAT: Seats = [false, true];

/// The mark of a node that has not been visited yet.
const UNSEEN: u32 = u32::MAX;
/// The mark of a node whose value is final. It is above every height, so it never lowers `lowest` in [`settle`].
const SETTLED: u32 = u32::MAX - 1;

/// Settles every node numbered `first` or higher, all of which must be reachable from node `first`. This is Tarjan's
/// algorithm, which finds each component after all the components that it leads to.
pub fn settle(graph: &mut Graph, first: usize, monitor: &Monitor) -> Result<(), Unsolved> {
    let count = graph.nodes.len() - first;
    graph.value.resize(graph.nodes.len(), Value::default());
    let mut component = Component { places: Marks { first, marks: vec![SETTLED; count] }, ..Component::default() };
    // A node's mark is its height on `stack` while it is there.
    let mut heights = Marks { first, marks: vec![UNSEEN; count] };
    let mut stack = Vec::new();
    // This takes the place of recursion. For each node being visited, it holds the node, how many of its transitions
    // have been followed, and the lowest height that those reach.
    let mut path = Vec::new();
    let mut entering = if count > 0 { Some(first as u32) } else { None };
    loop {
        if let Some(node) = entering.take() {
            heights.set(node, stack.len() as u32);
            path.push((node, 0, stack.len() as u32));
            stack.push(node);
        }
        let Some((node, done, lowest)) = path.last_mut() else { return Ok(()) };
        for &next in &graph.next(*node)[*done..] {
            *done += 1;
            match heights.get(next) {
                UNSEEN => {
                    entering = Some(next);
                    break;
                }
                height => *lowest = height.min(*lowest),
            }
        }
        if entering.is_some() {
            continue;
        }
        let height = heights.get(*node);
        let lowest = *lowest;
        path.pop();
        if lowest == height {
            component.settle(graph, &stack[height as usize..], monitor)?;
            for node in stack.drain(height as usize..) {
                heights.set(node, SETTLED);
            }
        } else if let Some((_, _, parents_lowest)) = path.last_mut() {
            *parents_lowest = lowest.min(*parents_lowest);
        }
    }
}

/// A number for each node from `first` on. Every earlier node reads as [`SETTLED`].
#[derive(Default)]
struct Marks {
    first: usize,
    marks: Vec<u32>,
}

impl Marks {
    fn get(&self, node: u32) -> u32 {
        // For a node before `first`, the subtraction wraps round to an index that is out of range.
        self.marks.get((node as usize).wrapping_sub(self.first)).copied().unwrap_or(SETTLED)
    }

    fn set(&mut self, node: u32, mark: u32) {
        self.marks[node as usize - self.first] = mark;
    }
}

/// Marks a node of the component that does not open a round, once it has its place in `within`.
const WITHIN: u32 = u32::MAX - 2;

/// The working space for settling one component. Its lists are reused for the next.
#[derive(Default)]
struct Component {
    /// The nodes that open a round. Every cycle passes one, so they are the only unknowns.
    openings: Vec<u32>,
    /// The nodes that do not open a round. Each is listed after the nodes that it leads to.
    within: Vec<u32>,
    /// For each node that opens a round, its index in `openings`. Any other node is [`UNSEEN`], [`WITHIN`] or
    /// [`SETTLED`].
    places: Marks,
    equations: Equations,
    /// The value of each of `openings`.
    unknowns: Vec<Value>,
}

impl Component {
    fn settle(&mut self, graph: &mut Graph, nodes: &[u32], monitor: &Monitor) -> Result<(), Unsolved> {
        // A single node that does not lead to itself needs no equations.
        if let &[node] = nodes
            && !graph.next(node).contains(&node)
        {
            break_tie(graph, node);
            graph.update_value(node);
            return Ok(());
        }
        self.split_nodes(graph, nodes);
        self.solve_chances(graph, monitor)?;
        if nodes.iter().any(|&node| matches!(graph.node(node).turn, Turn::Choice(_))) {
            self.find_best_picks(graph, monitor)?;
            self.break_ties(graph, nodes, monitor)?;
        }
        self.equations.count_rounds(&self.unknowns);
        self.solve(graph, monitor)?;
        self.within.iter().for_each(|&node| graph.update_value(node));
        nodes.iter().for_each(|&node| self.places.set(node, SETTLED));
        Ok(())
    }

    /// Sorts the component's nodes into `openings` and `within`.
    fn split_nodes(&mut self, graph: &Graph, nodes: &[u32]) {
        self.openings.clear();
        self.within.clear();
        for &node in nodes {
            if graph.node(node).opens_round {
                self.places.set(node, self.openings.len() as u32);
                self.openings.push(node);
            } else {
                self.places.set(node, UNSEEN);
            }
        }
        nodes.iter().for_each(|&node| self.place(graph, node));
        self.unknowns.clear();
        self.unknowns.resize(self.openings.len(), Value::default());
    }

    /// Adds `node` to `within`, after the nodes that it leads to. The recursion goes no deeper than the rolls and
    /// choices of one round.
    fn place(&mut self, graph: &Graph, node: u32) {
        if self.places.get(node) == UNSEEN {
            self.places.set(node, WITHIN);
            graph.next(node).iter().for_each(|&next| self.place(graph, next));
            self.within.push(node);
        }
    }

    /// Sets up and solves the equations for the openings' win chances, with the present picks.
    fn solve_chances(&mut self, graph: &mut Graph, monitor: &Monitor) -> Result<(), Unsolved> {
        let Self { openings, places, equations, .. } = self;
        equations.clear(openings.len());
        for &opening in &*openings {
            monitor.check()?;
            equations.begin();
            graph.follow(
                opening,
                1.0,
                &|node| places.get(node) != WITHIN,
                &mut |node, chance| match places.get(node) {
                    SETTLED => equations.add_exit(chance, &graph.value[node as usize]),
                    place => equations.add_term(chance, place),
                },
            );
        }
        self.solve(graph, monitor)
    }

    /// Solves the equations as they stand, and copies the openings' values into the graph.
    fn solve(&mut self, graph: &mut Graph, monitor: &Monitor) -> Result<(), Unsolved> {
        self.equations.solve(&mut self.unknowns, monitor)?;
        for (&node, value) in self.openings.iter().zip(&self.unknowns) {
            graph.value[node as usize] = *value;
        }
        Ok(())
    }

    fn find_best_picks(&mut self, graph: &mut Graph, monitor: &Monitor) -> Result<(), Unsolved> {
        for pass in 0..MOST_PASSES {
            let improved = if pass < JOINT_PASSES {
                self.improve(graph, BOTH_SEATS)
            } else {
                self.improve(graph, FIRST_SEAT) || self.improve(graph, SECOND_SEAT)
            };
            if !improved {
                break;
            }
            self.solve_chances(graph, monitor)?;
        }
        Ok(())
    }

    /// Lets these seats improve their picks, looking one round ahead. Returns whether any pick changed.
    fn improve(&self, graph: &mut Graph, seats: Seats) -> bool {
        let mut improved = false;
        for &node in self.within.iter().chain(&self.openings) {
            if let Turn::Choice(seat) = graph.node(node).turn
                && seats[usize::from(seat)]
            {
                let chance = |option: usize| graph.worth(graph.next(node)[option], seat);
                let better = |best, option| if chance(option) > chance(best) + GAIN { option } else { best };
                let best = (0..graph.next(node).len()).fold(graph.pick(node), better);
                improved |= best != graph.pick(node);
                graph.set_pick(node, best);
            }
            if !graph.node(node).opens_round {
                graph.update_value(node);
            }
        }
        improved
    }

    /// Breaks ties in favour of the earliest option. A fighter who cannot lose is just as sure to win after a blow that
    /// does nothing, yet would never win by such blows alone. So if breaking ties leaves the game less likely to end,
    /// the picks go back to what they were.
    fn break_ties(&mut self, graph: &mut Graph, nodes: &[u32], monitor: &Monitor) -> Result<(), Unsolved> {
        let changed: Vec<_> = nodes.iter().filter_map(|&node| Some((node, break_tie(graph, node)?))).collect();
        if changed.is_empty() {
            return Ok(());
        }
        let before = self.unknowns.clone();
        self.solve_chances(graph, monitor)?;
        if before.iter().zip(&self.unknowns).any(|(before, after)| after.ends() < before.ends() - 1e-6) {
            changed.into_iter().for_each(|(node, pick)| graph.set_pick(node, pick));
            self.solve_chances(graph, monitor)?;
        }
        Ok(())
    }
}

/// Picks the earliest of a choice's best options. Returns the former pick, if the pick has changed.
fn break_tie(graph: &mut Graph, node: u32) -> Option<usize> {
    let Turn::Choice(seat) = graph.node(node).turn else { return None };
    let chances = || graph.next(node).iter().map(|&next| graph.worth(next, seat));
    let best = chances().fold(0.0, f64::max);
    let former = graph.pick(node);
    let pick = chances().position(|chance| chance >= best - TIE)?;
    graph.set_pick(node, pick);
    if former == pick { None } else { Some(former) }
}
