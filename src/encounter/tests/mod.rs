mod autoplay;
mod goals;
mod groups;
mod history;
mod quick_rolls;
mod rounds;
mod scenes;
