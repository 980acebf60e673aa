//! Parses `require` lines.

use super::cursor::Parser;
use super::lexer::{Class, Token};
use crate::problem::described::error::{Parsed, refuse};
use crate::problem::described::tree::{
    Cap, Charge, Comparison, Expr, Id, Kind, MAX_SUMS, Notation, Operator,
};

const COMPARISONS: [(&str, Comparison); 6] = [
    ("<=", Comparison::AtMost),
    ("<", Comparison::Below),
    (">=", Comparison::AtLeast),
    (">", Comparison::Above),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
];

impl Parser<'_> {
    pub fn require(&mut self, keyword: Token) -> Parsed<()> {
        if self.peek().text == "sum" && self.ahead(1).text == "(" {
            self.advance();
            self.advance();
            return self.require_sum(keyword);
        }
        let mut left = self.terms()?;
        let mut conditions = Vec::new();
        while let Some(&(_, comparison)) = COMPARISONS.iter().find(|(symbol, _)| self.eat(symbol)) {
            let right = self.terms()?;
            conditions.push(Kind::Require(left, comparison, right.clone()));
            left = right;
        }
        if conditions.is_empty() {
            return self.expected("a comparison such as `<=` or `==`");
        }
        for condition in conditions {
            self.add(condition, self.since(keyword))?;
        }
        Ok(())
    }

    fn require_sum(&mut self, keyword: Token) -> Parsed<()> {
        let block = self.blocks.last().cloned().unwrap_or_default();
        let first = self.peek();
        self.summed_from = Some(block.first().copied().unwrap_or(self.nodes.len()));
        let (summed, term) = self.summand()?;
        self.summed_from = None;
        // The sum starts afresh with each run of the node in this block that holds the summand.
        let holder = block
            .iter()
            .find(|&&id| (id..self.nodes[id].end).contains(&summed));
        let Some(&holder) = holder.filter(|&&holder| holder != summed || term.is_none()) else {
            let message = "this has one value here; a sum goes after the `}` of its `repeat`";
            return refuse(self.since(first), message);
        };
        self.expect(")")?;
        let is_strict = self.eat("<");
        if !is_strict && !self.eat("<=") {
            return self.expected("`<=` and the most that the sum may be");
        }
        let first = self.peek();
        let limit = self.expression()?;
        if limit.names().iter().any(|&name| name > holder) {
            return refuse(
                self.since(first),
                "the limit must be known before the sum starts",
            );
        }
        let (span, gap) = (self.since(keyword), Expr::Constant(is_strict.into()));
        let limit = self.combine(Operator::Subtract, limit, gap, span.clone())?;
        let sum = self.nodes.iter().map(|node| node.caps.len()).sum();
        if sum == MAX_SUMS {
            return refuse(
                span,
                format!("a description can limit at most {MAX_SUMS} sums"),
            );
        }
        if term.is_none() && self.nodes[summed].charges.iter().any(|c| c.term.is_none()) {
            return refuse(span, "the sum of this array already has a limit");
        }
        let label = self.quote(span.clone());
        self.nodes[summed].charges.push(Charge { sum, term });
        self.nodes[holder].caps.push(Cap {
            sum,
            limit,
            span,
            label,
        });
        Ok(())
    }

    /// The node at which the summand is known, and the term if it is not that node's elements.
    fn summand(&mut self) -> Parsed<(Id, Option<Expr>)> {
        let first = self.peek();
        if first.class == Class::Name && self.ahead(1).text == ")" {
            let id = self.look_up(first)?;
            if let Kind::Cells(cells) = &self.nodes[id].kind {
                let message = match cells.values.notation {
                    Notation::Integer if !cells.is_distinct && cells.once.is_empty() => {
                        self.advance();
                        return Ok((id, None));
                    }
                    Notation::Letters(_) => "letters have no sum; write `sum(len(..))`",
                    _ => "only whole numbers without `distinct` or `once` can be summed",
                };
                return refuse(first.span(), message);
            }
        }
        let term = self.expression()?;
        let names = term.names();
        let Some(&last) = names.iter().max() else {
            return refuse(
                self.since(first),
                "a sum needs a name from inside a `repeat`",
            );
        };
        if !names.iter().all(|&name| self.is_known_at(name, last)) {
            return refuse(self.since(first), "these names come from different blocks");
        }
        Ok((last, Some(term)))
    }

    /// Whether every closed block that holds `name` also holds `place`.
    fn is_known_at(&self, name: Id, place: Id) -> bool {
        let blocks = self.nodes.iter().flat_map(|node| match &node.kind {
            Kind::Repeat { body, .. } => std::slice::from_ref(body),
            Kind::Either(branches) => branches,
            _ => &[],
        });
        let mut ids =
            blocks.filter_map(|block| Some(*block.first()?..self.nodes[*block.last()?].end));
        ids.all(|ids| !ids.contains(&name) || ids.contains(&place))
    }
}
