//! `require` lines: a comparison, or a limit on a sum.

use super::*;
use crate::problem::described::tree::{Comparison, MAX_SUMS, SumLimit, Summand};

const COMPARISONS: [(&str, Comparison); 6] = [
    ("<=", Comparison::AtMost),
    ("<", Comparison::Below),
    (">=", Comparison::AtLeast),
    (">", Comparison::Above),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
];

#[derive(Debug)]
pub struct Require(Expr, Comparison, Expr);

impl Construct for Require {
    fn shape(&self, _: &Env) -> [Interval; 2] {
        [Interval::point(0); 2]
    }

    fn unit_cost(&self, _: &Env) -> Cost {
        Cost::NOTHING
    }

    fn check(&self, planner: &mut Planner, node: &Node) -> Checked<Option<Cost>> {
        let (left, right) = (self.0.range(&planner.env), self.2.range(&planner.env));
        node.ensure(self.1.may_hold(left, right), "this does not hold")?;
        Ok(None)
    }

    fn generate(&self, _: &mut Generator, _: &[Id], _: Cost) -> Cost {
        Cost::NOTHING
    }

    fn read(&self, reader: &mut Reader, node: &Node) -> Read<()> {
        let (left, right) = (self.0.range(&reader.env), self.2.range(&reader.env));
        if self.1.may_hold(left, right) {
            return Ok(());
        }
        let (label, left, right) = (&node.label, left.low, right.low);
        reader.refuse(format!(
            "{label} does not hold: it compares {left} with {right}"
        ))
    }

    fn repair(&self, _: &mut Repair, _: &[Id], _: Piece) -> Option<()> {
        Some(())
    }
}

pub fn parse(parser: &mut Parser, keyword: Token) -> Parsed<()> {
    if parser.eat_call("sum") {
        return parse_sum(parser, keyword);
    }
    let mut left = parser.terms()?;
    let mut conditions = Vec::new();
    while let Some(&(_, comparison)) = COMPARISONS.iter().find(|(symbol, _)| parser.eat(symbol)) {
        let right = parser.terms()?;
        conditions.push(Require(left, comparison, right.clone()));
        left = right;
    }
    if conditions.is_empty() {
        return parser.expected("a comparison such as `<=` or `==`");
    }
    for condition in conditions {
        parser.add(Box::new(condition), parser.since(keyword))?;
    }
    Ok(())
}

fn parse_sum(parser: &mut Parser, keyword: Token) -> Parsed<()> {
    let block = parser.blocks.last().cloned().unwrap_or_default();
    let first = parser.peek();
    parser.summed_from = Some(block.first().copied().unwrap_or(parser.nodes.len()));
    let (summed, term) = summand(parser)?;
    parser.summed_from = None;
    // The sum starts afresh with each run of the node in this block that holds the summand.
    let holder = block
        .iter()
        .find(|&&id| (id..parser.nodes[id].end).contains(&summed));
    let Some(&holder) = holder.filter(|&&holder| holder != summed || term.is_none()) else {
        let message = "this has one value here; a sum goes after the `}` of its `repeat`";
        return refuse(parser.since(first), message);
    };
    parser.expect(")")?;
    let is_strict = parser.eat("<");
    if !is_strict && !parser.eat("<=") {
        return parser.expected("`<=` and the most that the sum may be");
    }
    let first = parser.peek();
    let limit = parser.expression()?;
    if limit.names().iter().any(|&name| name > holder) {
        let message = "the limit must be known before the sum starts";
        return refuse(parser.since(first), message);
    }
    let (span, gap) = (parser.since(keyword), Expr::Constant(is_strict.into()));
    let limit = parser.combine(Operator::Subtract, limit, gap, span.clone())?;
    let sum = parser.nodes.iter().map(|node| node.sum_limits.len()).sum();
    if sum == MAX_SUMS {
        let message = format!("a description can limit at most {MAX_SUMS} sums");
        return refuse(span, message);
    }
    if term.is_none()
        && parser.nodes[summed]
            .summands
            .iter()
            .any(|c| c.term.is_none())
    {
        return refuse(span, "the sum of this array already has a limit");
    }
    let label = parser.quote(span.clone());
    parser.nodes[summed].summands.push(Summand { sum, term });
    parser.nodes[holder].sum_limits.push(SumLimit {
        sum,
        most: limit,
        span,
        label,
    });
    Ok(())
}

/// The node at which the summand is known, and the term if it is not that node's elements.
fn summand(parser: &mut Parser) -> Parsed<(Id, Option<Expr>)> {
    let first = parser.peek();
    if first.class == Class::Name && parser.ahead(1).text == ")" {
        let id = parser.look_up(first)?;
        if let Some(cells) = parser.nodes[id].get::<Cells>() {
            let message = match cells.values().is_some_and(|it| it.notation.has_gaps()) {
                _ if cells.can_be_summed() => {
                    parser.advance();
                    return Ok((id, None));
                }
                false => "letters have no sum; write `sum(len(..))`",
                true => "only whole numbers without `distinct` or `once` can be summed",
            };
            return refuse(first.span(), message);
        }
    }
    let term = parser.expression()?;
    let names = term.names();
    let Some(&last) = names.iter().max() else {
        let message = "a sum needs a name from inside a `repeat`";
        return refuse(parser.since(first), message);
    };
    if !names.iter().all(|&name| is_known_at(parser, name, last)) {
        let message = "these names come from different blocks";
        return refuse(parser.since(first), message);
    }
    Ok((last, Some(term)))
}

/// Whether every closed block that holds `name` also holds `place`.
fn is_known_at(parser: &Parser, name: Id, place: Id) -> bool {
    let blocks = parser.nodes.iter().flat_map(|node| &node.blocks);
    let mut ids =
        blocks.filter_map(|block| Some(*block.first()?..parser.nodes[*block.last()?].end));
    ids.all(|ids| !ids.contains(&name) || ids.contains(&place))
}
