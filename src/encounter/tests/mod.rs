mod autoplay;
mod groups;
mod history;
mod rounds;
mod scenes;
