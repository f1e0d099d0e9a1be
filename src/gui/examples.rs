//! The example encounters, built into the program.

use crate::encounter::Encounter;
use crate::store::format;

macro_rules! examples {
    ($($name:literal),*) => { [$(include_str!(concat!("../../assets/examples/", $name, ".ron"))),*] };
}

const FILES: [&str; 12] = examples!(
    "duel", "ford", "troll", "debate", "pools", "mountain", "heist", "vault", "regatta", "rooftops", "envoy", "classic"
);

pub fn all() -> Vec<Encounter> {
    FILES.iter().filter_map(|text| format::read(text).ok()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_example_opens_ready_to_play() {
        for text in super::FILES {
            let encounter = crate::store::format::read(text).unwrap();
            assert_eq!(encounter.setup().ready(), Ok(()));
            assert!(!encounter.setup().notes.is_empty());
        }
    }
}
