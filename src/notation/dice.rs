//! Reads the results of dice in the forms that players call them out.

use crate::dice::{Die, Face, Roller};
use crate::encounter::{RollDie, State};
use crate::limits;
use crate::refusal::Result;
use crate::sheet::rating::{ladder, read_ladder};
use crate::words::{counted, excerpt, folded, integer, signed};

/// Whether a word has the shape of any die, so that its line is dice and not a command.
pub fn looks_like_dice(word: &str) -> bool {
    let word = folded(word);
    word.starts_with(|first: char| first.is_ascii_digit() || "+-?".contains(first))
        || read_ladder(&word).is_some()
        || matches!(word.as_str(), "h" | "t" | "heads" | "tails")
}

/// Reads the result of one die. If the word is `?`, Riposte rolls the die.
pub fn read_face(word: &str, roll_die: RollDie, roller: &mut Roller) -> Result<Face> {
    let text = folded(word).replace(' ', "");
    let face = match roll_die.die {
        die if text == "?" => Some(die.roll(roller).into()),
        // The four dice may be typed one by one, as in `++-0`.
        Die::Fudge if text.len() == 4 && text.chars().all(|face| "+-0".contains(face)) => {
            Some(text.matches('+').count() as i64 - text.matches('-').count() as i64)
        }
        // A level such as `Great` is the result after the rating was added, so the rating is taken off again.
        Die::Fudge => match read_ladder(&text) {
            Some(result) => {
                let die = result.saturating_sub(roll_die.rating.into());
                require!(
                    (-4..=4).contains(&die),
                    "{word} from {} would take a roll of {}, and Fudge dice total −4 to +4",
                    ladder(roll_die.rating),
                    signed(die)
                );
                Some(die)
            }
            None => integer(&text),
        },
        Die::Coin => ["tails", "heads"]
            .iter()
            .position(|face| !text.is_empty() && face.starts_with(&text))
            .map(|face| face as i64),
        Die::Boons(pool) if text.contains(',') => {
            let pips = text.split(',').filter(|pips| !pips.is_empty());
            let pips = pips.map(|pips| {
                limits::within("a d6", integer(pips).ok_or_else(|| refusal!("{} is not a d6", excerpt(pips)))?, 1..=6)
            });
            let pips = pips.collect::<Result<Vec<_>>>()?;
            require!(
                pips.len() == pool.dice as usize,
                "the pool is {pool}, but that is {}d; or type the count of boons",
                pips.len()
            );
            Some(pips.into_iter().filter(|&pips| pool.is_boon(pips)).count() as i64)
        }
        Die::D20 | Die::Boons(_) => integer(&text),
    };
    roll_die.die.check(face.ok_or_else(|| refusal!("{} is not {}", excerpt(word), expected(roll_die.die)))?)
}

/// Says, for a refusal, how the result of this die is typed.
fn expected(die: Die) -> &'static str {
    match die {
        Die::Fudge => "a Fudge roll such as +1, ++-0 or Great",
        Die::D20 => "a d20 roll from 1 to 20",
        Die::Coin => "H or T",
        Die::Boons(_) => "a count of boons, or dice such as 6,6,3,1",
    }
}

/// Reads one word for each of the dice in `dice_for`.
pub fn read_faces(words: &[&str], state: &State, dice_for: &[RollDie], roller: &mut Roller) -> Result<Vec<Face>> {
    let mut words: Vec<String> = words.iter().map(|&word| word.into()).collect();
    if words.len() > dice_for.len() && dice_for.iter().all(|roll_die| matches!(roll_die.die, Die::Boons(_))) {
        // A pool may be typed with spaces around its commas, so join its pieces into one word again.
        words = words.join(" ").replace(", ", ",").replace(" ,", ",").split(' ').map(String::from).collect();
    }
    require!(
        words.len() == dice_for.len(),
        "this roll takes {}, not {}",
        counted(dice_for.len(), "result"),
        words.len()
    );
    // With more than two dice it is hard to tell which one was refused, so the message names its roller.
    let with_rollers_name = |roll_die: RollDie, cause| match roll_die.roller {
        Some(id) if dice_for.len() > 2 => refusal!("{}: {cause}", state.label(id)),
        _ => cause,
    };
    words
        .iter()
        .zip(dice_for)
        .map(|(word, &roll_die)| read_face(word, roll_die, roller).map_err(|cause| with_rollers_name(roll_die, cause)))
        .collect()
}
