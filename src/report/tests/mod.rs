mod board;
mod log;
mod plots;
