//! The linear equations of one component. Each unknown is the value of a position that opens a round, and equals a
//! weighted mean of other unknowns and of values that are already settled.
//!
//! If play can never leave the component from some unknown, all its chances are 0, which means that the game is
//! undecided.

use super::Unsolved;
use super::graph::Value;
use crate::odds::Monitor;

/// Up to this many unknowns, elimination is quicker than iteration.
const FEW_UNKNOWNS: usize = 40;
/// Up to this many unknowns, elimination is the fallback when iteration is too slow to settle.
const MOST_ELIMINATED: usize = 1_200;
/// The most times that iteration goes through all the equations.
const MOST_SWEEPS: usize = 3_000;
/// Iteration stops once no chance changes by more than this in a sweep.
const SETTLED_WITHIN: f64 = 1e-14;

/// One unknown's equation, apart from its terms.
#[derive(Clone, Copy, Default)]
struct Row {
    /// The index in `terms` at which this row's terms end.
    end: usize,
    /// The chance of leaving the component.
    leaves: f64,
    /// The sum of the settled values that leaving leads to, each times its chance.
    known: Value,
}

#[derive(Default)]
pub struct Equations {
    rows: Vec<Row>,
    /// The terms of all the rows, one row after another. A term is the index of an unknown, and the chance of moving to
    /// it.
    terms: Vec<(u32, f64)>,
    /// The index in `terms` of each unknown's latest term, so that no equation has two terms for one unknown.
    latest: Vec<usize>,
    /// A buffer for `eliminate`, which holds the terms as a square matrix.
    matrix: Vec<f64>,
    /// A buffer for `eliminate`, which holds its working copy of `rows`.
    reduced: Vec<Row>,
}

impl Equations {
    pub fn clear(&mut self, unknowns: usize) {
        self.latest.clear();
        self.latest.resize(unknowns, usize::MAX);
        self.rows.clear();
        self.terms.clear();
    }

    /// Starts the next unknown's equation.
    pub fn begin(&mut self) {
        self.rows.push(Row { end: self.terms.len(), ..Row::default() });
    }

    /// Adds to the present equation a chance of leaving the component, for a position with this settled `value`.
    pub fn add_exit(&mut self, chance: f64, value: &Value) {
        if let Some(row) = self.rows.last_mut() {
            row.leaves += chance;
            row.known.add(chance, value);
        }
    }

    /// Adds a chance of moving to `unknown`, within the component. A return to the same unknown needs no term, because
    /// the other chances are scaled up to total 1.
    pub fn add_term(&mut self, chance: f64, unknown: u32) {
        let Some((row, earlier_rows)) = self.rows.split_last_mut() else { return };
        let is_own_unknown = earlier_rows.len() == unknown as usize;
        if is_own_unknown {
            return;
        }
        let row_start = earlier_rows.last().map_or(0, |previous| previous.end);
        let latest = &mut self.latest[unknown as usize];
        let has_term = (row_start..row.end).contains(latest);
        if !has_term {
            *latest = row.end;
            self.terms.push((unknown, 0.0));
            row.end += 1;
        }
        self.terms[*latest].1 += chance;
    }

    /// Adds to each equation the round that its own position opens. A round counts only in games that end, so it is
    /// weighted by the chance of that in `solved`.
    pub fn count_rounds(&mut self, solved: &[Value]) {
        self.rows.iter_mut().zip(solved).for_each(|(row, value)| row.known.rounds += value.ends());
    }

    fn terms(&self, row: usize) -> &[(u32, f64)] {
        let start = if row == 0 { 0 } else { self.rows[row - 1].end };
        &self.terms[start..self.rows[row].end]
    }

    /// Solves the equations. `unknowns` holds a first guess on entry, and the answer on return.
    pub fn solve(&mut self, unknowns: &mut [Value], monitor: &Monitor) -> Result<(), Unsolved> {
        monitor.check()?;
        if unknowns.len() > FEW_UNKNOWNS && self.iterate(unknowns, monitor)? {
            return Ok(());
        }
        if unknowns.len() > MOST_ELIMINATED { Err(Unsolved::OverBudget) } else { self.eliminate(unknowns, monitor) }
    }

    /// Solves by Gauss–Seidel iteration. Returns false if the values have not settled.
    fn iterate(&self, unknowns: &mut [Value], monitor: &Monitor) -> Result<bool, Unsolved> {
        let can_leave = self.can_leave_from();
        let total_chance =
            |row: usize| self.rows[row].leaves + self.terms(row).iter().map(|&(_, chance)| chance).sum::<f64>();
        let scales: Vec<f64> =
            (0..unknowns.len()).map(|row| if can_leave[row] { 1.0 / total_chance(row) } else { 0.0 }).collect();
        for _ in 0..MOST_SWEEPS {
            monitor.check()?;
            let mut moved = false;
            for row in (0..unknowns.len()).rev() {
                let mut sum = self.rows[row].known;
                self.terms(row).iter().for_each(|&(other, chance)| sum.add(chance, &unknowns[other as usize]));
                let old = unknowns[row];
                let new = sum.times(scales[row]);
                let change = (new.win[0] - old.win[0]).abs() + (new.ends() - old.ends()).abs();
                moved |= change > SETTLED_WITHIN || (new.rounds - old.rounds).abs() > 1e-11 * (1.0 + new.rounds);
                unknowns[row] = new;
            }
            if !moved {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For each unknown, whether play can ever leave the component from there.
    fn can_leave_from(&self) -> Vec<bool> {
        let mut can_leave: Vec<bool> = self.rows.iter().map(|row| row.leaves > 0.0).collect();
        let mut spreading = true;
        while spreading {
            spreading = false;
            for row in (0..can_leave.len()).rev() {
                if !can_leave[row] && self.terms(row).iter().any(|&(other, _)| can_leave[other as usize]) {
                    can_leave[row] = true;
                    spreading = true;
                }
            }
        }
        can_leave
    }

    /// Solves by Gaussian elimination, starting from the last unknown. It never subtracts, so even a tiny chance of
    /// leaving keeps its precision, and no chance at all comes out as exactly 0.
    fn eliminate(&mut self, unknowns: &mut [Value], monitor: &Monitor) -> Result<(), Unsolved> {
        let count = unknowns.len();
        let mut matrix = std::mem::take(&mut self.matrix);
        let mut rows = std::mem::take(&mut self.reduced);
        matrix.clear();
        matrix.resize(count * count, 0.0);
        rows.clone_from(&self.rows);
        for row in 0..count {
            self.terms(row).iter().for_each(|&(other, chance)| matrix[row * count + other as usize] += chance);
        }
        for last in (0..count).rev() {
            monitor.check()?;
            let (above, pivot) = matrix.split_at_mut(last * count);
            let pivot = &mut pivot[..last];
            let total_chance = rows[last].leaves + pivot.iter().sum::<f64>();
            // If play only ever returns to this unknown, reaching it counts as leaving with a value of 0.
            let (leaves, scale) = if total_chance.is_normal() {
                (rows[last].leaves / total_chance, 1.0 / total_chance)
            } else {
                (1.0, 0.0)
            };
            let known = rows[last].known.times(scale);
            rows[last].known = known;
            pivot.iter_mut().for_each(|chance| *chance *= scale);
            for (terms, row) in above.chunks_exact_mut(count).zip(&mut rows) {
                let chance_of_last = terms[last];
                if chance_of_last > 0.0 {
                    terms.iter_mut().zip(&*pivot).for_each(|(chance, onward)| *chance += chance_of_last * onward);
                    row.leaves += chance_of_last * leaves;
                    row.known.add(chance_of_last, &known);
                }
            }
        }
        // Each equation now uses only the unknowns before its own, so they can be worked out in order.
        for row in 0..count {
            let mut sum = rows[row].known;
            matrix[row * count..][..row].iter().zip(&*unknowns).for_each(|(&chance, other)| sum.add(chance, other));
            unknowns[row] = sum;
        }
        self.matrix = matrix;
        self.reduced = rows;
        Ok(())
    }
}
