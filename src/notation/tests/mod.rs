mod cast;
mod entries;
mod random;
