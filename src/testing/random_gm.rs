//! Makes random entries and damaged text, as a careless GM might type them, for the seeded property tests.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Table;
use crate::dice::Roller;
use crate::encounter::{Encounter, Prompt, Roll, State};
use crate::notation::cast;
use crate::notation::verbs::{VERBS, Verb};
use crate::report::card::Card;
use crate::report::gauges::Gauge;
use crate::report::log;
use crate::report::players::{PlayersView, Secrecy};
use crate::report::timeline::Timeline;
use crate::report::{board, json, summary};
use crate::rules::moves::MoveKind;
use crate::rules::{Rules, Shape};

/// The cast lines in `HEROES` and `FOES` cover the traits between them, and are rated for every system.
const HEROES: [&str; 3] = [
    "Meg: Sword Great/10W/5d physical, Dodge Good/19/3d marginal, Brave Fair/5W/2d trait, 2 followers, \
     follower Gus Fair/14, edge 1, 3 points",
    "Bran: Axe Good/17/4d+1, Dodge Fair/12/2d social, right weapon, armour 1, yields at Very Hurt, 1 point",
    "Cyra: Bow Good/2W/4d, partly immune Fair/10W as an augment, arrives round 2",
];
const FOES: [&str; 4] = [
    "Troll: Maul Great/15W/4d, Dodge Poor/20/1d, regenerates Good/10W, edge 1, 2 points, 4 boxes Hide",
    "4 Imp: Spear Fair/12/3d, minion, in 2 groups",
    "Ghoul: Claw Fair/14/3d marginal, relentless, immune, regenerates Fair/17, hidden",
    "Wight: Chill Good/5W/4d, partly immune Good/10W, 1 follower",
];

/// Sets up a varied cast, on as many sides as the rules allow, up to three.
pub fn table(rules: Rules) -> Table {
    let most = *rules.sides().end();
    let mut lines = HEROES.to_vec();
    if most > 1 {
        lines.push("vs");
    }
    lines.extend(FOES);
    if most > 2 {
        lines.extend(["vs", "2 Wolf: Bite Fair/17/4d, as a group, 1 follower"]);
    }
    Table::of(Encounter::new(cast::read_sides(&lines, rules).unwrap()).unwrap())
}

/// The forms of the random entries, separated by semicolons. In each form, `@` stands for a name, `#` for a small
/// number, `%` for an ability and `$` for a step's number.
const ENTRIES: &str = "@: roll; raise @ #; push @ 1; point @; augment @ %; augment @ % +#; augment @ % fight; \
    augment @ % pin; use @ %; heal @ @; heal @ @ %; finish @ @; target @ @; test @ ?; contest @ % vs @ ? ?; carry; \
    banes; lead @; bane @ cramp; buy @; sell @; tick @ %; coup; convert @ boxes; convert @ abilities; add 2 Imp; \
    add Meg; add Meg: Sword Good/17/3d, 1 follower to @; add 2 Wolf: Bite Fair/9/2d, as a group, arrives round #; \
    split @; split Imps # #; merge Imps; merge @ @; promote @; yield @; flee @; flee Imps; return @; return Foes; \
    remove @; end; end @; play on; mod @ -# mud # rounds; mod @ +# height exchange; mod Foes -1 dark; lift @ mud; \
    lift @ dark; lift @ %; setback @ disarmed -1; waive; set @ bonus #; set @ risk Great; set @ hurt; \
    set @ very hurt; set @ boxes #; set @ unhurt; set @ out; set @ up; set @ followers #; set @ points #; \
    set @ boons #; set @ coins #; edit @: # followers; edit @: relentless; edit @: not relentless, no regeneration; \
    edit @: # boxes, immune; rename @ Þórdís; rule risk=Poor; rule hordes=on; rule boxes=1,1,1; \
    rule vocabulary=debate; rule stages=#,#; rule stages=9,#,1,2,3; rule margin=#; rule length=#; rule attempts=#; \
    rule category=social; roll round; pair; move @; @ attacks @; set Imps hurt; rename Imps Goblin; \
    augment @ from @ % +#; augment @ follower; augment @ @ fight; contest @ +# vs resistance 14 ? ?; \
    edit @: hidden until it acts, known as Stranger; rule horde-size=#; add 1d4 Imp; \
    allout @; gambit @; defend @; wager @ #; wager @ 1#; assist @ @; lend @ @ #; \
    edit @: odf #, ddf #, shield 1, scale #; goal @ hold #; goal @ hold 1#; goal @ break at #; goal @ none; \
    guard @ @; guard @ nobody; pass @; @ passes the rope; \
    edit @: vital; edit @: helpless; edit @: not helpless, not vital; edit @: surprised; edit @: at range; \
    edit @: not at range, keeps target; edit @: Dodge heals; edit @: Brave augments; test @ ? as action; \
    add Page: Dodge Fair/9/2d, vital, guards @; add 3 Rat: Bite Fair/9/2d, as a group, vital, at range, surprised; \
    test Foes Dodge ?; contest Foes vs Hard ?; test Gus ?; test @ Juggling vs Good ?; benefit @ inspired #; \
    consequence @ limping 1#; edit @: hangs back; \
    effect @ a scar; note \"quoted\" \\ and é; correct $ ?; correct $ note struck; undo; redo";

fn pick<'a>(from: &[&'a str], roller: &mut Roller) -> &'a str {
    from.choose(roller).unwrap()
}

/// Picks the form of a random entry. The form often answers the current prompt, and now and then is one that these
/// rules do not allow.
fn form(state: &State, roller: &mut Roller) -> &'static str {
    let answers: &[&str] = match state.prompt() {
        Prompt::Roll(Roll::Toss) => &["roll", "tick @ %"],
        Prompt::Roll(Roll::Stage) if matches!(state.rules.shape(), Shape::Challenge(_)) => &["roll", "0", "1"],
        Prompt::Roll(_) if state.rules.has(MoveKind::Stance) => &["roll", "roll", "roll", "allout @", "gambit @"],
        Prompt::Roll(_) => &["roll"],
        Prompt::Choice(_) => &state.rules.choices().unwrap().both().map(|choice| choice.word()),
        Prompt::Idle(_) => &["pass @", "heal @ @"],
        Prompt::Shortfall => &["carry", "banes"],
        Prompt::Over(_) if state.coup_offer().is_some() => &["coup"],
        Prompt::Over(_) => &["undo", "play on", "add 2 Imp", "correct $ ?"],
    };
    let is_rare_prompt = state.prompt() == Prompt::Shortfall || state.coup_offer().is_some();
    if roller.random_bool(if is_rare_prompt { 0.8 } else { 0.4 }) {
        return pick(answers, roller);
    }
    let forms: Vec<&str> = ENTRIES.split("; ").collect();
    let suited: Vec<&str> = VERBS.iter().filter(|verb| verb.suits(&state.rules)).map(Verb::word).collect();
    let verb = pick(&suited, roller);
    let of_verb: Vec<&str> = forms.iter().copied().filter(|form| form.split(' ').next() == Some(verb)).collect();
    pick(if of_verb.is_empty() || roller.random_bool(0.3) { &forms } else { &of_verb }, roller)
}

/// Replaces the placeholders in one of the forms of [`ENTRIES`] with random values.
fn filled(form: &str, encounter: &Encounter, roller: &mut Roller) -> String {
    let state = encounter.state();
    let fill = |mark| match mark {
        '@' => format!("\"{}\"", state.label(*state.listed().choose(roller).unwrap())),
        '#' => roller.random_range(1..4).to_string(),
        '%' => pick(&["Sword", "Dodge", "Dodge", "Brave", "Maul"], roller).into(),
        '$' => encounter.steps().len().saturating_sub(roller.random_range(0..6)).to_string(),
        _ => mark.to_string(),
    };
    form.chars().map(fill).collect()
}

/// Makes a random entry, which may well be refused.
pub fn entry(encounter: &Encounter, roller: &mut Roller) -> String {
    filled(form(encounter.state(), roller), encounter, roller)
}

/// Picks one random form, and fills it in several times with random names, so that one of the entries is likely to be
/// legal.
pub fn tries(encounter: &Encounter, roller: &mut Roller) -> Vec<String> {
    let form = form(encounter.state(), roller);
    (0..=10 * form.matches('@').count()).map(|_| filled(form, encounter, roller)).collect()
}

/// Enters the entries from [`tries`] until one is accepted, and returns that entry.
pub fn play(table: &mut Table, roller: &mut Roller) -> Option<String> {
    tries(table.encounter(), roller).into_iter().find(|entry| table.enter(entry).is_ok())
}

/// Tries a dozen goals and roles at random. Those that make no sense are refused, and so left out.
pub fn give_goals_and_roles(table: &mut Table, roller: &mut Roller) {
    let forms = [
        "goal @ hold #",
        "goal @ break at #",
        "guard @ @",
        "edit @: vital",
        "edit @: helpless",
        "edit @: surprised",
        "edit @: at range",
        "edit @: keeps target",
        "edit @: hangs back",
    ];
    for _ in 0..12 {
        let entry = filled(pick(&forms, roller), table.encounter(), roller);
        let _ = table.enter(&entry);
    }
}

/// Small numbers, and numbers at the edges of Riposte's limits and of the integer types.
const NUMBERS: [&str; 22] = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "9",
    "-1",
    "-4",
    "20",
    "99",
    "127",
    "-128",
    "255",
    "500",
    "999",
    "32767",
    "-32768",
    "65535",
    "1000000",
    "2147483647",
    "99999999999999999999",
];
/// Pieces of entries and cast lines, and awkward characters.
const SCRAPS: [&str; 44] = [
    " ",
    " ",
    ",",
    ":",
    "\"",
    "“",
    "(",
    ")",
    "/",
    "+",
    "-",
    "−",
    "?",
    "=",
    "#",
    "W",
    "d",
    "é",
    "巨魔",
    "İ",
    "\t",
    "\u{a0}",
    "\0",
    "vs",
    " to ",
    "Meg",
    "Imp",
    "Imps",
    "Foes",
    "Great",
    "Superb+",
    "follower",
    "boxes",
    "partly immune",
    "regenerates",
    "arrives",
    "in 2 groups",
    "rounds",
    "fight",
    "cash",
    "roll",
    "add ",
    "set ",
    "correct ",
];

/// Joins a few random scraps and numbers into nonsense.
pub fn babble(roller: &mut Roller) -> String {
    (0..roller.random_range(0..8))
        .map(|_| pick(if roller.random_bool(0.3) { &NUMBERS } else { &SCRAPS }, roller))
        .collect()
}

/// Returns `text` with a short stretch cut out, or replaced by a scrap or a number.
pub fn garbled(text: &str, roller: &mut Roller) -> String {
    let from = text.floor_char_boundary(roller.random_range(0..=text.len()));
    let to = text.floor_char_boundary(from + roller.random_range(0..5));
    let scrap = [pick(&SCRAPS, roller), pick(&NUMBERS, roller), ""][roller.random_range(0..3)];
    [&text[..from], scrap, &text[to..]].concat()
}

/// Returns `text` with one of its numbers changed, often to the edge of some range.
pub fn renumbered(text: &str, roller: &mut Roller) -> String {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let starts: Vec<usize> = (0..text.len()).filter(|&at| is_digit(at) && (at == 0 || !is_digit(at - 1))).collect();
    let Some(&from) = starts.choose(roller) else { return text.into() };
    let to = (from..).find(|&at| !is_digit(at)).unwrap();
    [&text[..from], pick(&NUMBERS, roller), &text[to..]].concat()
}

/// Builds the rows, cards and summaries that the window shows for the encounter, and checks that they make sense.
pub fn glance(encounter: &Encounter) {
    let state = encounter.state();
    let steps = encounter.steps().len();
    let rows = board::rows(encounter, steps, state);
    let setup = state.melee_setup();
    for row in &rows {
        assert!(row.played.is_none_or(|played| !board::result_text(encounter, state, played).is_empty()));
        for (setup, id) in setup.iter().flat_map(|setup| row.bout.pair.map(|id| (setup, id))) {
            assert_eq!(Card::in_melee(state, &state.melee(setup), id, Some(row.bout)).id, id);
        }
    }
    assert!(board::offers(state).iter().all(|offer| !offer.outcome.is_empty()));
    assert!(board::outside_the_rows(state, &rows).iter().all(|(id, _)| state.has(*id)));
    assert!(state.ids().all(|id| !Card::of(state, id).name.is_empty()));
    assert!(summary::table(encounter).contains(summary::title(encounter)));
    assert_eq!(json::show(encounter)["steps"], steps);
}

/// Every line and mark of the graphs, as text to compare.
pub fn plots(timeline: &Timeline, state: &State) -> String {
    let all = 0..=usize::MAX;
    let series: Vec<_> = state.ids().map(|id| Gauge::ALL.map(|gauge| timeline.samples(id, gauge))).collect();
    let places: Vec<f64> = (0..=timeline.steps_at(f64::MAX)).map(|steps| timeline.x(steps)).collect();
    format!("{series:?} {:?} {places:?} {}", timeline.marks(&all), timeline.end())
}

/// The lines of the whole log, first as the GM reads it and then as the players do.
pub fn logs(encounter: &Encounter) -> [Vec<String>; 2] {
    let view = PlayersView::of(encounter, &Secrecy::default(), &[]);
    let players = view.account().log.iter().flat_map(|(_, lines)| lines).map(log::Line::text).collect();
    [log::lines(encounter).iter().map(log::Line::text).collect(), players]
}
