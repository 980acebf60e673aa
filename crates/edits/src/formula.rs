//! The reference's comparisons and arithmetic, in the words of another source.

use std::collections::HashSet;

use tree_sitter::Node;

use crate::code::{self, ParsedSource, binary, call, is_chain, member, subscript};
use crate::tuning::LONGEST_REFERENCE;
use crate::tuning::guesses::{LONGEST_FORMULA, MOST_FORMULAS, MOST_SLOTS};
use crate::types::is_number_literal;
use crate::{Grammar, Material};

/// An expression of whole numbers, with a slot for each variable, element or call.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Formula {
    pieces: Vec<Piece>,
    /// What the reference has in each slot.
    pub slots: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Piece {
    Text(String),
    /// A place in [`Formula::slots`].
    Slot(usize),
    /// Where a comparison has its operator, with the one that the reference has.
    Relation(&'static str),
}

const RELATIONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// The reference's formulas as `grammar` writes them, each once.
pub fn all(material: &Material, grammar: Grammar) -> Vec<Formula> {
    let text = material.reference;
    let text = &text[..text.floor_char_boundary(LONGEST_REFERENCE)];
    let Some(own_grammar) = material.reference_grammar else {
        return Vec::new();
    };
    let Some(tree) = code::parse(text, own_grammar) else {
        return Vec::new();
    };
    let code = ParsedSource::new(text, own_grammar, &tree);
    let reader = Reader {
        code: &code,
        grammar,
    };
    let mut formulas = Vec::new();
    for &node in &code.nodes {
        // A loop's bound says little, and every source has many.
        if code.parent_kind(node) == "for_statement" {
            continue;
        } else if is_chain(node) || code::comparison(node).is_some() {
            let mut cursor = node.walk();
            let parts = Vec::from_iter(node.children(&mut cursor));
            let links = parts.windows(3).step_by(2);
            formulas.extend(links.filter_map(|link| reader.comparison(link[0], link[1], link[2])));
        } else if binary(node).is_some() {
            let mut formula = Formula::default();
            formulas.extend(reader.read(node, &mut formula).map(|()| formula));
        }
    }
    let mut seen = HashSet::new();
    formulas.retain(|formula| {
        (1..=MOST_SLOTS).contains(&formula.slots.len())
            && formula.pieces.len() <= LONGEST_FORMULA
            && seen.insert(formula.clone())
    });
    formulas.truncate(MOST_FORMULAS);
    formulas
}

impl Formula {
    /// The operator, if the formula is a comparison.
    pub fn relation(&self) -> Option<&'static str> {
        self.pieces.iter().find_map(|piece| match piece {
            Piece::Relation(relation) => Some(*relation),
            _ => None,
        })
    }

    /// The code with these operands in the slots. A comparison gets `relation` as its operator.
    pub fn filled(&self, operands: &[&str], relation: &str) -> String {
        let texts = self.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Slot(place) => operands[*place].to_owned(),
            Piece::Relation(_) => format!(" {relation} "),
        });
        texts.collect()
    }

    fn push(&mut self, text: impl Into<String>) {
        self.pieces.push(Piece::Text(text.into()));
    }

    fn push_slot(&mut self, content: String) {
        let known = self.slots.iter().position(|own| *own == content);
        let place = known.unwrap_or_else(|| {
            self.slots.push(content);
            self.slots.len() - 1
        });
        self.pieces.push(Piece::Slot(place));
    }
}

struct Reader<'a, 't> {
    code: &'a ParsedSource<'t>,
    /// The language in which the formulas are wanted.
    grammar: Grammar,
}

impl<'t> Reader<'_, 't> {
    fn comparison(&self, left: Node<'t>, operator: Node<'t>, right: Node<'t>) -> Option<Formula> {
        let relation = RELATIONS.into_iter().find(|own| *own == operator.kind())?;
        let mut formula = Formula::default();
        self.read(left, &mut formula)?;
        formula.pieces.push(Piece::Relation(relation));
        self.read(right, &mut formula)?;
        Some(formula)
    }

    /// Returns `None` for an expression that not every language writes alike.
    fn read(&self, node: Node<'t>, formula: &mut Formula) -> Option<()> {
        let text = self.code.of(node);
        if formula.pieces.len() > LONGEST_FORMULA || text.len() > 4 * LONGEST_FORMULA {
            return None;
        } else if let Some(parts) = binary(node) {
            let operator = match parts.operator.kind() {
                "/" | "//" => self.grammar.spelling("//", "/"),
                operator @ ("+" | "-" | "*" | "%") => operator,
                _ => return None,
            };
            self.read(parts.left, formula)?;
            formula.push(format!(" {operator} "));
            self.read(parts.right, formula)?;
        } else if node.kind() == "parenthesized_expression" {
            formula.push("(");
            self.read(node.named_child(0)?, formula)?;
            formula.push(")");
        } else if is_number_literal(node) || text.starts_with('-') {
            let value: i32 = text.trim_end_matches(['l', 'L']).parse().ok()?;
            formula.push(value.to_string());
        } else if node.kind() == "identifier"
            || subscript(node).is_some()
            || member(node).is_some()
            || call(node).is_some()
        {
            formula.push_slot(text.replace(' ', ""));
        } else {
            return None;
        }
        Some(())
    }
}
