mod cast;
mod entries;
mod look_alikes;
mod random;
mod sayings;
