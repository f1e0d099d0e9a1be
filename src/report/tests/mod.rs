mod board;
mod log;
mod plots;
mod stories;
