//! Every verb that an entry can start with, with its form. Hints, completion and help are made from this list. The
//! answers to a waiting choice are not verbs, and are read in `entry`.

use crate::rules::Rules;
use crate::rules::moves::MoveKind::{self, *};
use crate::sheet::Scale;

/// A kind of entry, which is known by its first word.
#[derive(Clone, Copy, Debug)]
pub struct Verb {
    /// How the entry is written: its word, and then what follows the word.
    pub form: &'static str,
    pub help: &'static str,
    /// The kind of move that the rules must have for this entry to be allowed. `None` means that all rules allow it.
    needs: Option<MoveKind>,
    /// The only scale on which this word is used, if there is one. The attacking stance is `allout` in Fudge and
    /// `gambit` in d20.
    scale: Option<Scale>,
}

const fn verb(form: &'static str, needs: Option<MoveKind>, help: &'static str) -> Verb {
    Verb { form, help, needs, scale: None }
}

/// Marks the verbs that are only for rules in which characters roll a rating, which is all but coins. Those are the
/// rules that have modifiers.
const RATED: Option<MoveKind> = Some(Modify);

pub const VERBS: &[Verb] = &[
    verb("roll [round]", None, "Riposte rolls the dice that are waiting, or the rest of the round"),
    verb("raise NAME N", Some(Raise), "Raise the risk before a mutual exchange"),
    verb("push NAME N", Some(Push), "Spend from the pool on the next roll"),
    Verb {
        scale: Some(Scale::Fudge),
        ..verb("allout NAME", Some(Stance), "An all-out attack, in the next mutual exchange")
    },
    Verb { scale: Some(Scale::D20), ..verb("gambit NAME", Some(Stance), "A gambit, in the next mutual exchange") },
    verb("defend NAME", Some(Stance), "Fight defensively, in the next mutual exchange"),
    verb("wager NAME N", Some(Wager), "Name the stake of their next attack"),
    verb("assist HELPER ALLY", Some(Assist), "Try to take points off an ally, in place of an attack"),
    verb("lend LENDER ALLY N", Some(Lend), "Try to pass advantage points on, in place of an attack"),
    verb("point NAME", Some(SpendPoint), "Spend a hero, story or fudge point on their latest roll"),
    verb(
        "augment NAME [ALLY] ABILITY|FOLLOWER [+N] [fight|pin]",
        Some(Augment),
        "Lend a bonus from an ability, an ally or a follower; +N rolls for it",
    ),
    verb("use NAME ABILITY", RATED, "Switch the ability in use"),
    verb("heal HEALER PATIENT [ABILITY]", Some(Heal), "Heal in place of an attack"),
    verb("finish NAME FALLEN", Some(Finish), "Finish a fallen foe in place of an attack"),
    verb("pass NAME [TEXT]", Some(Pass), "Give up this round's attack, to do something else"),
    verb("guard GUARD ALLY|nobody", Some(SetGoal), "Keep foes from an ally, while the guard stands"),
    verb("target NAME FOE", Some(Target), "Turn to another foe"),
    verb("pair", Some(Target), "Set the strongest foes against the strongest heroes"),
    verb(
        "test NAMES [ABILITY] [±N] [vs DIFFICULTY] DICE [as action]",
        Some(QuickRoll),
        "A quick test, by one or by a whole side",
    ),
    verb(
        "contest NAMES [ABILITY] [±N] vs NAME|RESISTANCE DICE [as action]",
        Some(QuickRoll),
        "A quick contest, against someone or a bare resistance",
    ),
    verb("benefit NAMES TEXT N", Some(Consequence), "A bonus that stays on the sheet, and wanes with rest"),
    verb("consequence NAMES TEXT N", Some(Consequence), "A penalty that stays on the sheet, and wanes with rest"),
    verb("carry", Some(Shortfall), "Add the shortfall to the next Difficulty"),
    verb("banes", Some(Shortfall), "Take a bane for each missing boon"),
    verb("lead NAME", Some(Lead), "Choose who rolls; the others help"),
    verb("bane NAME TEXT", Some(Bane), "Give a named complication"),
    verb("buy NAME [BANE]", Some(Bane), "Buy off a bane with a boon"),
    verb("sell NAME [BANE]", Some(Bane), "Sell a boon for a bane"),
    verb("tick NAME ABILITY", Some(Tick), "Tick an ability for the next toss"),
    verb("coup", Some(Coup), "Try a coup de grace after a Major Defeat"),
    verb("convert NAME boxes|abilities", Some(Tick), "Turn d20 masteries into extra boxes or related abilities"),
    verb("add [COUNT] NAME[: ITEMS] [to SIDE]", None, "Bring in reinforcements"),
    verb("split NAMES SIZE SIZE…", RATED, "Deal them into groups"),
    verb("merge NAMES…", RATED, "Make them one group"),
    verb("promote LEADER [FOLLOWER]", RATED, "Make a follower a fighter"),
    verb("move NAMES [to SIDE]", Some(ChangeSides), "Change sides"),
    verb("yield NAMES", None, "One, all copies or a side gives up"),
    verb("flee NAMES", None, "One, all copies or a side runs"),
    verb("return NAMES", None, "Come back, or arrive early"),
    verb("remove NAMES", None, "Strike from the encounter"),
    verb("goal SIDE hold N|break at N|none", Some(SetGoal), "Win by holding for N rounds, or run when N are out"),
    verb("end [WINNER]", None, "End it, with a winner or without"),
    verb("play on", None, "Go on after the end"),
    verb("mod NAMES ±N [REASON] [N rounds|exchange]", Some(Modify), "A modifier; for the fight unless it says"),
    verb("lift NAMES REASON", Some(Modify), "Lift a modifier, an augment or a setback"),
    verb("setback NAME TEXT [±N]", Some(Overrule), "Swap the harm just taken for a setback"),
    verb("waive", Some(Overrule), "The latest exchange has no result"),
    verb(
        "set NAMES WHAT [VALUE]",
        None,
        "Set a bonus, pool, AP, risk, wound, followers, points, boons or coins; or out, up",
    ),
    verb("edit NAME: ITEMS", None, "Change a sheet, as in edit Meg: armour 1"),
    verb("rename NAMES NEW", None, "Give another name"),
    verb("rule OPTION=VALUE", None, "Change a rule option from here on"),
    verb("effect NAME TEXT", None, "Note a lasting effect on a sheet"),
    verb("note TEXT", None, "Write in the log"),
    verb("correct STEP ENTRY", None, "Replace a past step, keeping the later dice"),
    verb("undo", None, "Take back the last entry"),
    verb("redo", None, "Put it back"),
];

impl Verb {
    pub fn word(&self) -> &'static str {
        self.form.split(' ').next().unwrap_or(self.form)
    }

    /// Whether this entry is of any use under these rules.
    pub fn suits(&self, rules: &Rules) -> bool {
        self.needs.is_none_or(|kind| rules.has(kind)) && self.scale.is_none_or(|scale| scale == rules.scale())
    }
}

pub fn find(word: &str) -> Option<&'static Verb> {
    VERBS.iter().find(|verb| verb.word().eq_ignore_ascii_case(word))
}
