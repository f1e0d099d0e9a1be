mod autoplay;
mod goals;
mod groups;
mod history;
mod rounds;
mod scenes;
