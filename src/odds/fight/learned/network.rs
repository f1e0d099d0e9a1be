//! A small neural network from a position's features to each side's chance: one hidden layer, and a softmax.

use rand::RngExt;

use crate::dice::Roller;

/// The most sides that a learned fight can have.
pub const MOST_SIDES: usize = 4;
/// How many units the hidden layer has.
const HIDDEN: usize = 64;
/// This many of the hidden units are linear, and the rest rectified.
const LINEAR: usize = 4;
/// The size of each weight to an output before training. With larger weights, training can settle on a poor way to
/// play.
const OPENING_OUTPUT_WEIGHT: f32 = 0.2;
/// The lowest output of each hidden unit: 0 for a rectified unit, and no limit for a linear one.
const FLOORS: Layer = {
    let mut floors = [0.0; HIDDEN];
    let mut unit = 0;
    while unit < LINEAR {
        floors[unit] = f32::MIN;
        unit += 1;
    }
    floors
};

/// One number for each hidden unit.
pub type Layer = [f32; HIDDEN];
/// Each side's win chance, indexed by side.
pub type Chances = [f32; MOST_SIDES];

#[derive(Clone)]
pub struct Network {
    /// One row of weights from each feature to the hidden layer, and then one row from the hidden layer to each side's
    /// output. The last side has no row, because its chance is whatever the others leave.
    rows: Vec<Layer>,
    /// How many features there are, which is also the index of the first output row.
    features: usize,
}

fn dot(one: &Layer, other: &Layer) -> f32 {
    // The products are summed in eight separate lanes, which the compiler can keep in vector registers.
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += one[lane] * other[lane];
        }
    }
    ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) + ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]))
}

fn activated(mut sums: Layer) -> Layer {
    for unit in 0..HIDDEN {
        sums[unit] = if sums[unit] > FLOORS[unit] { sums[unit] } else { FLOORS[unit] };
    }
    sums
}

impl Network {
    pub fn new(features: usize, sides: usize, roller: &mut Roller) -> Self {
        let mut rows: Vec<Layer> =
            (0..features).map(|_| std::array::from_fn(|_| roller.random_range(-0.1..0.1))).collect();
        // Each output starts with its own pattern of signs: that of one bit in the hidden units' numbers.
        for side in 0..sides - 1 {
            let is_positive = |unit: usize| (unit >> side) & 1 == 1;
            rows.push(std::array::from_fn(|unit| {
                if is_positive(unit) { OPENING_OUTPUT_WEIGHT } else { -OPENING_OUTPUT_WEIGHT }
            }));
        }
        Self { rows, features }
    }

    pub fn sides(&self) -> usize {
        self.rows.len() - self.features + 1
    }

    /// Switches a feature on in the hidden layer's `sums`.
    pub fn add(&self, sums: &mut Layer, feature: u16) {
        let row = &self.rows[usize::from(feature)];
        for unit in 0..HIDDEN {
            sums[unit] += row[unit];
        }
    }

    /// Switches a feature off in the hidden layer's `sums`.
    pub fn remove(&self, sums: &mut Layer, feature: u16) {
        let row = &self.rows[usize::from(feature)];
        for unit in 0..HIDDEN {
            sums[unit] -= row[unit];
        }
    }

    /// Each side's win chance, given the hidden layer's `sums` for a position.
    pub fn chances(&self, sums: &Layer) -> Chances {
        let hidden = activated(*sums);
        let outputs = &self.rows[self.features..];
        // With two sides, the softmax is the same as a logistic function of the single output.
        if let [output] = outputs {
            let first = 1.0 / (1.0 + (-dot(output, &hidden)).exp());
            return [first, 1.0 - first, 0.0, 0.0];
        }
        let mut weights = [0.0; MOST_SIDES];
        for (weight, output) in weights.iter_mut().zip(outputs) {
            // The limit keeps the exponential from overflowing.
            *weight = dot(output, &hidden).min(30.0).exp();
        }
        weights[outputs.len()] = 1.0;
        let total: f32 = weights.iter().sum();
        weights.map(|weight| weight / total)
    }

    /// Moves this network's weights `share` of the way towards those of `other`.
    pub fn approach(&mut self, other: &Self, share: f32) {
        for (weight, other) in self.rows.as_flattened_mut().iter_mut().zip(other.rows.as_flattened()) {
            *weight += share * (other - *weight);
        }
    }
}

// These are added to a weight's sum of squared gradients, so that its first steps are not too large.
const OUTPUT_DAMPING: f32 = 1e-2;
const FEATURE_DAMPING: f32 = 1e-4;

/// Trains a network by AdaGrad, in which each weight takes smaller steps the more it has already been moved.
#[derive(Clone)]
pub struct Trainer {
    pub network: Network,
    /// For each weight, the sum of the squares of its gradients.
    squares: Vec<Layer>,
}

impl Trainer {
    pub fn new(network: Network) -> Self {
        Self { squares: vec![[0.0; HIDDEN]; network.rows.len()], network }
    }

    /// Lets the weights take larger steps again, before training on a new position.
    pub fn loosen(&mut self) {
        self.squares.as_flattened_mut().iter_mut().for_each(|square| *square *= 0.5);
    }

    /// Moves the network's chances for the position with these `features` one step towards `target`.
    pub fn learn(&mut self, features: &[u16], target: Chances, rate: f32) {
        let mut sums = [0.0; HIDDEN];
        for &feature in features {
            self.network.add(&mut sums, feature);
        }
        let chances = self.network.chances(&sums);
        let hidden = activated(sums);
        let mut hidden_gradient = [0.0; HIDDEN];
        for (side, row) in (self.network.features..self.network.rows.len()).enumerate() {
            let error = target[side] - chances[side];
            let output = &self.network.rows[row];
            for unit in 0..HIDDEN {
                hidden_gradient[unit] += if sums[unit] > FLOORS[unit] { error * output[unit] } else { 0.0 };
            }
            self.step(row, &hidden.map(|unit| error * unit), rate, OUTPUT_DAMPING);
        }
        for &feature in features {
            self.step(feature.into(), &hidden_gradient, rate, FEATURE_DAMPING);
        }
    }

    /// Takes one AdaGrad step on one row of weights.
    fn step(&mut self, row: usize, gradient: &Layer, rate: f32, damping: f32) {
        let weights = &mut self.network.rows[row];
        let squares = &mut self.squares[row];
        for unit in 0..HIDDEN {
            squares[unit] += gradient[unit] * gradient[unit];
            weights[unit] += rate * gradient[unit] / (squares[unit] + damping).sqrt();
        }
    }
}
