//! The whole numbers that are at hand in a place, and the reference's formulas over them.

use tree_sitter::Node;

use crate::Grammar;
use crate::code::ParsedSource;
use crate::formula::Formula;
use crate::kinds::borrowing::{self, means_the_same};
use crate::kinds::conditions::{is_integer, subjects};
use crate::kinds::forms::sentinels;
use crate::kinds::names::{can_stand_at, numbers_near};
use crate::kinds::{EditList, bracketed};
use crate::tuning::guesses::*;
use crate::types::ScalarType;
use crate::variables::Variable;

/// A piece of code that needs no brackets, and how likely it is to be wanted.
#[derive(Clone)]
pub struct Operand {
    pub weight: f64,
    pub text: String,
}

impl Operand {
    fn new(weight: f64, text: impl Into<String>) -> Self {
        let text = text.into();
        Operand { weight, text }
    }
}

/// What guesses are made of.
pub struct Supply<'a, 't> {
    code: &'a ParsedSource<'t>,
    expressions: Vec<Node<'t>>,
    sentinels: Vec<Node<'t>>,
    numbers: &'a [i64],
    pub formulas: &'a [Formula],
}

impl<'a, 't> Supply<'a, 't> {
    pub fn new<'e: 'a>(edits: &EditList<'e, 't>, formulas: &'a [Formula]) -> Self {
        Supply {
            code: edits.code,
            expressions: borrowing::expressions(edits),
            sentinels: sentinels(edits),
            numbers: &edits.stock.numbers,
            formulas,
        }
    }

    /// The values that `setting` is about, then the variables, lengths and expressions near it.
    /// None is wider than `widest`.
    pub fn operands(&self, setting: Node<'t>, widest: ScalarType) -> Vec<Operand> {
        let code = self.code;
        let fits = |node: Node<'t>| {
            let is_long = code.type_of(node) == Some(ScalarType::Long.into());
            is_integer(code, node) && (widest != ScalarType::Int || !is_long)
        };
        let mut all = Vec::new();
        for (weight, subject) in subjects(code, setting) {
            if fits(subject) && means_the_same(code, subject, setting) {
                all.push(Operand::new(weight, bracketed(code, subject)));
            }
        }
        let names = numbers_near(code, setting, widest.clone());
        for (rank, name) in (0..).zip(names.into_iter().take(MOST_VARIABLES)) {
            // The statement's own sizes are wanted however far away they were read.
            let is_size = matches!(name, "n" | "N" | "m" | "M" | "k" | "K");
            let weight = if is_size {
                0.6
            } else {
                2.0 / f64::from(4 + rank)
            };
            all.push(Operand::new(weight, name));
        }
        let near = code.nearby(setting.start_byte()).into_iter();
        let lengths = near.filter_map(|variable| self.length_of(variable, setting));
        all.extend(
            lengths
                .take(MOST_LENGTHS)
                .map(|text| Operand::new(0.3, text)),
        );
        let mut expressions = self.expressions.clone();
        expressions.retain(|other| fits(*other) && means_the_same(code, *other, setting));
        expressions.sort_by_key(|other| other.start_byte().abs_diff(setting.start_byte()));
        for other in expressions.into_iter().take(MOST_EXPRESSIONS) {
            all.push(Operand::new(0.2, bracketed(code, other)));
        }
        distinct(all)
    }

    fn length_of(&self, variable: &Variable<'t>, place: Node<'t>) -> Option<String> {
        let (code, name) = (self.code, variable.name);
        let known = code.declared_type(variable)?;
        let is_c_string = known.scalar == ScalarType::Char && known.dimensions == 1;
        match code.grammar {
            _ if !can_stand_at(code, variable, place) => None,
            Grammar::Python if !known.is_number() => Some(format!("len({name})")),
            Grammar::Java if known.is_string() => Some(format!("{name}.length()")),
            Grammar::Cpp if known.is_string() => Some(format!("(int){name}.size()")),
            Grammar::C if is_c_string && code.has("strlen") => Some(format!("(int)strlen({name})")),
            _ => None,
        }
    }

    /// The constants that a value may have to be compared with.
    pub fn constants(&self, place: Node<'t>) -> Vec<Operand> {
        let usual = [(1.0, "0"), (0.6, "1"), (0.3, "2"), (0.2, "-1")];
        let mut all = Vec::from_iter(usual.map(|(weight, text)| Operand::new(weight, text)));
        for &sentinel in &self.sentinels {
            if means_the_same(self.code, sentinel, place) {
                all.push(Operand::new(0.4, bracketed(self.code, sentinel)));
            }
        }
        all.extend(
            self.limits()
                .map(|limit| Operand::new(0.25, limit.to_string())),
        );
        distinct(all)
    }

    /// The reference's numbers that may bound a value.
    pub fn limits(&self) -> impl Iterator<Item = i64> {
        let limits = self.numbers.iter().copied();
        let limits = limits.filter(|number| (3..=LARGEST_LIMIT).contains(number));
        limits.take(MOST_LIMITS)
    }
}

fn distinct(mut operands: Vec<Operand>) -> Vec<Operand> {
    let mut seen = std::collections::HashSet::new();
    operands.retain(|operand| seen.insert(operand.text.clone()));
    operands
}

/// The likelier ways to fill a formula's slots with different operands, each with its weight. Two
/// authors often take the statement's names, so a slot's namesake is its likeliest operand.
pub fn fillings<'o>(formula: &Formula, operands: &'o [Operand]) -> Vec<(f64, Vec<&'o str>)> {
    let mut fillings = vec![(1.0, Vec::new())];
    for slot in &formula.slots {
        let mut longer = Vec::new();
        for (weight, chosen) in &fillings {
            for operand in operands.iter().filter(|own| !chosen.contains(&&*own.text)) {
                let is_namesake = operand.text.replace(' ', "").eq_ignore_ascii_case(slot);
                let share = if is_namesake {
                    1.0
                } else {
                    OTHER_NAME * operand.weight
                };
                longer.push((weight * share, [&chosen[..], &[&*operand.text]].concat()));
            }
        }
        longer.sort_by(|a, b| b.0.total_cmp(&a.0));
        longer.truncate(MOST_FILLINGS);
        fillings = longer;
    }
    fillings
}
