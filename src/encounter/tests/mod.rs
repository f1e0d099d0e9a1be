mod groups;
mod history;
mod random;
mod rounds;
mod scenes;
