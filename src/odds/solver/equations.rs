//! The linear equations of one component: each unknown is a mean of other unknowns and of values already settled.
//!
//! An unknown from which play can never leave the component has no value: that game is undecided.

use super::Unsolved;
use super::graph::Value;
use crate::odds::Monitor;

/// Up to this many unknowns, elimination is quicker than iteration.
const FEW: usize = 40;
/// Up to this many unknowns, elimination is the fallback when iteration is too slow to settle.
const MOST_ELIMINATED: usize = 1_200;
const SWEEPS: usize = 3_000;
const SETTLED_WITHIN: f64 = 1e-14;

#[derive(Clone, Copy, Default)]
struct Row {
    /// The index in `terms` at which this row's terms end.
    end: usize,
    /// The chance of leaving the component. `known` is the value that leaving contributes.
    leaves: f64,
    known: Value,
}

#[derive(Default)]
pub struct Equations {
    rows: Vec<Row>,
    terms: Vec<(u32, f64)>,
    /// The index in `terms` of each unknown's latest term, so that no equation has two terms for one unknown.
    latest: Vec<usize>,
    square: Vec<f64>,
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

    pub fn leaves(&mut self, chance: f64, value: &Value) {
        if let Some(row) = self.rows.last_mut() {
            row.leaves += chance;
            row.known.add(chance, value);
        }
    }

    /// Adds a chance of moving to `unknown`, within the component. A return to the same unknown needs no term, because
    /// the other chances are scaled up to total 1.
    pub fn stays(&mut self, chance: f64, unknown: u32) {
        let Some((row, above)) = self.rows.split_last_mut().filter(|(_, above)| above.len() != unknown as usize) else {
            return;
        };
        let latest = &mut self.latest[unknown as usize];
        if !(above.last().map_or(0, |above| above.end)..row.end).contains(latest) {
            *latest = row.end;
            self.terms.push((unknown, 0.0));
            row.end += 1;
        }
        self.terms[*latest].1 += chance;
    }

    /// Adds each unknown's own round, which counts in the games that end.
    pub fn count_rounds(&mut self, solved: &[Value]) {
        self.rows.iter_mut().zip(solved).for_each(|(row, value)| row.known.rounds += value.ends());
    }

    fn terms(&self, row: usize) -> &[(u32, f64)] {
        &self.terms[row.checked_sub(1).map_or(0, |above| self.rows[above].end)..self.rows[row].end]
    }

    /// Solves the equations. `unknowns` holds a first guess on entry, and the answer on return.
    pub fn solve(&mut self, unknowns: &mut [Value], monitor: &Monitor) -> Result<(), Unsolved> {
        monitor.check()?;
        if unknowns.len() > FEW && self.iterate(unknowns, monitor)? {
            return Ok(());
        }
        if unknowns.len() > MOST_ELIMINATED { Err(Unsolved::OverBudget) } else { self.eliminate(unknowns, monitor) }
    }

    /// Solves by Gauss–Seidel iteration. Returns false if the values have not settled.
    fn iterate(&self, unknowns: &mut [Value], monitor: &Monitor) -> Result<bool, Unsolved> {
        let open = self.ways_out();
        let whole = |row: usize| self.rows[row].leaves + self.terms(row).iter().map(|term| term.1).sum::<f64>();
        let scales: Vec<f64> = (0..unknowns.len()).map(|row| if open[row] { 1.0 / whole(row) } else { 0.0 }).collect();
        for _ in 0..SWEEPS {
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
    fn ways_out(&self) -> Vec<bool> {
        let mut open: Vec<bool> = self.rows.iter().map(|row| row.leaves > 0.0).collect();
        let mut spreading = true;
        while std::mem::take(&mut spreading) {
            for row in (0..open.len()).rev() {
                if !open[row] && self.terms(row).iter().any(|&(other, _)| open[other as usize]) {
                    open[row] = true;
                    spreading = true;
                }
            }
        }
        open
    }

    /// Takes the unknowns out one by one, the last first. Nothing is subtracted, so the least chance of leaving
    /// keeps its precision, and no chance at all shows as exactly 0.
    fn eliminate(&mut self, unknowns: &mut [Value], monitor: &Monitor) -> Result<(), Unsolved> {
        let count = unknowns.len();
        let mut square = std::mem::take(&mut self.square);
        let mut rows = std::mem::take(&mut self.reduced);
        square.clear();
        square.resize(count * count, 0.0);
        rows.clone_from(&self.rows);
        for row in 0..count {
            self.terms(row).iter().for_each(|&(other, chance)| square[row * count + other as usize] += chance);
        }
        for last in (0..count).rev() {
            monitor.check()?;
            let (above, pivot) = square.split_at_mut(last * count);
            let pivot = &mut pivot[..last];
            let whole = rows[last].leaves + pivot.iter().sum::<f64>();
            let (leaves, scale) = if whole.is_normal() { (rows[last].leaves / whole, 1.0 / whole) } else { (1.0, 0.0) };
            let known = rows[last].known.times(scale);
            rows[last].known = known;
            pivot.iter_mut().for_each(|chance| *chance *= scale);
            for (terms, row) in above.chunks_exact_mut(count).zip(&mut rows) {
                let through = terms[last];
                if through > 0.0 {
                    terms.iter_mut().zip(&*pivot).for_each(|(chance, advance)| *chance += through * advance);
                    row.leaves += through * leaves;
                    row.known.add(through, &known);
                }
            }
        }
        for row in 0..count {
            let mut sum = rows[row].known;
            square[row * count..][..row].iter().zip(&*unknowns).for_each(|(&chance, other)| sum.add(chance, other));
            unknowns[row] = sum;
        }
        self.square = square;
        self.reduced = rows;
        Ok(())
    }
}
