//! Every variant that a format can store appears in a fixture, so that none can be renamed or misread unnoticed.

use std::collections::BTreeSet;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde::ser::{self, Serialize};

use super::fixtures;
use crate::store::format::{self, latest, v1};
use crate::store::roster::Roster;

const ROSTERS: [&str; 2] = ["home/roster.ron", "home/exported-roster.ron"];

/// `Enum::Variant` for each variant that a file of types declares.
fn declared(source: &str) -> BTreeSet<String> {
    let mut variants = BTreeSet::new();
    for item in source.split("\npub enum ").skip(1) {
        let (name, body) = item.split_once(" {").unwrap();
        let lines = body.lines().take_while(|line| *line != "}").filter_map(|line| line.strip_prefix("    "));
        let words = lines.filter_map(|line| line.split(|letter: char| !letter.is_alphanumeric()).next());
        variants.extend(words.filter(|word| !word.is_empty()).map(|variant| format!("{name}::{variant}")));
    }
    variants
}

#[test]
fn every_variant_of_format_1_is_in_a_fixture() {
    let mut seen = Seen::default();
    fixtures::names("ron").iter().for_each(|name| seen.read::<v1::types::EncounterFile>(&fixtures::text(name)));
    ROSTERS.iter().for_each(|name| seen.read::<v1::types::RosterFile>(&fixtures::text(name)));
    seen.has_all(concat!(
        include_str!("../format/v1/types/mod.rs"),
        include_str!("../format/v1/types/sheet.rs"),
        include_str!("../format/v1/types/step.rs"),
        include_str!("../format/v1/types/state.rs")
    ));
}

#[test]
fn every_variant_of_the_latest_format_is_in_a_fixture_that_is_saved_again() {
    let mut seen = Seen::default();
    for name in fixtures::names("ron") {
        seen.read::<latest::types::EncounterFile>(&format::write(&format::read(&fixtures::text(&name)).unwrap()));
    }
    let mut table = crate::testing::Table::new("chain", &["Meg: 17", "vs", "2 Imp: 14"]);
    seen.read::<latest::types::EncounterFile>(&format::write(table.play("Imp 1 changes sides").encounter()));
    let later = [
        ("fudge", "allout Meg; defend Orc; +4 0"),
        ("scored", "20 3; 5 5; 20 14; 5 5; assist Bran Meg; 5 20"),
        ("wagered", "lend Bran Meg 3; 5 20; wager Meg 20; 14 20"),
    ];
    for (preset, entries) in later {
        let cast = ["Meg: Good/14, 1 follower", "Bran: Good/14", "vs", "Orc: Good/14"];
        let mut table = crate::testing::Table::new(preset, &cast);
        seen.read::<latest::types::EncounterFile>(&format::write(table.play(entries).encounter()));
    }
    let cast = ["Meg: 17", "Cy: 15, at range", "vs", "Chief: 14", "Orc: 14"];
    for entries in [
        "goal Heroes hold 1; pass Meg; 7 7; 7 7",
        "goal Foes break at 1; 1 20",
        "edit Chief: vital; 1 20",
        "edit Orc: helpless; 1 20",
    ] {
        let mut table = crate::testing::Table::new("chain", &cast);
        table.journal.apply(crate::encounter::Input::Await(table.id("Meg")).into()).unwrap();
        let text = format::write(table.play(entries).encounter());
        assert!(format::read(&text).unwrap() == *table.encounter());
        seen.read::<latest::types::EncounterFile>(&text);
    }
    let mut table = crate::testing::Table::duel("wagered", "14", "14, regenerates 10");
    seen.read::<latest::types::EncounterFile>(&format::write(table.play("5 20; 5 20").encounter()));
    for foes_play in [crate::encounter::FoesPlay::Well, crate::encounter::FoesPlay::ToWin] {
        let setup = crate::encounter::Setup { foes_play, ..Default::default() };
        seen.read::<latest::types::EncounterFile>(&format::write(&crate::encounter::Encounter::new(setup).unwrap()));
    }
    let mut table = crate::testing::Table::duel("fudge", "Good", "Good");
    seen.read::<latest::types::EncounterFile>(&format::write(table.play("test Meg vs Good 0").encounter()));
    seen.read::<latest::types::EncounterFile>(include_str!("../../../tests/fixtures/format-2/fudge.ron"));
    seen.read::<latest::types::CampaignFile>(include_str!("../../../assets/campaign/campaign.ron"));
    for name in ROSTERS {
        let roster = Roster::read(&fixtures::text(name)).unwrap();
        assert_eq!(Roster::read(&roster.write()).unwrap(), roster);
        seen.read::<latest::types::RosterFile>(&roster.write());
    }
    let cast = vec![crate::encounter::Entrant::new(crate::rules::fighter::Side(0), crate::testing::full_sheet())];
    let full = crate::encounter::Encounter::new(crate::encounter::Setup { cast, ..Default::default() }).unwrap();
    seen.read::<latest::types::EncounterFile>(&format::write(&full));
    let debate = crate::testing::Table::duel("ride vocabulary=debate", "Good, 1 follower", "Good")
        .play("set Meg followers 0")
        .encounter()
        .clone();
    let fight =
        crate::testing::Table::duel("ride", "Good, 1 follower", "Good").play("set Meg followers 0").encounter().clone();
    for lost in [debate, fight] {
        let next = lost.next_scene(Default::default(), &[crate::rules::fighter::Id(0)]);
        seen.read::<latest::types::EncounterFile>(&format::write(&crate::encounter::Encounter::new(next).unwrap()));
    }
    seen.read::<latest::types::ListFile<String>>(&format::write_house_rules(&[]));
    seen.read::<latest::types::ListFile<String>>(&format::write_recent(Vec::new()));
    seen.has_all(concat!(
        include_str!("../format/latest/types/mod.rs"),
        include_str!("../format/latest/types/goals.rs"),
        include_str!("../format/latest/types/sheet.rs"),
        include_str!("../format/latest/types/step.rs"),
        include_str!("../format/latest/types/state.rs")
    ));
}

/// A serialiser that only notes the variants that it is given.
#[derive(Default)]
struct Seen(BTreeSet<String>);

impl Seen {
    fn read<T: DeserializeOwned + Serialize>(&mut self, text: &str) {
        let file: T = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text).unwrap();
        file.serialize(self).unwrap();
    }

    fn note(&mut self, name: &str, variant: &str) -> Result<&mut Self, Error> {
        self.0.insert(format!("{name}::{variant}"));
        Ok(self)
    }

    /// Asserts that every variant declared in `source` has been seen. A default variant is left out of files, so it is
    /// not required.
    #[track_caller]
    fn has_all(&self, source: &str) {
        let declared = declared(&source.replace("#[default]\n    ", "_"));
        assert!(declared.len() > 100);
        assert_eq!(declared.difference(&self.0).collect::<Vec<_>>(), Vec::<&String>::new());
    }
}

type Error = std::fmt::Error;
type Name = &'static str;

/// Defines serialiser methods that do nothing.
macro_rules! ignore {
    ($($method:ident($($argument:ty),*)),*) => {
        $(fn $method(self $(, _: $argument)*) -> Result<(), Error> { Ok(()) })*
    };
}

/// Defines the serialiser methods that begin a compound value, whose parts then go to the same serialiser.
macro_rules! enter {
    ($($method:ident($($argument:ty),*)),*) => {
        $(fn $method(self $(, _: $argument)*) -> Result<Self, Error> { Ok(self) })*
    };
}

impl ser::Serializer for &mut Seen {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    ignore!(serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64), serialize_f32(f32));
    ignore!(serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64), serialize_f64(f64));
    ignore!(serialize_bool(bool), serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]));
    ignore!(serialize_none(), serialize_unit(), serialize_unit_struct(Name));
    enter!(serialize_seq(Option<usize>), serialize_tuple(usize), serialize_tuple_struct(Name, usize));
    enter!(serialize_map(Option<usize>), serialize_struct(Name, usize));

    fn serialize_some<T: ?Sized + Serialize>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: ?Sized + Serialize>(self, _: Name, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, name: Name, _: u32, variant: Name) -> Result<(), Error> {
        self.note(name, variant).map(drop)
    }

    fn serialize_newtype_variant<T: ?Sized + Serialize>(
        self,
        name: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self.note(name, variant)?)
    }

    fn serialize_tuple_variant(self, name: Name, _: u32, variant: Name, _: usize) -> Result<Self, Error> {
        self.note(name, variant)
    }

    fn serialize_struct_variant(self, name: Name, _: u32, variant: Name, _: usize) -> Result<Self, Error> {
        self.note(name, variant)
    }
}

/// Implements the traits for compound values, by serialising each part in turn.
macro_rules! compounds {
    ($($compound:ident: $($method:ident($($key:ty)?)),+;)*) => { $(
        impl ser::$compound for &mut Seen {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: ?Sized + Serialize>(&mut self, $(_: $key,)? value: &T) -> Result<(), Error> {
                value.serialize(&mut **self)
            })+

            ignore!(end());
        }
    )* };
}

compounds! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(Name);
    SerializeStructVariant: serialize_field(Name);
}
