//! The yardstick for the simulator: a loop that can play one duel and nothing else. That is `ride` at Poor risk,
//! Great against Good, both cashing at +3, with the same generator and dice as the simulator.

use riposte::unstable::dice::{self, Die, Roller};

const POOR: i16 = -2;
const CASH_AT: i16 = 3;

#[derive(Clone, Copy, Default)]
struct Fighter {
    ability: i16,
    bonus: i16,
    hurt: bool,
    very_hurt: bool,
}

impl Fighter {
    fn roll(self, roller: &mut Roller) -> i16 {
        self.ability + self.bonus - if self.very_hurt { 2 } else { self.hurt.into() } + Die::Fudge.roll(roller)
    }
}

/// The winner's place, and the rounds that it took.
fn duel(roller: &mut Roller) -> (usize, u32) {
    let mut pair = [2, 1].map(|ability| Fighter { ability, ..Fighter::default() });
    let mut rounds = 0;
    loop {
        rounds += 1;
        let lead = pair[0].roll(roller) - pair[1].roll(roller);
        if lead == 0 {
            continue;
        }
        let winner = usize::from(lead < 0);
        let loser = usize::from(lead > 0);
        let margin = lead.abs();
        pair[loser].bonus = 0;
        if margin < 2 || pair[winner].bonus < CASH_AT {
            pair[winner].bonus = pair[winner].bonus.max((1 + margin / 2).min(4));
        } else if POOR + std::mem::take(&mut pair[winner].bonus) == 1 && !pair[loser].hurt {
            pair[loser].hurt = true;
        } else if std::mem::replace(&mut pair[loser].very_hurt, true) {
            return (winner, rounds);
        }
    }
}

/// The first fighter's share of the wins, and the mean rounds.
pub fn simulate(runs: usize) -> (f64, f64) {
    let mut roller = dice::roller(Some(0));
    let mut wins = [0u64; 2];
    let mut total = 0u64;
    for _ in 0..runs {
        let (winner, rounds) = duel(&mut roller);
        wins[winner] += 1;
        total += u64::from(rounds);
    }
    (wins[0] as f64 / runs as f64, total as f64 / runs as f64)
}
