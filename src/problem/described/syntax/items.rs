//! Parses one item of a line: a single value or a collection.

use super::cursor::Parser;
use super::lexer::{Class, Token};
use super::options::Options;
use super::values::constant_ranges;
use crate::problem::described::error::{Parsed, refuse};
use crate::problem::described::tree::{
    Cells, Domain, Expr, Graph, GraphRules, Id, Interval, Kind, Notation, Operator, Values,
};

pub const COLLECTIONS: [&str; 9] = [
    "ints", "perm", "string", "grid", "chars", "tree", "graph", "real", "reals",
];
const KEYWORDS: [&str; 4] = ["repeat", "require", "either", "or"];
const LINE_OPTIONS: [&str; 3] = ["distinct", "sorted", "once"];
const GRID_OPTIONS: [&str; 2] = ["distinct", "once"];
const DEFAULT_DECIMALS: u32 = 6;

impl<'a> Parser<'a> {
    pub fn item(&mut self) -> Parsed<Id> {
        let first = self.peek();
        if KEYWORDS.contains(&first.text) {
            let message = match self.ahead(1).text {
                ":" => format!("`{}` is a keyword and cannot be a name", first.text),
                _ if first.text == "or" => "`or` must follow an `either` block".into(),
                _ => format!("`{}` must start its line", first.text),
            };
            return refuse(first.span(), message);
        }
        let is_named = first.class == Class::Name && [":", "="].contains(&self.ahead(1).text);
        if is_named {
            self.advance();
            self.expect(":")?;
            if self.visible(first.text).is_some() {
                return refuse(first.span(), format!("the name `{}` is taken", first.text));
            }
        }
        let function = self.peek();
        let kind = if COLLECTIONS.contains(&function.text) && self.ahead(1).text == "(" {
            self.advance();
            self.advance();
            self.collection(function)?
        } else {
            Kind::Scalar(self.values()?)
        };
        let id = self.add(kind, self.since(first))?;
        if is_named {
            self.nodes[id].name = Some(first.text.into());
            self.nodes[id].label = self.quote(first.span());
        }
        Ok(id)
    }

    fn collection(&mut self, function: Token) -> Parsed<Kind> {
        let is_grid = matches!(function.text, "grid" | "chars");
        let rows = is_grid.then(|| self.size_and_comma()).transpose()?;
        let allowed: &[&str] = if is_grid {
            &GRID_OPTIONS
        } else {
            &LINE_OPTIONS
        };
        let (columns, (values, options)) = match function.text {
            "tree" | "graph" => return Ok(Kind::Graph(self.graph(function)?)),
            "real" => return Ok(Kind::Scalar(self.reals(&["decimals"])?.0)),
            "perm" => return self.permutation(),
            "reals" => (
                self.size_and_comma()?,
                self.reals(&["decimals", "distinct", "sorted"])?,
            ),
            "string" => (self.string_length()?, self.letters(allowed)?),
            "chars" => (self.size_and_comma()?, self.letters(allowed)?),
            _ => (self.size_and_comma()?, self.integers(allowed)?),
        };
        Ok(Kind::Cells(Cells {
            rows,
            columns,
            values,
            is_distinct: options.has("distinct"),
            is_sorted: options.has("sorted"),
            once: options.once,
        }))
    }

    pub fn size(&mut self) -> Parsed<Expr> {
        let size = self.expression()?;
        if self.peek().text == ".." {
            let message = "a size is one number; put its range on an earlier line, as `n: 1..10`";
            return refuse(self.peek().span(), message);
        }
        Ok(size)
    }

    fn size_and_comma(&mut self) -> Parsed<Expr> {
        let size = self.size()?;
        self.expect(",")?;
        Ok(size)
    }

    /// A range of lengths becomes a scalar of its own, which inputs do not show.
    fn string_length(&mut self) -> Parsed<Expr> {
        let first = self.peek();
        let mut lengths = self.values()?;
        let span = self.since(first);
        self.expect(",")?;
        match &lengths.ranges[..] {
            _ if lengths.notation != Notation::Integer => refuse(span, "the length comes first"),
            [(low, high)] if low == high => Ok(low.clone()),
            _ if lengths.widest.at(0) < 1 => refuse(
                span,
                "a string whose length is not given needs at least one letter",
            ),
            _ => {
                lengths.notation = Notation::Length;
                let id = self.add(Kind::Scalar(lengths), span)?;
                Ok(self.use_name(id))
            }
        }
    }

    fn integers(&mut self, allowed: &[&str]) -> Parsed<(Values, Options<'a>)> {
        let first = self.peek();
        let values = self.values()?;
        let has_words = values.notation != Notation::Integer;
        let options = self.options(allowed, false)?;
        if has_words && (options.has("once") || options.has("sorted")) {
            return refuse(first.span(), "words cannot be `sorted` or stand `once`");
        }
        Ok((values, options))
    }

    fn reals(&mut self, allowed: &[&str]) -> Parsed<(Values, Options<'a>)> {
        let ranges = self.real_ranges()?;
        let options = self.options(allowed, false)?;
        let decimals = options.decimals.unwrap_or(DEFAULT_DECIMALS);
        Ok((self.real_values(ranges, decimals)?, options))
    }

    fn letters(&mut self, allowed: &[&str]) -> Parsed<(Values, Options<'a>)> {
        let span = self.peek().span();
        let mut letters = self.alphabet()?;
        let mut options = self.options(allowed, true)?;
        let special = options
            .once
            .iter()
            .filter_map(|&code| char::from_u32(code as u32));
        let extra: Vec<char> = special.filter(|letter| !letters.contains(letter)).collect();
        letters.extend(extra);
        if options.has("sorted") {
            letters.sort_unstable();
        }
        for code in &mut options.once {
            let place = letters.iter().position(|&letter| letter as i64 == *code);
            *code = place.unwrap_or(0) as i64;
        }
        let all = Domain::of([Interval::new(0, letters.len() as i64 - 1)]);
        let ranges = constant_ranges(all.ranges());
        Ok((
            self.values_of(ranges, Notation::Letters(letters), span)?,
            options,
        ))
    }

    fn permutation(&mut self) -> Parsed<Kind> {
        let first = self.peek();
        let columns = self.size()?;
        let span = self.since(first);
        let low = i128::from(self.options(&["from"], false)?.from.unwrap_or(1));
        let high = self.combine(
            Operator::Add,
            columns.clone(),
            Expr::Constant(low - 1),
            span.clone(),
        )?;
        let ranges = vec![(Expr::Constant(low), high)];
        Ok(Kind::Cells(Cells {
            rows: None,
            columns,
            values: self.values_of(ranges, Notation::Integer, span)?,
            is_distinct: true,
            is_sorted: false,
            once: Vec::new(),
        }))
    }

    fn graph(&mut self, function: Token) -> Parsed<Graph> {
        let is_tree = function.text == "tree";
        let vertices = self.size()?;
        let (edges, allowed): (_, &[&str]) = if is_tree {
            let one = Expr::Constant(1);
            let edges = self.combine(Operator::Subtract, vertices.clone(), one, function.span())?;
            (edges, &["weights", "parents", "from"])
        } else {
            self.expect(",")?;
            let allowed = &[
                "simple",
                "connected",
                "loopless",
                "directed",
                "acyclic",
                "weights",
                "from",
            ];
            (self.size()?, allowed)
        };
        let options = self.options(allowed, false)?;
        if options.has("parents") && options.has("weights") {
            let message = "a list of parents has no weights; add them as `ints(n-1, ..)`";
            return refuse(self.since(function), message);
        }
        let (is_simple, is_acyclic) = (is_tree || options.has("simple"), options.has("acyclic"));
        let rules = GraphRules {
            is_loopless: is_simple || is_acyclic || options.has("loopless"),
            is_simple,
            is_connected: is_tree || options.has("connected"),
            is_directed: is_acyclic || options.has("directed"),
            is_acyclic,
            is_parent_list: options.has("parents"),
        };
        Ok(Graph {
            vertices,
            edges,
            weights: options.weights,
            rules,
            first: options.from.unwrap_or(1),
        })
    }
}
