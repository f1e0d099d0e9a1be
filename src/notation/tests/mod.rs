mod cast;
mod entries;
mod random;
mod sayings;
