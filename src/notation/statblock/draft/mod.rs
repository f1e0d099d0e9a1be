//! Gathers the rows of one block into a sheet.

mod abilities;

use super::audit::{Audit, Outcome};
use super::blocks::{self, Block, counts, is_capitalised, is_prose};
use super::guess::{Answer, Ranked};
use super::rows::{Place, Row, RowKind};
use super::{Line, Reading, Subject, Taken, factors, plain};
use crate::encounter::Copies;
use crate::limits;
use crate::notation::items::lexicon::{self, ARMOUR, WEAPONS};
use crate::notation::items::values::{self, Found, Value};
use crate::notation::items::{Item, Manner, Named, Reader, traits};
use crate::notation::{cast, scan};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Conflict, Ratings, Scale, SectionKind, Sheet};
use crate::words::{excerpt, folded};

struct Draft<'a> {
    reader: Reader<'a>,
    reading: Reading,
    /// The heading that rows now fall under. `run_in` is a heading that applies to the current line alone.
    heading: (Place, String),
    run_in: Option<(Place, String)>,
    /// The ability that a bare `+2` builds on.
    keyword: Option<usize>,
    ranks: Vec<Ranked>,
    notes: Vec<String>,
    /// The number of the source line that is being read.
    number: usize,
}

pub fn read(block: &Block, wanted: &Rules) -> Result<Reading> {
    let reading = Reading {
        copies: Copies::one(Sheet::default()),
        scale: block.rules.scale(),
        lines: Vec::new(),
        guesses: Vec::new(),
        lacks_an_ability_to_use: false,
        sources: Vec::new(),
    };
    let reader = Reader { rules: &block.rules, manner: Manner::Pasted };
    let heading = (Place::RATED, String::new());
    let mut draft = Draft {
        reader,
        reading,
        heading,
        run_in: None,
        keyword: None,
        ranks: Vec::new(),
        notes: Vec::new(),
        number: 0,
    };
    let first = block.rows.iter().find(|row| row.kind != RowKind::Blank).map_or(1, |row| row.number);
    let name_row = draft.name(block, first);
    let mut is_cast_line = false;
    let mut audit = Audit::new(&block.rules);
    for (index, row) in block.rows.iter().enumerate().filter(|(_, row)| row.kind != RowKind::Blank) {
        draft.number = row.number;
        // A text that is far too long for one sheet is refused before the rest of it is read.
        if index % 64 == 63 || row.text.len() > 1_000 {
            limits::text("notes", &draft.notes.concat()).map_err(|cause| refusal!("line {}: {cause}", row.number))?;
        }
        let before = draft.ratings();
        let keyword = draft.keyword_name();
        let taken = match row.kind {
            RowKind::Text if let Some(section) = row.told_section() => draft.add_to_chosen_section(row, section),
            RowKind::Wounds(wounds) => {
                draft.sheet().harm[Conflict::Fight] = wounds;
                Taken::Read
            }
            _ if block.one_line == Some(index) => draft.one_line(row, &mut is_cast_line),
            _ if name_row == Some(index) || folded(&row.text) == folded(&draft.reading.copies.sheet.name) => {
                let is_all = row.text.trim_end_matches(':').ends_with(&draft.reading.copies.sheet.name);
                draft.notes.extend((!is_all && name_row == Some(index)).then(|| row.text.clone()));
                Taken::Name
            }
            RowKind::Heading(place) => draft.open(place, &row.text),
            RowKind::RunIn(place) => {
                draft.run_in = Some((place, row.text.clone()));
                Taken::Heading
            }
            RowKind::Text => draft.row(block.rows, index, name_row.is_some_and(|name| index < name)),
            _ => draft.note(&row.text),
        };
        let text = if block.one_line == Some(index) { draft.list_of(row) } else { row.text.clone() };
        let outcome = Outcome {
            taken,
            ratings: draft.ratings().saturating_sub(before),
            has_new_keyword: draft.keyword_name() != keyword,
        };
        audit.check(row, &text, outcome, &mut draft.reading);
        match draft.reading.lines.last_mut().filter(|line| line.number == row.number) {
            Some(line) => line.taken = line.taken.with(taken),
            None => draft.reading.lines.push(Line { number: row.number, text: row.text.clone(), taken }),
        }
    }
    let Draft { mut reading, notes, ranks, .. } = draft;
    require!(
        reading.copies.sheet.abilities.iter().any(|ability| ability.suits(reading.scale))
            || (!reading.copies.sheet.abilities.is_empty() && block.rows.iter().any(|row| row.verdict.is_some())),
        "line {first}: no ability was found from here on; write each with its rating, as in {}",
        cast::example(wanted)
    );
    reading.copies.sheet.notes = notes.join("\n");
    reading.finish(&ranks, is_cast_line, first);
    reading.copies.sheet.check(Scale::Unrated).map_err(|cause| refusal!("line {first}: {cause}"))?;
    Ok(reading)
}

/// Whether a phrase with no rating could be the name of a skill or a thing.
fn is_phrase(named: &Named, most_words: usize) -> bool {
    let is_short = lexicon::words(&named.name).count() <= most_words && limits::name("", &named.name).is_ok();
    named.name.contains(char::is_alphabetic) && is_short && (named.is_quoted || !is_prose(&named.name))
}

impl Draft<'_> {
    fn sheet(&mut self) -> &mut Sheet {
        &mut self.reading.copies.sheet
    }

    fn note(&mut self, text: &str) -> Taken {
        self.notes.push(text.into());
        Taken::Note
    }

    fn ratings(&self) -> usize {
        self.reading.copies.sheet.abilities.iter().filter(|one| !one.rating.is_empty()).count()
    }

    fn keyword_name(&self) -> Option<String> {
        Some(self.reading.copies.sheet.abilities.get(self.keyword?)?.name.clone())
    }

    /// Returns the items of a row that also holds the name. A rating that stands alone is given the usual ability's
    /// name.
    fn list_of(&self, row: &Row) -> String {
        let (_, list) = blocks::head_and_list(&row.text).unwrap_or_default();
        let is_unnamed = list.split(',').next().is_some_and(values::is_value);
        format!("{} {list}", if is_unnamed { self.reading.scale.usual_ability() } else { "" }).trim().into()
    }

    /// Puts each item of a row in the section that the GM chose, however it looks.
    fn add_to_chosen_section(&mut self, row: &Row, section: (&str, SectionKind)) -> Taken {
        let mut left = Vec::new();
        for item in self.reader.list(&row.text) {
            left.extend(match item {
                Item::Named(named) if named.found.is_some() && !named.name.is_empty() => self.take(&named, section),
                Item::Named(Named { text, .. }) | Item::Trait(text) => {
                    let added = self.add(text.trim_matches(['"', '.']), Ratings::default(), section, None);
                    added.is_none().then_some(text)
                }
                Item::Follower(follower) => {
                    self.sheet().followers.push(follower);
                    None
                }
            });
        }
        let taken = if left.is_empty() { Taken::Read } else { Taken::Partly };
        self.notes.append(&mut left);
        taken
    }

    fn open(&mut self, place: Place, title: &str) -> Taken {
        self.heading = (place, title.trim_end_matches(':').into());
        Taken::Heading
    }

    fn rated(&self, row: &Row) -> impl Iterator<Item = Named> + use<> {
        let items = if row.kind == RowKind::Text { self.reader.list(&row.text) } else { Vec::new() };
        items
            .into_iter()
            .filter_map(|item| if let Item::Named(named) = item { Some(named).filter(counts) } else { None })
    }

    /// Names the sheet, and returns the index of the row that has the name.
    fn name(&mut self, block: &Block, first: usize) -> Option<usize> {
        if let Some(said) =
            block.rows.iter().position(|row| row.kind == RowKind::Name && !row.text.is_empty()).or(block.one_line)
        {
            self.sheet().name = scan::tidy(&block.rows[said].text);
            return Some(said);
        }
        // `Great Worm` is read as a name where a name is expected, and as an ability elsewhere.
        let is_ability = |row: &Row| {
            self.rated(row).any(|named| row.number != first || named.is_led || named.text.starts_with(&named.name))
        };
        let is_end = |row: &Row| {
            matches!(row.kind, RowKind::Heading(Place::Section(_)) | RowKind::RunIn(Place::Section(_)))
                || is_ability(row)
        };
        let is_trait = |row: &Row| traits::split(&row.text, self.reader.rules, Manner::Pasted).is_some();
        let head = block
            .rows
            .iter()
            .enumerate()
            .take_while(|(_, row)| !is_end(row) || (row.number == first && row.text.contains(" - ")));
        let head = head.filter(|(_, row)| row.kind == RowKind::Text && row.told_section().is_none() && !is_trait(row));
        let mut titles: Vec<_> =
            head.filter_map(|(index, row)| Some((index, row, blocks::name_in(&row.text)?))).collect();
        titles.retain(|(_, row, name)| is_capitalised(name) || row.number == first);
        titles.sort_by_key(|(_, row, name)| {
            (block.level > 0 && row.level != block.level, row.level == 0, !is_capitalised(name))
        });
        let Some(&(index, row, name)) = titles.first() else {
            self.sheet().name = "Unnamed".into();
            self.reading.guess(Subject::Name, first, "No line before the abilities looks like a name.".into(), []);
            return None;
        };
        self.sheet().name = name.into();
        if (titles.len() > 1 || !is_capitalised(name)) && self.reading.scale != Scale::Unrated {
            let choices = titles.iter().take(4).map(|(_, _, name)| (name.to_string(), Answer::Name(name.to_string())));
            self.reading.guess(
                Subject::Name,
                row.number,
                format!("{} was taken for the name.", excerpt(name)),
                choices,
            );
        }
        Some(index)
    }

    /// Reads a row that holds a whole character. If the row is a valid cast line, it is read like any other cast line.
    fn one_line(&mut self, row: &Row, is_cast_line: &mut bool) -> Taken {
        let (head, list) = blocks::head_and_list(&row.text).unwrap_or_default();
        let is_plain = |copies: &Copies| {
            copies
                .sheet
                .abilities
                .iter()
                .all(|one| one.suits(self.reading.scale) && !one.name.contains(char::is_numeric))
        };
        if let Some(copies) = cast::read(&row.text, self.reader.rules, &|_| Ok(None))
            .ok()
            .filter(|copies| is_plain(copies) && !list.contains('^'))
        {
            self.reading.sources = vec![row.number; copies.sheet.abilities.len()];
            self.reading.copies = copies;
            *is_cast_line = true;
            return Taken::Read;
        }
        (self.reading.copies.count, self.reading.copies.sheet.name) =
            cast::count_and_name(head).unwrap_or((None, head.into()));
        self.items(&Row { text: self.list_of(row), ..row.clone() }, &(Place::RATED, String::new()))
    }

    fn row(&mut self, rows: &[Row], index: usize, is_above_name: bool) -> Taken {
        let row = &rows[index];
        if let Some(heading) = self.run_in.take() {
            if heading.0 == Place::RATED {
                self.open(Place::RATED, "");
            }
            // A list that ends in a comma continues on the next line.
            self.run_in = row.text.ends_with(',').then(|| heading.clone());
            return self.items(row, &heading);
        }
        let is_set_off = index > 0 && rows[index - 1].kind == RowKind::Blank;
        let next = rows[index + 1..].iter().take(3).find(|next| next.kind != RowKind::Blank);
        let heads_ratings =
            next.is_some_and(|next| self.rated(next).next().is_some() || next.kind == RowKind::RunIn(Place::RATED));
        let title = row.text.trim_end_matches(':');
        let is_marked = row.level > 0 || row.text.ends_with(':');
        let is_plain = blocks::is_title(title)
            && !title.contains(|mark: char| mark.is_numeric() || mark == ',')
            && self.rated(row).next().is_none();
        let is_title = is_plain && !row.is_listed && traits::split(title, self.reader.rules, Manner::Pasted).is_none();
        if is_above_name && (is_title || self.rated(row).next().is_none()) {
            return self.note(&row.text);
        }
        if is_title && (is_marked || (is_set_off && heads_ratings && is_capitalised(title))) {
            let is_surely_a_section = row.text.ends_with(':') || (is_marked && heads_ratings);
            if !is_surely_a_section && !self.sheet().abilities.is_empty() {
                let why = format!("{} was taken for a section, and not for another character.", excerpt(title));
                self.reading.guess(Subject::Section, row.number, why, []);
            }
            // A title with nothing rated under it heads prose or a list of things.
            self.notes.extend((!heads_ratings).then(|| row.text.clone()));
            return self.open(
                if heads_ratings || self.reading.scale == Scale::Unrated { Place::RATED } else { Place::Notes },
                title,
            );
        }
        if is_title && is_set_off && self.heading.0 == Place::RATED && self.reading.scale != Scale::Unrated {
            return self.note(&row.text);
        }
        // In `Warrior: Spear 17, Ride 13`, the label heads the whole list.
        let is_list = |list: &str| {
            let all: Vec<Named> = self.rated(&Row::new(0, RowKind::Text, list)).collect();
            all.len() > 1
                && all.iter().all(|named| !named.is_led)
                && !list.split([',', ' ']).next().is_some_and(values::is_value)
        };
        match scan::at_colon(&row.text).filter(|(label, list)| {
            self.heading.0 == Place::RATED && blocks::is_title(label) && !values::is_value(label) && is_list(list)
        }) {
            Some((label, list)) => self.items(&Row { text: list.into(), ..row.clone() }, &(Place::RATED, label.into())),
            None => self.items(row, &self.heading.clone()),
        }
    }

    fn items(&mut self, row: &Row, (place, title): &(Place, String)) -> Taken {
        let scale = self.reading.scale;
        let items = self.reader.list(&row.text);
        let named = || items.iter().filter_map(|item| if let Item::Named(named) = item { Some(named) } else { None });
        let rated = named().filter(|one| counts(one)).count();
        let prose = named().filter(|one| !counts(one) && is_prose(&one.text)).count();
        let is_sentence = prose > 0 && prose >= rated;
        let is_only_traits = named().count() == 0;
        // Names with no ratings count as skills only in a list of such names, or under rules with no ratings.
        let is_bare_list = !is_sentence
            && (scale == Scale::Unrated || row.is_listed || items.len() > 1 || self.keyword.is_some())
            && (!row.text.ends_with('.') || items.len() > 2);
        self.reading.find_regained_points(&row.text, row.number);
        self.ranks.extend(factors::find(&mut self.reading.copies.sheet, &items, self.reader.rules, row.number));
        if *place == Place::Description && !named().any(Named::is_sure) {
            let description = &mut self.sheet().description;
            *description = format!("{description}\n{}", row.text).trim().into();
            return Taken::Read;
        }
        if *place == Place::Followers && !is_sentence && !is_only_traits {
            let each = || {
                scan::pieces(&row.text).into_iter().map(|piece| self.reader.follower(piece)).collect::<Option<Vec<_>>>()
            };
            let whole = self.reader.follower(&row.text).filter(|one| !one.ability.is_empty() || items.len() == 1);
            let followers = whole
                .map(|one| vec![one])
                .or_else(each)
                .filter(|all| all.iter().all(|one| blocks::is_title(&one.name)));
            return followers
                .map(|all| self.sheet().followers.extend(all))
                .map_or_else(|| self.note(&row.text), |()| Taken::Read);
        }
        let mut left = Vec::new();
        for item in &items {
            let kind = if let Place::Section(kind) = place { Some(*kind) } else { None };
            match (item, kind) {
                (Item::Trait(text), _) if is_only_traits || (kind == Some(SectionKind::Rated) && !is_sentence) => left
                    .extend(
                        traits::apply(&mut self.reading.copies, text, self.reader.rules).is_err().then(|| text.clone()),
                    ),
                (Item::Trait(text), _) => left.push(text.clone()),
                (Item::Follower(follower), _) => self.sheet().followers.push(follower.clone()),
                (Item::Named(named), _) if counts(named) && self.is_rated_here(named, (kind, title), is_sentence) => {
                    let section = kind.map_or(("", SectionKind::Rated), |kind| (title.as_str(), kind));
                    left.extend(self.take(named, section));
                }
                (Item::Named(named), Some(SectionKind::Rated)) => {
                    let is_skill = named.found.is_none()
                        && is_bare_list
                        && is_phrase(named, 5)
                        && !named.name.starts_with(char::is_lowercase)
                        && !named.name.contains(|mark: char| mark.is_numeric() || ":[".contains(mark));
                    let keyword = self.keyword.filter(|_| scale == Scale::D20 && !named.is_quoted);
                    let added = is_skill
                        .then(|| self.add(&named.name, Ratings::default(), (title, SectionKind::Rated), keyword));
                    if let Some(index) = added.flatten() {
                        named.mark(&mut self.sheet().abilities[index]);
                    }
                    left.extend(added.flatten().is_none().then(|| named.text.clone()));
                }
                (Item::Named(named), Some(kind)) => {
                    // A piece of gear is one item, however it is described.
                    let whole = if is_sentence || kind == SectionKind::Flaws && row.is_listed {
                        &row.text
                    } else {
                        &named.text
                    };
                    let name = whole.trim_end_matches('.').replace('"', "");
                    let is_known = self
                        .sheet()
                        .find_ability(&name)
                        .is_some_and(|index| !self.reading.copies.sheet.abilities[index].rating.is_empty());
                    if kind == SectionKind::Things && is_known && WEAPONS.ends(&name) {
                        self.ranks.push(Ranked::plain(&name));
                    } else if self.sheet().find_ability(&name).is_none()
                        && (name.len() > 90 || self.add(&name, Ratings::default(), (title, kind), None).is_none())
                    {
                        left.push(named.text.clone());
                    } else if is_known {
                        left.push(format!("{title}: {name}"));
                    }
                }
                (Item::Named(named), None) => left.push(named.text.clone()),
            }
        }
        match left.len() {
            0 => Taken::Read,
            count if count >= items.len() && rated == 0 || is_sentence => self.note(&row.text),
            _ => {
                // If the line has just one ability, all of it goes into the notes, so that the leftover text keeps its
                // subject.
                self.notes.extend(if rated == 1 { vec![row.text.clone()] } else { left });
                Taken::Partly
            }
        }
    }

    /// Whether an item's value counts as a rating here. Outside the sections of abilities, and inside a sentence, it
    /// counts only if it cannot be prose.
    fn is_rated_here(&self, named: &Named, (kind, title): (Option<SectionKind>, &str), is_sentence: bool) -> bool {
        let is_bonus = matches!(named.found.as_ref().map(|found| found.value), Some(Value::Above(_)));
        match kind {
            _ if named.is_sure() => {
                !is_sentence || named.is_quoted || plain::is_plain_name(&named.name, self.reading.scale)
            }
            _ if is_sentence => false,
            Some(SectionKind::Things) => {
                let is_gear = |name| WEAPONS.is_in(name) || ARMOUR.is_in(name);
                named.found.as_ref().and_then(Found::bonus).is_some() && (is_gear(&named.name) || is_gear(title))
            }
            Some(SectionKind::Flaws) => !is_bonus && self.reading.scale == Scale::D20,
            Some(SectionKind::Rated) => true,
            None => named.is_led && !is_bonus,
        }
    }
}
