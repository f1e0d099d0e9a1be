mod groups;
mod history;
mod rounds;
mod scenes;
