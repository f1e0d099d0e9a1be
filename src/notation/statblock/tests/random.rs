//! Seeded property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

/// Pieces of stat blocks, separated by `~`.
const SCRAPS: &str = "Sword~Tam~Skills~Name~Gift~edge~follower~ ~ ~ ~\n~\n~\n\n~:~,~(~)~[~|~\t~-~+~^~.~#~*~\"~/\
    ~17~5W~0~999~4d~W~Good~Superb~ to ~é~巨~\u{7}~\r~ODF~regenerates 2 AP~Tam\nSword 17\n~Bo: Axe Good";

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_text_gives_sound_sheets_or_a_refusal(
        scraps in prop::collection::vec(prop::sample::select(SCRAPS.split('~').collect::<Vec<_>>()), 0..60),
        preset in prop::sample::select(vec![Ride, Chain, Chase, Coins]),
    ) {
        let mut numbers = Vec::new();
        for mut reading in read(&scraps.concat(), &Rules::new(preset)).unwrap_or_default() {
            numbers.extend(reading.lines.iter().map(|line| line.number));
            for guess in 0..reading.guesses.len() {
                for choice in 0..reading.guesses[guess].choices.len() {
                    reading.choose(guess, choice);
                    prop_assert_eq!(reading.copies.sheet.check(Scale::Unrated), Ok(()));
                }
            }
        }
        prop_assert!(numbers.is_sorted());
        let text = scraps.concat();
        let has_words = |(line, _): &(&str, usize)| line.contains("Sword") || line.contains("Tam");
        let mut lines_with_words = lines(&text).into_iter().zip(1..).filter(has_words);
        let has_every_line = lines_with_words.all(|(_, number)| numbers.contains(&number));
        prop_assert!(numbers.is_empty() || has_every_line);
    }

    #[test]
    fn any_layout_gives_the_same_abilities_and_keeps_the_prose(
        scores in prop::collection::vec(6..80i32, 1..8),
        bullet in prop::sample::select(vec!["", "- ", "  ", "• "]),
        leader in prop::sample::select(vec![" ", ": ", "\t", " --- ", " . . . ", "....", " = ", " | "]),
        between in prop::sample::select(vec!["\n", "\r\n", "\n\n", ", ", "; ", " "]),
    ) {
        let names = ["Sword", "Wind Lore", "Mend Nets", "Great Axe", "Ride", "Know Marsh", "Écouter"];
        let lead = if between.contains('\n') { bullet } else { "" };
        let written = names
            .iter()
            .zip(&scores)
            .map(|(name, &score)| format!("{lead}{name}{leader}{}", crate::sheet::rating::mastery(score)));
        let text = format!("Tam\nHe owes 12 marks.\n{}", written.collect::<Vec<_>>().join(between));
        let wanted: Vec<String> = names.iter().zip(&scores).map(|(name, score)| format!("{name} {score}")).collect();
        let found = readings(Chain, &text);
        prop_assert_eq!(brief(&found), format!("Tam = {}", wanted.join("; ")));
        prop_assert_eq!(&found[0].copies.sheet.notes, "He owes 12 marks.");
    }
}
