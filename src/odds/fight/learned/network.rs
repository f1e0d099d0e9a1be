//! A small neural network from a position's features to each side's chance: one hidden layer, and a softmax.

use rand::RngExt;

use crate::dice::Roller;

pub const MOST_SIDES: usize = 4;
const HIDDEN: usize = 32;
/// This many of the hidden units are linear, and the rest rectified.
const LINEAR: usize = 4;
const FLOORS: Layer = {
    let mut floors = [0.0; HIDDEN];
    let mut unit = 0;
    while unit < LINEAR {
        floors[unit] = f32::MIN;
        unit += 1;
    }
    floors
};

pub type Layer = [f32; HIDDEN];
/// Each side's win chance, indexed by side.
pub type Chances = [f32; MOST_SIDES];

#[derive(Clone)]
pub struct Network {
    /// The weights from each feature, and then those to each output. The last side needs no output.
    rows: Vec<Layer>,
    features: usize,
}

fn dot(one: &Layer, other: &Layer) -> f32 {
    // Summed in lanes, which the compiler can keep in vector registers.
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
        rows.extend(
            (0..sides - 1).map(|side| std::array::from_fn(|unit| if unit >> side & 1 == 1 { 0.3 } else { -0.3 })),
        );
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

    pub fn remove(&self, sums: &mut Layer, feature: u16) {
        let row = &self.rows[usize::from(feature)];
        for unit in 0..HIDDEN {
            sums[unit] -= row[unit];
        }
    }

    pub fn chances(&self, sums: &Layer) -> Chances {
        let hidden = activated(*sums);
        let outputs = &self.rows[self.features..];
        if let [output] = outputs {
            let first = 1.0 / (1.0 + (-dot(output, &hidden)).exp());
            return [first, 1.0 - first, 0.0, 0.0];
        }
        let mut weights = [0.0; MOST_SIDES];
        weights.iter_mut().zip(outputs).for_each(|(weight, output)| *weight = dot(output, &hidden).min(30.0).exp());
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

/// Trains a network by AdaGrad.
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

    /// Lets the weights move more freely again, for a new position.
    pub fn loosen(&mut self) {
        self.squares.as_flattened_mut().iter_mut().for_each(|square| *square *= 0.5);
    }

    pub fn learn(&mut self, features: &[u16], target: Chances, rate: f32) {
        let mut sums = [0.0; HIDDEN];
        features.iter().for_each(|&feature| self.network.add(&mut sums, feature));
        let chances = self.network.chances(&sums);
        let hidden = activated(sums);
        let mut back = [0.0; HIDDEN];
        for (side, row) in (self.network.features..self.network.rows.len()).enumerate() {
            let error = target[side] - chances[side];
            let output = &self.network.rows[row];
            for unit in 0..HIDDEN {
                back[unit] += if sums[unit] > FLOORS[unit] { error * output[unit] } else { 0.0 };
            }
            self.step(row, &hidden.map(|unit| error * unit), rate, 1e-2);
        }
        features.iter().for_each(|&feature| self.step(feature.into(), &back, rate, 1e-4));
    }

    fn step(&mut self, row: usize, gradient: &Layer, rate: f32, damping: f32) {
        let weights = &mut self.network.rows[row];
        let squares = &mut self.squares[row];
        for unit in 0..HIDDEN {
            squares[unit] += gradient[unit] * gradient[unit];
            weights[unit] += rate * gradient[unit] / (squares[unit] + damping).sqrt();
        }
    }
}
