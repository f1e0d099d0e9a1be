//! Every entry that starts with a word, with its form. Hints, completion and help are made from this list.

use crate::rules::exchange::Declaration;
use crate::rules::system::Help;
use crate::rules::{Rules, Shape};
use crate::sheet::Scale;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Needs {
    Nothing,
    Fight,
    Declaration(Declaration),
    /// The entry needs rules with stances on this scale, because the attacking stance's name depends on the scale.
    Stance(Scale),
    Help(Help),
    Augments,
    Ratings,
    Points,
    Boons,
    Challenge,
    Coins,
}

#[derive(Clone, Copy, Debug)]
pub struct Verb {
    /// How the entry is written: its word, and then what follows the word.
    pub form: &'static str,
    pub help: &'static str,
    needs: Needs,
}

const fn verb(form: &'static str, needs: Needs, help: &'static str) -> Verb {
    Verb { form, help, needs }
}

pub const VERBS: &[Verb] = &[
    verb("roll [round]", Needs::Nothing, "Riposte rolls the dice that are waiting, or the rest of the round"),
    verb("raise NAME N", Needs::Declaration(Declaration::Raise), "Raise the risk before a mutual exchange"),
    verb("push NAME N", Needs::Declaration(Declaration::Push), "Spend from the pool on the next roll"),
    verb("allout NAME", Needs::Stance(Scale::Fudge), "An all-out attack, in the next mutual exchange"),
    verb("gambit NAME", Needs::Stance(Scale::D20), "A gambit, in the next mutual exchange"),
    verb("defend NAME", Needs::Declaration(Declaration::Stance), "Fight defensively, in the next mutual exchange"),
    verb("wager NAME N", Needs::Declaration(Declaration::Wager), "Name the stake of their next attack"),
    verb("assist HELPER ALLY", Needs::Help(Help::Assist), "Try to take points off an ally, in place of an attack"),
    verb("lend LENDER ALLY N", Needs::Help(Help::Lending), "Try to pass advantage points on, in place of an attack"),
    verb("point NAME", Needs::Points, "Spend a hero, story or fudge point"),
    verb(
        "augment NAME [ALLY] ABILITY|FOLLOWER [+N] [fight|pin]",
        Needs::Augments,
        "Lend a bonus from an ability, an ally or a follower; +N rolls for it",
    ),
    verb("use NAME ABILITY", Needs::Ratings, "Switch the ability in use"),
    verb("heal HEALER PATIENT [ABILITY]", Needs::Help(Help::Healing), "Heal in place of an attack"),
    verb("finish NAME FALLEN", Needs::Help(Help::Healing), "Finish a fallen foe in place of an attack"),
    verb("target NAME FOE", Needs::Fight, "Turn to another foe"),
    verb("pair", Needs::Fight, "Set the strongest foes against the strongest heroes"),
    verb("test NAME [ABILITY] [±N] DIE", Needs::Fight, "A quick ability test"),
    verb(
        "contest NAME [ABILITY] [±N] vs NAME|RATING DIE DIE",
        Needs::Fight,
        "A quick contest, against someone or a bare resistance",
    ),
    verb("carry", Needs::Challenge, "Add the shortfall to the next Difficulty"),
    verb("banes", Needs::Challenge, "Take a bane for each missing boon"),
    verb("lead NAME", Needs::Challenge, "Choose who rolls; the others help"),
    verb("bane NAME TEXT", Needs::Boons, "Give a named complication"),
    verb("buy NAME [BANE]", Needs::Boons, "Buy off a bane with a boon"),
    verb("sell NAME [BANE]", Needs::Boons, "Sell a boon for a bane"),
    verb("tick NAME ABILITY", Needs::Coins, "Tick an ability for the next toss"),
    verb("coup", Needs::Coins, "Try a coup de grace after a Major Defeat"),
    verb("convert NAME boxes|abilities", Needs::Coins, "Turn d20 masteries into extra boxes or related abilities"),
    verb("add [COUNT] NAME[: ITEMS] [to SIDE]", Needs::Nothing, "Bring in reinforcements"),
    verb("split NAMES SIZE SIZE…", Needs::Ratings, "Deal them into groups"),
    verb("merge NAMES…", Needs::Ratings, "Make them one group"),
    verb("promote LEADER [FOLLOWER]", Needs::Ratings, "Make a follower a fighter"),
    verb("move NAMES [to SIDE]", Needs::Ratings, "Change sides"),
    verb("yield NAMES", Needs::Nothing, "One, all copies or a side gives up"),
    verb("flee NAMES", Needs::Nothing, "One, all copies or a side runs"),
    verb("return NAMES", Needs::Nothing, "Come back, or arrive early"),
    verb("remove NAMES", Needs::Nothing, "Strike from the encounter"),
    verb("end [WINNER]", Needs::Nothing, "End it, with a winner or without"),
    verb("play on", Needs::Nothing, "Go on after the end"),
    verb("mod NAMES ±N [REASON] [N rounds|exchange]", Needs::Ratings, "A modifier; for the fight unless it says"),
    verb("lift NAMES REASON", Needs::Ratings, "Lift a modifier, an augment or a setback"),
    verb("setback NAME TEXT [±N]", Needs::Fight, "Swap the harm just taken for a setback"),
    verb("waive", Needs::Fight, "The latest exchange has no result"),
    verb(
        "set NAMES WHAT [VALUE]",
        Needs::Nothing,
        "Set a bonus, pool, AP, risk, wound, followers, points, boons or coins; or out, up",
    ),
    verb("edit NAME: ITEMS", Needs::Nothing, "Change a sheet, as in edit Meg: armour 1"),
    verb("rename NAMES NEW", Needs::Nothing, "Give another name"),
    verb("rule OPTION=VALUE", Needs::Nothing, "Change a rule option from here on"),
    verb("effect NAME TEXT", Needs::Nothing, "Note a lasting effect on a sheet"),
    verb("note TEXT", Needs::Nothing, "Write in the log"),
    verb("correct STEP ENTRY", Needs::Nothing, "Replace a past step, keeping the later dice"),
    verb("undo", Needs::Nothing, "Take back the last entry"),
    verb("redo", Needs::Nothing, "Put it back"),
];

impl Verb {
    pub fn word(&self) -> &'static str {
        self.form.split(' ').next().unwrap_or(self.form)
    }

    /// Whether this entry is of any use under these rules.
    pub fn suits(&self, rules: &Rules) -> bool {
        match self.needs {
            Needs::Nothing => true,
            Needs::Fight => rules.fight().is_some(),
            Needs::Declaration(declaration) => rules.declaration() == Some(declaration),
            Needs::Stance(scale) => rules.declaration() == Some(Declaration::Stance) && rules.scale() == scale,
            Needs::Help(help) => rules.features().is_some_and(|fight| fight.help == help),
            Needs::Augments => {
                rules.features().is_some_and(|fight| fight.augments.is_some() || !fight.plain_augments.is_empty())
            }
            Needs::Ratings => rules.coins().is_none(),
            Needs::Points => !rules.has_boons(),
            Needs::Boons => rules.has_boons(),
            Needs::Challenge => matches!(rules.shape(), Shape::Challenge(_)),
            Needs::Coins => rules.coins().is_some(),
        }
    }
}

pub fn find(word: &str) -> Option<&'static Verb> {
    VERBS.iter().find(|verb| verb.word().eq_ignore_ascii_case(word))
}
