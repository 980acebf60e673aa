//! Mutant schemata: one program holds many edits, and makes the one that a file in its folder names.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::iter::Peekable;
use std::ops::Range;
use std::time::Duration;

use sharkfuzz_base::text::after_includes;

use super::code::{self, ParsedSource, field};
use super::site::{Choice, ChoiceForm, ChoicePoint};
use super::{Grammar, SourceEdit, Splice, changed};
use crate::tuning::{COST_OF_A_CHOICE, COST_OF_A_LAMBDA, LARGEST_SHARE_OF_SCHEMA, SCHEMA_ROOM};

pub const SELECTOR_FILE: &str = "sharkfuzz-edit";

const C_SELECTOR: &str = include_str!("../runtime/native/selector.h");
const JAVA_SELECTOR: &str = include_str!("../runtime/jvm/SharkfuzzEdit.java");
const PYTHON_SELECTOR: &str = include_str!("../runtime/python/selector.py");

pub struct MutantSchema<'a> {
    pub source: String,
    original: &'a str,
    grammar: Grammar,
    /// The edits in the order of their numbers, which count from 1.
    edits: Vec<&'a SourceEdit>,
    /// Which edits each part of `source` is there for, the inner parts first.
    owners: Vec<Ownership>,
}

/// Some bytes of a schema's source, and the edits for which they are there.
struct Ownership {
    bytes: Range<usize>,
    /// Places in [`MutantSchema::edits`].
    edits: Vec<usize>,
}

impl SourceEdit {
    /// The share of a schema's room that the edit takes. Returns `None` if it needs a build of its
    /// own.
    pub fn share_of_schema(&self, grammar: Grammar) -> Option<f64> {
        if grammar == Grammar::Python {
            return Some(0.0);
        }
        let cost = |choice: &Choice| {
            let lambdas = choice.code.matches("](").count() * usize::from(grammar == Grammar::Cpp);
            COST_OF_A_CHOICE + choice.code.len() + lambdas * COST_OF_A_LAMBDA
        };
        let share = self.choices.iter().map(cost).sum::<usize>() as f64 / SCHEMA_ROOM as f64;
        (!self.choices.is_empty() && share < LARGEST_SHARE_OF_SCHEMA).then_some(share)
    }
}

/// One edit's code at a choice point. The edit is given by its place in [`MutantSchema::edits`].
type Alternative<'s> = (usize, &'s Choice);

/// The alternatives of each choice point that is still to be written.
type Pending<'s> = Peekable<std::vec::IntoIter<&'s [Alternative<'s>]>>;

impl<'a> MutantSchema<'a> {
    /// Writes the schema for edits that each have a [`SourceEdit::share_of_schema`].
    pub fn new(original: &'a str, grammar: Grammar, edits: &[&'a SourceEdit]) -> Self {
        let mut schema = MutantSchema {
            source: String::new(),
            original,
            grammar,
            edits: edits.into(),
            owners: Vec::new(),
        };
        if grammar == Grammar::Python {
            // It never runs, but shows the warm server what the program imports and uses.
            let shown = original.replace("from __future__ import", "#");
            schema.source = format!("{PYTHON_SELECTOR}{shown}");
        } else {
            schema.write();
        }
        schema
    }

    /// The content of [`SELECTOR_FILE`] for one of the edits, or for none.
    pub fn selector(&self, edit: Option<&SourceEdit>, time: Duration) -> String {
        if self.grammar == Grammar::Python {
            return edit.map_or(self.original.into(), |edit| edit.apply(self.original));
        }
        let place = edit.and_then(|edit| {
            self.edits
                .iter()
                .position(|own| own.changes == edit.changes)
        });
        format!("{} {}", place.map_or(0, |place| place + 1), time.as_nanos())
    }

    /// The edits to blame for errors on these lines of the source.
    pub fn edits_on(&self, lines: &HashSet<usize>) -> Vec<&'a SourceEdit> {
        let (mut blamed, mut start) = (Vec::new(), 0);
        for (number, line) in (1..).zip(self.source.split_inclusive('\n')) {
            if lines.contains(&number) {
                let owner = self
                    .owners
                    .iter()
                    .find(|owner| owner.bytes.contains(&start));
                if let Some(owner) = owner {
                    blamed.extend(owner.edits.iter().map(|place| self.edits[*place]));
                }
            }
            start += line.len();
        }
        blamed
    }

    fn write(&mut self) {
        // An outer site comes before those inside it, and an insertion before the statement there.
        let order = |choice: &Choice| {
            let ChoicePoint { range, form } = &choice.point;
            (range.start, !range.is_empty(), Reverse(range.end), *form)
        };
        self.edits
            .sort_by_key(|edit| edit.choices.first().map(order));
        let mut alternatives = Vec::new();
        for (place, &edit) in self.edits.iter().enumerate() {
            alternatives.extend(edit.choices.iter().map(|choice| (place, choice)));
        }
        alternatives.sort_by_key(|(_, choice)| order(choice));
        let sites = Vec::from_iter(alternatives.chunk_by(|a, b| a.1.point == b.1.point));
        let additions = additions(self.original, self.grammar);
        let pending = &mut sites.into_iter().peekable();
        self.write_part(0..self.original.len(), pending, &additions);
        if self.grammar == Grammar::Java {
            self.source += &format!("\n{JAVA_SELECTOR}");
        }
    }

    fn write_part(&mut self, part: Range<usize>, pending: &mut Pending, additions: &[Splice]) {
        let mut done = part.start;
        while let Some(site) = pending.next_if(|site| site[0].1.point.range.start < part.end) {
            let range = &site[0].1.point.range;
            // Points overlap only where the source does not parse. The later then changes nothing.
            if range.start >= done && range.end <= part.end {
                self.copy(done..range.start, additions);
                self.write_site(site, pending, additions);
                done = range.end;
            }
        }
        self.copy(done..part.end, additions);
    }

    fn copy(&mut self, part: Range<usize>, additions: &[Splice]) {
        let is_due = |addition: &&Splice| part.contains(&addition.range.start);
        let due: Vec<_> = additions.iter().filter(is_due).cloned().collect();
        self.source += &changed(self.original, part, &due);
    }

    /// Writes the choice among one site's edits. Each gets lines of its own, so that a compiler's
    /// error tells which is to blame.
    fn write_site(
        &mut self,
        alternatives: &[Alternative],
        pending: &mut Pending,
        additions: &[Splice],
    ) {
        let site = &alternatives[0].1.point;
        let edits = Vec::from_iter(alternatives.iter().map(|(place, _)| *place));
        let is_java = self.grammar == Grammar::Java;
        let chosen = if is_java {
            "SharkfuzzEdit.chosen"
        } else {
            "sharkfuzz_edit"
        };
        let [open, test, then, otherwise, last, close] = match site.form {
            ChoiceForm::Statement => ["{", "if (", ") {", "} else", "{", "}}"],
            ChoiceForm::Effect if is_java => {
                ["SharkfuzzEdit.ignore(", "(", ") ? (", ") :", "(", "))"]
            }
            ChoiceForm::Effect => ["(", "(", ") ? (void)(", ") :", "(void)(", "))"],
            ChoiceForm::Condition if !is_java => ["(", "(", ") ? !!(", ") :", "!!(", "))"],
            ChoiceForm::Condition | ChoiceForm::Value => ["(", "(", ") ? (", ") :", "(", "))"],
        };
        let is_macro = self.original[..site.range.start]
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.trim_start().starts_with('#'));
        let line_break = if is_macro { " \\\n" } else { "\n" };
        self.source += line_break;
        let start = self.source.len();
        let is_outside = |run: &[usize]| {
            let (first, count) = (run[0], run.len());
            format!("({chosen} <= {first} || {chosen} > {})", first + count)
        };
        let runs = edits.chunk_by(|a, b| a + 1 == *b);
        let is_other = Vec::from_iter(runs.map(is_outside)).join(" && ");
        self.source += &format!("{open}{test}{is_other}{then}");
        self.write_part(site.range.clone(), pending, additions);
        self.source += otherwise;
        for (place, Choice { code: copy, .. }) in alternatives {
            self.source += line_break;
            let start = self.source.len();
            self.source += &if Some(place) == edits.last() {
                format!("{last}{copy}{close}")
            } else {
                format!("{test}{chosen} == {}{then}{copy}{otherwise}", place + 1)
            };
            self.owners.push(Ownership {
                bytes: start..self.source.len(),
                edits: vec![*place],
            });
        }
        self.owners.push(Ownership {
            bytes: start..self.source.len(),
            edits,
        });
        self.source += line_break;
    }
}

/// What a schema needs beside its choices.
fn additions(text: &str, grammar: Grammar) -> Vec<Splice> {
    if grammar != Grammar::Java {
        return vec![Splice::insert(after_includes(text), C_SELECTOR)];
    }
    let Some(tree) = code::parse(text, grammar) else {
        return Vec::new();
    };
    let code = ParsedSource::new(text, grammar, &tree);
    // Starting the JVM again after a hang costs as much as hundreds of runs.
    let bodies = code
        .nodes
        .iter()
        .filter(|node| code.is_loop(**node) || node.kind() == "method_declaration");
    let blocks =
        bodies.filter_map(|owner| field(*owner, "body").filter(|body| body.kind() == "block"));
    let mut additions: Vec<_> = blocks
        .map(|block| Splice::insert(block.start_byte() + 1, "SharkfuzzEdit.step();"))
        .collect();
    additions.extend(first_values(&code));
    additions.sort_by_key(|addition| addition.range.start);
    additions
}

/// Gives each local variable of Java a first value. Otherwise one edit that drops an assignment
/// breaks the build at the variable's uses, where no edit can be blamed.
fn first_values<'t>(code: &ParsedSource<'t>) -> impl Iterator<Item = Splice> {
    let unset = code.variables.iter().filter(move |variable| {
        variable.declaration.kind() == "local_variable_declaration"
            && variable.value.is_none()
            && !variable.has_modifier(code, &["final"])
            && !code.is_captured(variable)
    });
    unset.filter_map(|variable| {
        let value = match code.of(variable.type_node?) {
            _ if variable.dimensions > 0 => "null",
            "boolean" => "false",
            "int" | "long" | "short" | "byte" | "char" | "double" | "float" => "0",
            _ => "null",
        };
        let end = variable.declarator.end_byte();
        Some(Splice::insert(end, format!(" = {value}")))
    })
}
