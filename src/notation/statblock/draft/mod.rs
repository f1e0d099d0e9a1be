//! Gathers the rows of one block into a sheet.

mod abilities;
mod lists;

use super::audit::{Audit, Outcome};
use super::blocks::{self, Block, is_ability_or_rank, is_capitalised, is_prose};
use super::guess::{Answer, Ranked};
use super::rows::{Place, Row, RowKind};
use super::{Line, Reading, Subject, Taken};
use crate::encounter::Copies;
use crate::limits;
use crate::notation::items::{Item, Manner, Named, Reader, lexicon, traits, values};
use crate::notation::{cast, scan};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Conflict, Ratings, Scale, SectionKind, Sheet};
use crate::words::{excerpt, folded};

/// A heading in a stat block, and the part of the sheet that its rows go to.
#[derive(Clone)]
struct Heading {
    place: Place,
    title: String,
}

impl Heading {
    /// A heading over rated abilities. An empty title stands for no heading at all.
    fn rated(title: &str) -> Self {
        Self { place: Place::RATED, title: title.into() }
    }
}

/// A sheet that is being built from the rows of a block.
struct Draft<'a> {
    reader: Reader<'a>,
    reading: Reading,
    /// The heading that rows now fall under.
    heading: Heading,
    /// A heading that applies to the current line alone, in place of `heading`.
    run_in: Option<Heading>,
    /// Whether the block was a valid cast line, which chooses its own ability in use.
    is_cast_line: bool,
    /// The ability that a bare `+2` builds on.
    keyword: Option<usize>,
    ranks: Vec<Ranked>,
    notes: Vec<String>,
    /// The number of the source line that is being read.
    number: usize,
}

/// Reads one block as a sheet. `wanted` is the rules that the GM is playing, and gives the example in a refusal.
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
    let mut draft = Draft {
        reader,
        reading,
        heading: Heading::rated(""),
        run_in: None,
        is_cast_line: false,
        keyword: None,
        ranks: Vec::new(),
        notes: Vec::new(),
        number: 0,
    };
    let first_line = block.rows.iter().find(|row| row.kind != RowKind::Blank).map_or(1, |row| row.number);
    let name_row = draft.name(block, first_line);
    let mut audit = Audit::new(&block.rules);
    for (index, row) in block.rows.iter().enumerate().filter(|(_, row)| row.kind != RowKind::Blank) {
        draft.number = row.number;
        // A text that is far too long for one sheet is refused before the rest of it is read. Joining the notes is
        // slow, so they are measured only every 64 rows, and at any long row.
        if index % 64 == 63 || row.text.len() > 1_000 {
            limits::text("notes", &draft.notes.concat()).map_err(|cause| refusal!("line {}: {cause}", row.number))?;
        }
        let ratings_before = draft.rating_count();
        let keyword_before = draft.keyword_name();
        let taken = match row.kind {
            RowKind::Text if let Some(section) = row.chosen_section() => draft.add_to_chosen_section(row, section),
            RowKind::Wounds(wounds) => {
                draft.sheet().harm[Conflict::Fight] = wounds;
                Taken::Read
            }
            _ if block.one_line == Some(index) => draft.read_whole_character(row),
            _ if name_row == Some(index) || folded(&row.text) == folded(&draft.reading.copies.sheet.name) => {
                let is_only_name = row.text.trim_end_matches(':').ends_with(&draft.reading.copies.sheet.name);
                if !is_only_name && name_row == Some(index) {
                    draft.notes.push(row.text.clone());
                }
                Taken::Name
            }
            RowKind::Heading(place) => draft.start_heading(place, &row.text),
            RowKind::RunIn(place) => {
                draft.run_in = Some(Heading { place, title: row.text.clone() });
                Taken::Heading
            }
            RowKind::Text => draft.read_text_row(block.rows, index, name_row.is_some_and(|name| index < name)),
            _ => draft.note(&row.text),
        };
        let text = if block.one_line == Some(index) { draft.list_of(row) } else { row.text.clone() };
        let outcome = Outcome {
            taken,
            ratings: draft.rating_count().saturating_sub(ratings_before),
            has_new_keyword: draft.keyword_name() != keyword_before,
        };
        audit.check(row, &text, outcome, &mut draft.reading);
        match draft.reading.lines.last_mut().filter(|line| line.number == row.number) {
            Some(line) => line.taken = line.taken.with(taken),
            None => draft.reading.lines.push(Line { number: row.number, text: row.text.clone(), taken }),
        }
    }
    let Draft { mut reading, notes, ranks, is_cast_line, .. } = draft;
    let abilities = &reading.copies.sheet.abilities;
    let has_usable_ability = abilities.iter().any(|ability| ability.suits(reading.scale));
    // Unrated abilities are enough if the GM, or an export, has said what the lines are.
    let has_verdicts = block.rows.iter().any(|row| row.verdict.is_some());
    require!(
        has_usable_ability || (!abilities.is_empty() && has_verdicts),
        "line {first_line}: no ability was found from here on; write each with its rating, as in {}",
        cast::example(wanted)
    );
    reading.copies.sheet.notes = notes.join("\n");
    reading.finish(&ranks, is_cast_line, first_line);
    reading.copies.sheet.check(Scale::Unrated).map_err(|cause| refusal!("line {first_line}: {cause}"))?;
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

    fn rating_count(&self) -> usize {
        self.reading.copies.sheet.abilities.iter().filter(|ability| !ability.rating.is_empty()).count()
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
        let mut leftovers = Vec::new();
        for item in self.reader.list(&row.text) {
            leftovers.extend(match item {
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
        let taken = if leftovers.is_empty() { Taken::Read } else { Taken::Partly };
        self.notes.append(&mut leftovers);
        taken
    }

    fn start_heading(&mut self, place: Place, title: &str) -> Taken {
        self.heading = Heading { place, title: title.trim_end_matches(':').into() };
        Taken::Heading
    }

    /// The items of a row that are abilities or ranks.
    fn rated_items(&self, row: &Row) -> impl Iterator<Item = Named> + use<> {
        let items = if row.kind == RowKind::Text { self.reader.list(&row.text) } else { Vec::new() };
        items.into_iter().filter_map(|item| {
            if let Item::Named(named) = item { Some(named).filter(is_ability_or_rank) } else { None }
        })
    }

    /// Names the sheet, and returns the index of the row that has the name. `first_line` is the number of the block's
    /// first line that has any text.
    fn name(&mut self, block: &Block, first_line: usize) -> Option<usize> {
        if let Some(stated) =
            block.rows.iter().position(|row| row.kind == RowKind::Name && !row.text.is_empty()).or(block.one_line)
        {
            self.sheet().name = scan::tidy(&block.rows[stated].text);
            return Some(stated);
        }
        // `Great Worm` is read as a name where a name is expected, and as an ability elsewhere.
        let is_ability = |row: &Row| {
            self.rated_items(row)
                .any(|named| row.number != first_line || named.has_leader || named.text.starts_with(&named.name))
        };
        let starts_abilities = |row: &Row| {
            matches!(row.kind, RowKind::Heading(Place::Section(_)) | RowKind::RunIn(Place::Section(_)))
                || is_ability(row)
        };
        let is_trait = |row: &Row| traits::split(&row.text, self.reader.rules, Manner::Pasted).is_some();
        let head =
            block.rows.iter().enumerate().take_while(|(_, row)| {
                !starts_abilities(row) || (row.number == first_line && row.text.contains(" - "))
            });
        let head =
            head.filter(|(_, row)| row.kind == RowKind::Text && row.chosen_section().is_none() && !is_trait(row));
        let mut titles: Vec<_> =
            head.filter_map(|(index, row)| Some((index, row, blocks::name_in(&row.text)?))).collect();
        titles.retain(|(_, row, name)| is_capitalised(name) || row.number == first_line);
        // The best title is at the same level as the other blocks' names, is a Markdown heading, and is capitalised, in
        // that order of importance.
        titles.sort_by_key(|(_, row, name)| {
            (block.level > 0 && row.level != block.level, row.level == 0, !is_capitalised(name))
        });
        let Some(&(index, row, name)) = titles.first() else {
            self.sheet().name = "Unnamed".into();
            self.reading.guess(Subject::Name, first_line, "No line before the abilities looks like a name.".into(), []);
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
    fn read_whole_character(&mut self, row: &Row) -> Taken {
        let (head, list) = blocks::head_and_list(&row.text).unwrap_or_default();
        let is_plain = |copies: &Copies| {
            copies
                .sheet
                .abilities
                .iter()
                .all(|ability| ability.suits(self.reading.scale) && !ability.name.contains(char::is_numeric))
        };
        if let Some(copies) = cast::read(&row.text, self.reader.rules, &|_| Ok(None))
            .ok()
            .filter(|copies| is_plain(copies) && !list.contains('^'))
        {
            self.reading.sources = vec![row.number; copies.sheet.abilities.len()];
            self.reading.copies = copies;
            self.is_cast_line = true;
            return Taken::Read;
        }
        let (count, name) = cast::count_and_name(head).unwrap_or((None, head.into()));
        self.reading.copies.count = count;
        self.reading.copies.sheet.name = name;
        self.read_items(&Row { text: self.list_of(row), ..row.clone() }, &Heading::rated(""))
    }

    /// Reads the row at `index`, whose kind is not known yet. It may turn out to be a heading, a note or a list of
    /// items.
    fn read_text_row(&mut self, rows: &[Row], index: usize, is_above_name: bool) -> Taken {
        let row = &rows[index];
        if let Some(heading) = self.run_in.take() {
            if heading.place == Place::RATED {
                self.heading = Heading::rated("");
            }
            // A list that ends in a comma continues on the next line.
            if row.text.ends_with(',') {
                self.run_in = Some(heading.clone());
            }
            return self.read_items(row, &heading);
        }
        let follows_blank = index > 0 && rows[index - 1].kind == RowKind::Blank;
        let next = rows[index + 1..].iter().take(3).find(|next| next.kind != RowKind::Blank);
        let precedes_ratings = next
            .is_some_and(|next| self.rated_items(next).next().is_some() || next.kind == RowKind::RunIn(Place::RATED));
        let title = row.text.trim_end_matches(':');
        let has_heading_markup = row.level > 0 || row.text.ends_with(':');
        let is_title = blocks::is_title(title)
            && !title.contains(|mark: char| mark.is_numeric() || mark == ',')
            && self.rated_items(row).next().is_none()
            && !row.is_listed
            && traits::split(title, self.reader.rules, Manner::Pasted).is_none();
        if is_above_name && (is_title || self.rated_items(row).next().is_none()) {
            return self.note(&row.text);
        }
        if is_title && (has_heading_markup || (follows_blank && precedes_ratings && is_capitalised(title))) {
            let is_surely_a_section = row.text.ends_with(':') || (has_heading_markup && precedes_ratings);
            if !is_surely_a_section && !self.sheet().abilities.is_empty() {
                let why = format!("{} was taken for a section, and not for another character.", excerpt(title));
                self.reading.guess(Subject::Section, row.number, why, []);
            }
            // A title with nothing rated under it heads prose or a list of things, so it is kept in the notes.
            if !precedes_ratings {
                self.notes.push(row.text.clone());
            }
            let place =
                if precedes_ratings || self.reading.scale == Scale::Unrated { Place::RATED } else { Place::Notes };
            return self.start_heading(place, title);
        }
        if is_title && follows_blank && self.heading.place == Place::RATED && self.reading.scale != Scale::Unrated {
            return self.note(&row.text);
        }
        // In `Warrior: Spear 17, Ride 13`, the label heads the whole list.
        let is_list = |list: &str| {
            let all: Vec<Named> = self.rated_items(&Row::new(0, RowKind::Text, list)).collect();
            all.len() > 1
                && all.iter().all(|named| !named.has_leader)
                && !list.split([',', ' ']).next().is_some_and(values::is_value)
        };
        let labelled_list = scan::at_colon(&row.text).filter(|(label, list)| {
            self.heading.place == Place::RATED && blocks::is_title(label) && !values::is_value(label) && is_list(list)
        });
        match labelled_list {
            Some((label, list)) => self.read_items(&Row { text: list.into(), ..row.clone() }, &Heading::rated(label)),
            None => self.read_items(row, &self.heading.clone()),
        }
    }
}
