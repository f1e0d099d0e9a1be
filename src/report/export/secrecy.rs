//! The players' version of an export is the same whatever the secrets are, so it cannot give one away.

use std::sync::Arc;

use super::*;
use crate::encounter::Setup;
use crate::rules::{Preset, Rules};
use crate::store::campaign::{CampaignFolder, found};
use crate::testing::Table;

/// The same play, with every secret made of `word`. Under the ladder, every rating is `shift` higher too, and so
/// is that of a foe's follower on any scale.
fn played(preset: Preset, word: &str, shift: i16) -> Encounter {
    let rules = Rules::new(preset);
    // Where a blow needs a least result, all are rated so high that no roll falls short of it.
    let base = if rules.features().is_some_and(|features| features.reads_totals) { 10 } else { 0 };
    let rated = |level: i16| format!("Art{word} {}/17/4d", crate::sheet::rating::ladder(base + level + shift));
    let mut cast = vec![format!("Meg: {}, follower Hal", rated(1))];
    if *rules.sides().end() > 1 {
        cast.extend([
            "vs".into(),
            format!("Baron{word}: {}, known as Hooded figure, follower Gus Fair/{}/2d", rated(0), 17 + shift),
        ]);
    }
    cast.push(format!("Lurker{word}: {}, hidden", rated(0)));
    if rules.fight().is_some() {
        cast.push(format!("Late{word}: {}, arrives round 90", rated(0)));
        cast.push(format!("3 Guard{word}: {}, known as Shape, as a group", rated(-1)));
    }
    let cast: Vec<&str> = cast.iter().map(String::as_str).collect();
    let mut setup = Setup::clone(Table::new(preset.key(), &cast).encounter().setup());
    (setup.title, setup.notes) = ("The Ford".into(), format!("Plot{word}"));
    setup.cast.iter_mut().for_each(|one| Arc::make_mut(&mut one.sheet).notes = format!("Past{word}"));
    let mut table = Table::of(Encounter::new(setup).unwrap());
    table.play(&format!("note Aside{word}"));
    for entry in
        [&format!("mod Meg +1 luck{word}"), "roll", "cash", "strike", "carry", "roll", "cash", "strike"].repeat(6)
    {
        let _ = table.enter(entry);
    }
    table.encounter().clone()
}

fn for_players() -> Style {
    Style { audience: Audience::Players, ..Style::default() }
}

#[test]
fn no_format_depends_on_a_secret() {
    for preset in Preset::ALL {
        let [one, other] = [("Xyzzy", 0), ("Plugh", 1)].map(|(word, shift)| played(preset, word, shift));
        let odds = OddsEngine::default()
            .analyse(&one.cut(0), &Query { simulate: Some(20), ..Query::quick() }, &Monitor::default(), |_| ())
            .unwrap();
        // A picture is made from the SVG, and is slow to draw.
        for format in Format::ALL.into_iter().filter(|&format| format != Format::Png || preset == Preset::ALL[0]) {
            for steps in [0, one.steps().len()] {
                let (one, other) = (one.cut(steps), other.cut(steps));
                let told = render(format, &one, Some(&odds), &for_players()).unwrap();
                let text = String::from_utf8_lossy(&told);
                assert!(!text.contains("Xyzzy"), "{preset:?} as {format:?}: {text}");
                assert!(
                    told == render(format, &other, None, &for_players()).unwrap(),
                    "{preset:?} as {format:?}: {text}"
                );
            }
        }
        let own = String::from_utf8(render(Format::Markdown, &one, None, &Style::default()).unwrap()).unwrap();
        assert!(
            ["Plot", "Aside", "Lurker", "Art"].iter().all(|secret| own.contains(&format!("{secret}Xyzzy"))),
            "{own}"
        );
    }
}

#[test]
fn nor_does_any_format_of_a_campaign() {
    let handouts = [("Xyzzy", 0), ("Plugh", 1)].map(|(word, shift)| {
        let (folder, encounter) = (tempfile::tempdir().unwrap(), played(Preset::ALL[0], word, shift));
        let to_come =
            Encounter::new(Setup { title: format!("Trap{word}"), ..Setup::clone(encounter.setup()) }).unwrap();
        for (name, encounter) in [("a.ron", &encounter), ("b.ron", &to_come)] {
            store::save(&folder.path().join(name), encounter, Overwrite::Never, None).unwrap();
        }
        found(folder.path(), "The Salt Road", Rules::default(), &[]).unwrap();
        let mut open = CampaignFolder::open(folder.path(), None).unwrap();
        let secrets = |night: &mut crate::campaign::Night| (night.notes, night.date) = (format!("Twist{word}"), None);
        open.edit(|campaign| campaign.night_mut(1).map(secrets)).unwrap();
        Handout::gather(&mut open, Some(1)).unwrap()
    });
    for format in Format::ALL {
        let [one, other] = handouts.each_ref().map(|handout| handout.render(format, &for_players()).unwrap());
        assert!(one == other, "{format:?}");
        assert!(format == Format::Png || String::from_utf8_lossy(&one).contains("The Ford"), "{format:?}");
    }
    let packet = String::from_utf8(handouts[0].render(Format::Html, &Style::default()).unwrap()).unwrap();
    assert!(["TwistXyzzy", "TrapXyzzy", "The party as it stands", "Rules: "].iter().all(|part| packet.contains(part)));
}
