//! Which edits to build next: those that promise the most for the cost of their build.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use sharkfuzz_edits::{EditKind, Grammar, SourceEdit};
use sharkfuzz_runner::verdict::Verdict;

use super::FixRequest;
use super::clues::Clues;
use crate::mutants::SchemaRoom;
use crate::tuning::fix::{
    CLUE_FACTOR, COST_OF_A_SCHEMA, LARGE_NUMBER, LEAST_CHANCE, LEAST_CHANCE_OF_A_QUICK_BUILD,
    LIKELY_OVERFLOW_FACTOR, MOST_SINGLE_BUILDS, SIZE_AFTER_CRASH_FACTOR, STATED_THRESHOLD_FACTOR,
    THRESHOLD_FACTOR, UNLIKELY_EDIT_FACTOR, UNREACHED_LINE_FACTOR,
};

pub enum EditBatch<'a> {
    Schema(Vec<&'a SourceEdit>),
    /// Edits that each need a build of their own.
    Alone(Vec<&'a SourceEdit>),
}

/// An [`EditBatch`] that is still in the queue, by its places there.
enum Choice {
    Schema(Vec<usize>),
    Alone(Vec<usize>),
}

struct QueuedEdit<'a> {
    edit: &'a SourceEdit,
    /// The chance that the edit is the fix, by its kind and by what the counterexample looks like.
    prior: f64,
    /// The chance that the edit is the fix, by the clues against its line too.
    chance: f64,
    share_of_schema: Option<f64>,
}

pub struct Queue<'a> {
    entries: Vec<QueuedEdit<'a>>,
    grammar: Grammar,
    symptoms: Symptoms<'a>,
    /// The fingerprints of the edits that have left the queue.
    taken: HashSet<u64>,
    wants_only_causes_of_chance: bool,
}

/// What the counterexample says of the kind of the fault. A shrunk input keeps large numbers or many
/// values only if the failure needs them.
struct Symptoms<'a> {
    input: &'a str,
    may_overflow: bool,
    /// The input's length or its largest number.
    extent: f64,
    has_crashed: bool,
}

impl<'a> Symptoms<'a> {
    fn of(fixing: &FixRequest<'a>) -> Self {
        let (failure, input) = (fixing.failure, fixing.failure.input());
        let expected = failure.expected().unwrap_or_default();
        let texts = [input, &failure.output.actual, &expected].into_iter();
        let has_large_number = texts.flat_map(numbers).any(|number| number >= LARGE_NUMBER);
        Symptoms {
            input,
            may_overflow: has_large_number || fixing.finding.is_some(),
            extent: numbers(input).fold(input.len() as f64, f64::max),
            has_crashed: failure.verdict() == Verdict::RuntimeError || fixing.finding.is_some(),
        }
    }

    /// How much likelier they make the edit.
    fn factor(&self, edit: &SourceEdit) -> f64 {
        match (edit.kind, edit.threshold) {
            (EditKind::WiderType | EditKind::Modulus, _) if self.may_overflow => {
                LIKELY_OVERFLOW_FACTOR
            }
            (EditKind::WiderType | EditKind::Modulus, _) => UNLIKELY_EDIT_FACTOR,
            (EditKind::Size, Some(length)) if 2.0 * self.extent < length as f64 => {
                UNLIKELY_EDIT_FACTOR
            }
            (EditKind::Size, _) if self.has_crashed => SIZE_AFTER_CRASH_FACTOR,
            (EditKind::Bound, Some(bound)) if is_stated(bound, self.input) => {
                STATED_THRESHOLD_FACTOR
            }
            (EditKind::Size | EditKind::Bound, Some(_)) => THRESHOLD_FACTOR,
            _ => 1.0,
        }
    }
}

/// Whether the input holds the threshold, or a number next to it.
pub fn is_stated(threshold: u64, input: &str) -> bool {
    numbers(input).any(|number| (number - threshold as f64).abs() <= 1.0)
}

/// The magnitudes of the numbers in a text.
fn numbers(text: &str) -> impl Iterator<Item = f64> {
    let words = text.split_whitespace();
    words.filter_map(|word| word.parse().ok()).map(f64::abs)
}

impl<'a> Queue<'a> {
    pub fn new(edits: &'a [SourceEdit], grammar: Grammar, fixing: &FixRequest<'a>) -> Self {
        let mut queue = Queue {
            entries: Vec::new(),
            grammar,
            symptoms: Symptoms::of(fixing),
            taken: HashSet::new(),
            wants_only_causes_of_chance: false,
        };
        queue.add(edits);
        queue
    }

    pub fn add(&mut self, edits: &'a [SourceEdit]) {
        for edit in edits {
            self.entries.push(self.entry(edit));
        }
    }

    fn entry(&self, edit: &'a SourceEdit) -> QueuedEdit<'a> {
        QueuedEdit {
            edit,
            prior: edit.prior * self.symptoms.factor(edit),
            chance: 0.0,
            share_of_schema: edit.share_of_schema(self.grammar),
        }
    }

    /// Adds those that are new. `chances` are those of their lines.
    pub fn add_guesses(&mut self, guesses: &'a [SourceEdit], chances: &BTreeMap<usize, f64>) {
        let waiting = self.entries.iter().map(|entry| entry.edit.fingerprint());
        let known = HashSet::<u64>::from_iter(waiting.chain(self.taken.iter().copied()));
        for guess in guesses {
            if !self.wants_only_causes_of_chance && !known.contains(&guess.fingerprint()) {
                let mut entry = self.entry(guess);
                entry.prior *= chances.get(&guess.line).unwrap_or(&0.0);
                self.entries.push(entry);
            }
        }
    }

    pub fn may_overflow(&self) -> bool {
        self.symptoms.may_overflow
    }

    /// The line of each waiting edit, and the edit's chance before any clue.
    pub fn priors(&self) -> impl Iterator<Item = (usize, f64)> {
        (self.entries.iter()).map(|entry| (entry.edit.line, entry.prior))
    }

    /// Takes back an edit that is known to pass the suite.
    pub fn put_first(&mut self, edit: &'a SourceEdit) {
        self.entries.push(QueuedEdit {
            edit,
            prior: 1.0,
            chance: 1.0,
            share_of_schema: None,
        });
    }

    pub fn rank(&mut self, clues: &Clues, unreached: &BTreeSet<usize>) {
        for entry in &mut self.entries {
            let SourceEdit { line, kind, .. } = entry.edit;
            // Optimised code blurs lines, so an unreached one is not ruled out.
            let is_unreached =
                unreached.contains(line) && !kind.concerns_size() && *kind != EditKind::Reset;
            // The prior of a guess has the clues in it already.
            let factor = if entry.edit.is_guess {
                1.0
            } else if is_unreached {
                UNREACHED_LINE_FACTOR
            } else {
                1.0 + CLUE_FACTOR * clues.weight(*line)
            };
            entry.chance = entry.prior * factor;
        }
        self.entries.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    }

    /// Takes these edits back, and gives every edit a build of its own from now on.
    pub fn give_up_schemas(&mut self, edits: &[&'a SourceEdit]) {
        // A guess is not worth a build.
        for edit in edits.iter().filter(|edit| !edit.is_guess) {
            self.entries.push(self.entry(edit));
        }
        for entry in &mut self.entries {
            entry.share_of_schema = None;
        }
    }

    /// Keeps only the edits that remove a cause of chance. Where a failure comes and goes, any
    /// other may pass by luck.
    pub fn keep_only_causes_of_chance(&mut self) {
        self.wants_only_causes_of_chance = true;
        (self.entries).retain(|entry| {
            matches!(
                entry.edit.kind,
                EditKind::Reset | EditKind::Size | EditKind::WiderType
            )
        });
    }

    pub fn has_next(&self) -> bool {
        self.choice().is_some()
    }

    pub fn next(&mut self) -> Option<EditBatch<'a>> {
        Some(match self.choice()? {
            Choice::Schema(places) => EditBatch::Schema(self.take(&places)),
            Choice::Alone(places) => EditBatch::Alone(self.take(&places)),
        })
    }

    /// A build with less chance of holding the fix is not made.
    fn least_chance(&self) -> f64 {
        match self.grammar {
            Grammar::C | Grammar::Python => LEAST_CHANCE_OF_A_QUICK_BUILD,
            Grammar::Cpp | Grammar::Java => LEAST_CHANCE,
        }
    }

    fn choice(&self) -> Option<Choice> {
        let (in_schema, alone) = self.best(|_| true);
        let chance = |places: &[usize]| {
            places
                .iter()
                .map(|place| self.entries[*place].chance)
                .sum::<f64>()
        };
        let gains = [
            chance(&in_schema) / COST_OF_A_SCHEMA,
            chance(&alone[..alone.len().min(1)]),
        ];
        match gains {
            _ if gains.iter().all(|gain| *gain < self.least_chance()) => None,
            [of_schema, of_one] if of_schema >= of_one => Some(Choice::Schema(in_schema)),
            _ => Some(Choice::Alone(alone)),
        }
    }

    /// The next batch of the wanted edits, however unlikely they are.
    pub fn next_of(&mut self, is_wanted: impl Fn(&SourceEdit) -> bool) -> Option<EditBatch<'a>> {
        match self.best(is_wanted) {
            (in_schema, _) if !in_schema.is_empty() => {
                Some(EditBatch::Schema(self.take(&in_schema)))
            }
            (_, alone) => (!alone.is_empty()).then(|| EditBatch::Alone(self.take(&alone))),
        }
    }

    /// The places of the best edits that fill a schema, and of the best that fit none.
    fn best(&self, is_wanted: impl Fn(&SourceEdit) -> bool) -> (Vec<usize>, Vec<usize>) {
        let mut in_schema = Vec::new();
        let mut alone = Vec::new();
        let mut room = SchemaRoom::default();
        for (place, entry) in self
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| is_wanted(entry.edit))
        {
            match entry.share_of_schema {
                // A large copy must earn its room.
                Some(share) if entry.chance < share * self.least_chance() * COST_OF_A_SCHEMA => {}
                Some(share) if room.take(share) => in_schema.push(place),
                None if alone.len() < MOST_SINGLE_BUILDS => alone.push(place),
                _ => {}
            }
        }
        (in_schema, alone)
    }

    fn take(&mut self, places: &[usize]) -> Vec<&'a SourceEdit> {
        let taken = Vec::from_iter(places.iter().map(|place| self.entries[*place].edit));
        (self.taken).extend(taken.iter().map(|edit| edit.fingerprint()));
        let mut all = 0..;
        self.entries.retain(|_| {
            all.next()
                .is_some_and(|place| places.binary_search(&place).is_err())
        });
        taken
    }
}
