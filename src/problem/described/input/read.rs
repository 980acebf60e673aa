//! Reads an input in any spacing and checks it against the description.

use std::collections::HashSet;

use super::Input;
use crate::problem::InputError;
use crate::problem::described::plan::MAX_INPUT_BYTES;
use crate::problem::described::plan::cost::REPEAT_BYTES;
use crate::problem::described::tree::{
    Cells, Domain, Id, Interval, Kind, MAX_SUMS, Node, Notation, Tree,
};
use crate::problem::tokens::{Token, Tokens};

pub type Read<T> = Result<T, InputError>;

pub struct Reader<'a> {
    tree: &'a Tree,
    pub tokens: Tokens<'a>,
    pub env: Vec<Interval>,
    pub numbers: Vec<i64>,
    sums: [i128; MAX_SUMS],
    /// Bytes counted for what takes no token, so that a huge count cannot keep the reader busy.
    blanks: u64,
}

impl Input {
    pub(in crate::problem::described) fn read(tree: &Tree, text: &str) -> Read<Input> {
        let mut reader = Reader {
            tree,
            tokens: Tokens::new(text),
            env: tree.blank_env(),
            numbers: Vec::new(),
            sums: [0; MAX_SUMS],
            blanks: 0,
        };
        reader.block(&tree.top)?;
        reader.tokens.finish("the last value")?;
        Ok(Input {
            numbers: reader.numbers,
        })
    }
}

impl<'a> Reader<'a> {
    fn block(&mut self, block: &[Id]) -> Read<()> {
        for &id in block {
            let (node, start) = (&self.tree.nodes[id], self.numbers.len());
            self.node(id, node)?;
            for charge in &node.charges {
                let amount = match &charge.term {
                    Some(term) => term.range(&self.env).low,
                    None => self.numbers[start..]
                        .iter()
                        .map(|&value| i128::from(value))
                        .sum(),
                };
                self.sums[charge.sum] += amount;
            }
            for cap in &node.caps {
                let sum = std::mem::take(&mut self.sums[cap.sum]);
                if sum > cap.limit.range(&self.env).high {
                    return self.refuse(format!("{} does not hold: the sum is {sum}", cap.label));
                }
            }
        }
        Ok(())
    }

    pub fn refuse<T>(&self, cause: String) -> Read<T> {
        Err(self.tokens.error_here(cause))
    }

    fn node(&mut self, id: Id, node: &Node) -> Read<()> {
        let ((rows, columns), label) = (node.shape(&self.env), &node.label);
        if rows < 0 || columns < 0 {
            return self.refuse(format!("the size of {label} would be negative"));
        }
        if rows == 0 || columns == 0 {
            self.count_blanks(node, rows)?;
        }
        match &node.kind {
            Kind::Scalar(values) => {
                let (domain, before) = (values.domain(&self.env), self.tokens.clone());
                let is_length = values.notation == Notation::Length;
                let label = &self.tree.nodes[id + usize::from(is_length)].label;
                let (value, _) = self.value(&values.notation, &domain, || label.clone())?;
                self.env[id] = Interval::point(value);
                if is_length {
                    self.tokens = before;
                }
                Ok(())
            }
            Kind::Cells(cells) => self.cells(label, cells, rows, columns),
            Kind::Graph(graph) => self.graph(label, graph),
            Kind::Repeat { body, .. } => (0..rows).try_for_each(|_| self.block(body)),
            Kind::Either(branches) => self.either(branches),
            Kind::Require(left, comparison, right) => {
                let (left, right) = (left.range(&self.env), right.range(&self.env));
                if comparison.may_hold(left, right) {
                    return Ok(());
                }
                let (left, right) = (left.low, right.low);
                self.refuse(format!(
                    "{label} does not hold: it compares {left} with {right}"
                ))
            }
        }
    }

    fn count_blanks(&mut self, node: &Node, rows: i64) -> Read<()> {
        self.blanks += match node.kind {
            Kind::Cells(_) => rows as u64,
            Kind::Repeat { .. } => REPEAT_BYTES as u64,
            _ => 0,
        };
        // A round that is one empty grid or graph takes no bytes at all.
        self.blanks += u64::from(rows == 0 && matches!(node.kind, Kind::Cells(_) | Kind::Graph(_)));
        match self.blanks > MAX_INPUT_BYTES {
            true => self.refuse(format!("{} is empty too many times", node.label)),
            false => Ok(()),
        }
    }

    /// Reads and stores the next token.
    pub fn value(
        &mut self,
        notation: &Notation,
        domain: &Domain,
        what: impl Fn() -> String,
    ) -> Read<(i64, Token<'a>)> {
        let token = self.tokens.word(&what)?;
        match notation
            .read(token.text)
            .filter(|&value| domain.holds(value))
        {
            Some(value) => {
                self.numbers.push(value);
                Ok((value, token))
            }
            None => Err(self.misfit(token, &what(), &notation.describe(domain))),
        }
    }

    fn misfit(&self, token: Token, what: &str, allowed: &str) -> InputError {
        let cause = format!("{what} must be {allowed}, not {}", token.quoted());
        self.tokens.error_at(token, cause)
    }

    fn either(&mut self, branches: &[Vec<Id>]) -> Read<()> {
        let tags = || {
            branches
                .iter()
                .filter_map(|branch| self.tree.nodes[branch[0]].values())
        };
        let token = self
            .tokens
            .clone()
            .word(|| "the next block of `either`".into())?;
        let chosen = tags().position(|tag| {
            tag.notation
                .read(token.text)
                .is_some_and(|value| tag.widest.holds(value))
        });
        let Some(chosen) = chosen else {
            let allowed: Vec<_> = tags()
                .map(|tag| tag.notation.describe(&tag.widest))
                .collect();
            return Err(self.misfit(token, "this", &allowed.join(" or ")));
        };
        self.numbers.push(chosen as i64);
        self.block(&branches[chosen])
    }

    fn cells(&mut self, label: &str, cells: &Cells, rows: i64, columns: i64) -> Read<()> {
        let notation = &cells.values.notation;
        let once = cells.once.iter().map(|&value| Interval::point(value));
        let domain = Domain::of(cells.domain(&self.env).ranges().iter().copied().chain(once));
        let mut seen = HashSet::new();
        for row in 1..=if columns == 0 { 0 } else { rows } {
            let whole = || match cells.rows {
                Some(_) => format!("row {row} of {label}"),
                None => label.to_owned(),
            };
            let mut letters = match notation {
                Notation::Letters(_) => Some(self.letters(columns, whole)?),
                _ => None,
            };
            for column in 1..=columns {
                let what = |noun| format!("{noun} {column} of {}", whole());
                let (value, token) = match letters.as_mut().and_then(Iterator::next) {
                    Some(letter) => {
                        let value = notation.read(letter.text).filter(|&v| domain.holds(v));
                        let misfit =
                            || self.misfit(letter, &what("letter"), &notation.describe(&domain));
                        let value = value.ok_or_else(misfit)?;
                        self.numbers.push(value);
                        (value, letter)
                    }
                    None => self.value(notation, &domain, || what("value"))?,
                };
                let is_unique = cells.is_distinct || cells.once.contains(&value);
                let fault = if is_unique && !seen.insert(value) {
                    "stands twice in"
                } else if cells.is_sorted
                    && column > 1
                    && self.numbers[self.numbers.len() - 2] > value
                {
                    "breaks the rising order of"
                } else {
                    continue;
                };
                let cause = format!("{} {fault} {label}", token.quoted());
                return Err(self.tokens.error_at(token, cause));
            }
        }
        match cells.once.iter().find(|value| !seen.contains(value)) {
            Some(&missing) => self.refuse(format!("{label} has no `{}`", notation.show(missing))),
            None => Ok(()),
        }
    }

    /// The next token, letter by letter.
    fn letters<What: Fn() -> String>(
        &mut self,
        length: i64,
        what: What,
    ) -> Read<impl Iterator<Item = Token<'a>> + use<'a, What>> {
        let token = self.tokens.word(&what)?;
        let found = token.text.chars().count();
        if found as i64 != length {
            let cause = format!("{} must be {length} letters long, not {found}", what());
            return Err(self.tokens.error_at(token, cause));
        }
        Ok(token.text.char_indices().map(move |(at, letter)| Token {
            text: &token.text[at..at + letter.len_utf8()],
            offset: token.offset + at,
        }))
    }
}
