//! Small edits of a source, of the kinds that contestants' slips have. Made to a wrong program they
//! are candidate fixes, and made to a right one they are faults.

mod code;
mod draft;
mod file;
mod formula;
mod guard;
mod kinds;
mod material;
mod mentions;
mod reach;
mod schema;
mod shapes;
mod site;
mod summary;
#[cfg(test)]
mod tests;
mod tuning;
mod types;
mod variables;
mod watch;
mod wide;

use std::ops::Range;

pub use file::{changed_file, diff};
pub use guard::guards;
pub use material::Material;
pub use schema::{MutantSchema, SELECTOR_FILE};
pub use watch::watched;
pub use wide::{Widening, mended_java, widened, with_prelude};

use sharkfuzz_base::hash::hash_of;
use sharkfuzz_base::text::pattern;

use code::ParsedSource;
use kinds::Purpose;
use site::Choice;

use crate::tuning::LONGEST_SOURCE;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grammar {
    C,
    Cpp,
    Java,
    Python,
}

impl Grammar {
    pub fn of_language(name: &str) -> Option<Self> {
        match name {
            "c" => Some(Grammar::C),
            "cpp" => Some(Grammar::Cpp),
            "java" => Some(Grammar::Java),
            "python" | "pypy" => Some(Grammar::Python),
            _ => None,
        }
    }

    fn is_c_or_cpp(self) -> bool {
        matches!(self, Grammar::C | Grammar::Cpp)
    }

    /// The one of two spellings that is the language's.
    fn spelling<'s>(self, in_python: &'s str, elsewhere: &'s str) -> &'s str {
        match self {
            Grammar::Python => in_python,
            _ => elsewhere,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum EditKind {
    OffByOne,
    Comparison,
    Arithmetic,
    /// A term, a factor or a limit added to a value.
    Term,
    Logic,
    /// A clause added to a condition.
    Clause,
    /// An `else`, a `break` or another way out, added or changed.
    Branch,
    /// One library function for another, such as `min` for `max`.
    Call,
    Constant,
    /// A sentinel or another limit, raised by far.
    Bound,
    /// An array's length, or a constant that may be one, raised by far.
    Size,
    Name,
    Text,
    /// The form in which a value is printed, or a print that is missing.
    Output,
    Removal,
    /// Statements in another order or another block.
    Order,
    /// A variable set at its declaration, or again in each round of a loop.
    Reset,
    WiderType,
    Modulus,
}

impl EditKind {
    /// Whether such a slip shows only on large values or long inputs.
    pub fn concerns_size(self) -> bool {
        matches!(
            self,
            EditKind::Size | EditKind::WiderType | EditKind::Modulus
        )
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Splice {
    range: Range<usize>,
    text: String,
}

impl Splice {
    fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Splice { range, text }
    }

    fn insert(offset: usize, text: impl Into<String>) -> Self {
        Splice::new(offset..offset, text)
    }
}

#[derive(Debug, Clone)]
pub struct SourceEdit {
    pub kind: EditKind,
    /// The chance that this is the fix, if one edit is.
    pub prior: f64,
    /// The line that the edit changes, or the first of several, counted from 1.
    pub line: usize,
    /// A large constant that the edit changes or compares otherwise, which may only move a threshold.
    pub threshold: Option<u64>,
    /// It is one of the thousands that only a suspect line gets, and no usual slip.
    pub is_guess: bool,
    /// The edit in words, such as ``Changing `i < n` to `i <= n` ``.
    pub summary: String,
    /// The changes, in order and without overlaps.
    changes: Vec<Splice>,
    /// How a schema makes the edit. There are none if it needs a build of its own.
    choices: Vec<Choice>,
}

impl SourceEdit {
    pub fn apply(&self, text: &str) -> String {
        changed(text, 0..text.len(), &self.changes)
    }

    /// The same edit in another text, in which `place_of` finds each part that it changes.
    pub fn moved(
        &self,
        mut place_of: impl FnMut(&Range<usize>) -> Option<Range<usize>>,
    ) -> Option<Self> {
        let moved = |change: &Splice| Some(Splice::new(place_of(&change.range)?, &change.text));
        let mut changes: Vec<_> = self.changes.iter().map(moved).collect::<Option<_>>()?;
        changes.sort_by_key(|change| (change.range.start, change.range.end));
        Some(SourceEdit {
            changes,
            choices: Vec::new(),
            ..self.clone()
        })
    }

    /// Makes the summary name each line by its number in another text.
    pub fn renumber(&mut self, number_of: impl Fn(usize) -> usize) {
        let quote_or_lines = pattern!(r"`[^`]*`|\blines? (\d+)(?: (?:and|to) (\d+))?");
        let found = quote_or_lines.captures_iter(&self.summary);
        let numbers = found
            .flat_map(|found| [found.get(1), found.get(2)])
            .flatten();
        let changes = numbers.filter_map(|number| {
            let new = number_of(number.as_str().parse().ok()?);
            Some(Splice::new(number.range(), new.to_string()))
        });
        self.summary = changed_all(&self.summary, changes.collect());
    }

    /// Whether it only takes code away, and with that all that `other` changes.
    pub fn removes_what_is_changed_by(&self, other: &SourceEdit) -> bool {
        let covers = |theirs: &Splice| {
            let mut own = self.changes.iter().map(|change| &change.range);
            own.any(|own| own.start <= theirs.range.start && theirs.range.end <= own.end)
        };
        let only_removes = |edit: &Self| edit.changes.iter().all(|change| change.text.is_empty());
        only_removes(self) && !only_removes(other) && other.changes.iter().all(covers)
    }

    /// The lines of `text` that it changes, each once and its own first.
    pub fn lines(&self, text: &str) -> Vec<usize> {
        let starts = self.changes.iter().map(|change| change.range.start);
        let mut lines = Vec::from_iter(starts.map(|start| line_of(text, start)));
        lines.dedup();
        lines.sort_by_key(|line| *line != self.line);
        lines
    }

    /// The same for two edits that make the same changes.
    pub fn fingerprint(&self) -> u64 {
        hash_of(&self.changes)
    }

    /// Whether it raises a constant so far that no threshold is left near the old one.
    pub fn is_generous(&self) -> bool {
        matches!(self.kind, EditKind::Bound | EditKind::Size)
    }
}

/// A part of `text`, with as much of the changes as lies inside it.
fn changed(text: &str, part: Range<usize>, changes: &[Splice]) -> String {
    let (mut result, mut done) = (String::new(), part.start);
    for change in changes {
        result += &text[done..change.range.start.clamp(done, part.end)];
        result += &change.text;
        done = change.range.end.clamp(done, part.end);
    }
    result + &text[done..part.end]
}

/// The text with changes that come in any order. One that overlaps an earlier one is left out.
fn changed_all(text: &str, mut changes: Vec<Splice>) -> String {
    changes.sort_by_key(|change| (change.range.start, change.range.end));
    changes.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    changed(text, 0..text.len(), &changes)
}

/// The changes that make a range the last argument of a call which starts with `opening`.
fn enclosed(range: Range<usize>, opening: impl Into<String>) -> [Splice; 2] {
    [
        Splice::insert(range.start, opening),
        Splice::insert(range.end, ")"),
    ]
}

/// The number of the line that holds `offset`, counted from 1.
fn line_of(text: &str, offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count()
}

/// The candidate fixes of a text with `\n` for its line breaks, the likeliest first. Some may not
/// compile.
pub fn edits(text: &str, grammar: Grammar, material: &Material) -> Vec<SourceEdit> {
    edits_for(Purpose::Fixing, text, grammar, material)
}

/// Far more candidate fixes for a few lines, those of [`edits`] among them. The prior of each is its
/// chance if its line is the faulty one.
pub fn guesses(
    text: &str,
    grammar: Grammar,
    material: &Material,
    lines: &[usize],
) -> Vec<SourceEdit> {
    let mut guesses = edits_for(Purpose::Guessing(lines), text, grammar, material);
    for guess in &mut guesses {
        guess.is_guess = true;
    }
    guesses
}

/// The edits that make the usual slips in a right program, the likeliest first.
pub fn faults(text: &str, grammar: Grammar) -> Vec<SourceEdit> {
    edits_for(Purpose::Breaking, text, grammar, &Material::default())
}

fn edits_for(
    purpose: Purpose,
    text: &str,
    grammar: Grammar,
    material: &Material,
) -> Vec<SourceEdit> {
    if text.len() > LONGEST_SOURCE {
        return Vec::new();
    }
    let Some(tree) = code::parse(text, grammar) else {
        return Vec::new();
    };
    let code = ParsedSource::new(text, grammar, &tree);
    kinds::all(&code, material, purpose)
}
