//! From a description's text to its tree: lines and blocks here, the rest in a file each.

mod cursor;
mod expression;
mod items;
mod lexer;
mod options;
mod require;
mod values;

use super::error::{Parsed, refuse};
use super::tree::{Domain, Expr, Id, Interval, Kind, Node, Notation, Span, Tree, Values};
use cursor::Parser;
use lexer::{Class, Token};

/// Bounds the depth and the time of the search for values that fit.
const MAX_NODES: usize = 500;

pub fn parse(source: &str) -> Parsed<Tree> {
    let mut parser = Parser::new(source)?;
    let top = parser.lines()?;
    if parser.peek().class != Class::End {
        return refuse(parser.peek().span(), "this `}` closes nothing");
    }
    let nodes = parser.nodes;
    Ok(Tree { nodes, top })
}

/// Reads fixed values, such as `1..8` or `{1, 5}`, for something written in `notation`.
pub fn parse_domain(source: &str, notation: &Notation) -> Parsed<Domain> {
    let mut parser = Parser::new(source)?;
    let values = match notation {
        Notation::Real(decimals) => {
            let ranges = parser.real_ranges()?;
            parser.real_values(ranges, *decimals)?
        }
        _ => parser.values()?,
    };
    match values.notation {
        Notation::Words(_) => refuse(0..source.len(), "expected numbers"),
        _ if parser.peek().class != Class::End => parser.expected("nothing more"),
        _ => Ok(values.widest),
    }
}

/// Reads a quoted alphabet such as `"a-c"`.
pub fn parse_alphabet(source: &str) -> Parsed<Vec<char>> {
    Parser::new(source)?.alphabet()
}

impl Parser<'_> {
    /// Appends a node to the innermost open block.
    fn add(&mut self, kind: Kind, span: Span) -> Parsed<Id> {
        let id = self.nodes.len();
        if id == MAX_NODES {
            return refuse(span, format!("a description has at most {MAX_NODES} items"));
        }
        let node = Node {
            kind,
            name: None,
            label: self.quote(span.clone()),
            span,
            end: id + 1,
            ends_line: false,
            is_used: false,
            is_count: false,
            charges: Vec::new(),
            caps: Vec::new(),
        };
        for name in node.sizes().into_iter().flat_map(Expr::names) {
            self.nodes[name].is_count = true;
        }
        let hull = node.values().and_then(|values| values.widest.hull());
        self.env.push(hull.unwrap_or(Interval::point(0)));
        self.nodes.push(node);
        if let Some(block) = self.blocks.last_mut() {
            block.push(id);
        }
        Ok(id)
    }

    /// Reads up to a closing brace or the end.
    fn lines(&mut self) -> Parsed<Vec<Id>> {
        let is_last = |token: Token| token.class == Class::End || token.text == "}";
        self.blocks.push(Vec::new());
        self.skip_line_ends();
        while !is_last(self.peek()) {
            self.line()?;
            if self.peek().class != Class::LineEnd && !is_last(self.peek()) {
                return self.expected("`,` or the end of the line");
            }
            self.skip_line_ends();
        }
        let block = self.blocks.pop().unwrap_or_default();
        if block
            .iter()
            .all(|&id| matches!(self.nodes[id].kind, Kind::Require(..)))
        {
            return self.expected("an item such as `n: 1..10`");
        }
        Ok(block)
    }

    fn line(&mut self) -> Parsed<()> {
        let first = self.peek();
        let is_name = self.ahead(1).text == ":";
        match first.text {
            "repeat" | "either" | "require" if !is_name => self.advance(),
            _ => return self.items(),
        };
        match first.text {
            "repeat" => self.repeat(first),
            "either" => self.either(first),
            _ => self.require(first),
        }
    }

    fn items(&mut self) -> Parsed<()> {
        let mut items = vec![self.item()?];
        while self.peek().text == "," {
            let (before, after) = (self.previous(), self.ahead(1));
            let are_numbers = before.class == Class::Number && after.class == Class::Number;
            if are_numbers && after.text.len() == 3 && after.start == before.span().end + 1 {
                let message = "write a number without commas, or put a space between two items";
                return refuse(before.start..after.span().end, message);
            }
            self.advance();
            items.push(self.item()?);
        }
        for node in items.iter().map(|&id| &self.nodes[id]) {
            let takes_lines = match &node.kind {
                Kind::Cells(cells) => cells.rows.is_some(),
                Kind::Graph(graph) => !graph.rules.is_parent_list,
                _ => false,
            };
            if takes_lines && items.len() > 1 {
                return refuse(
                    node.span.clone(),
                    "a grid, tree or graph needs a line of its own",
                );
            }
        }
        self.nodes[items[items.len() - 1]].ends_line = true;
        Ok(())
    }

    fn block(&mut self) -> Parsed<Vec<Id>> {
        if !self.eat_below("{") {
            return self.expected("`{`");
        }
        let opening = self.previous();
        let block = self.nested(Self::lines)?;
        match self.eat("}") {
            true => Ok(block),
            false => refuse(opening.span(), "this `{` is never closed"),
        }
    }

    fn repeat(&mut self, keyword: Token) -> Parsed<()> {
        let count = self.size()?;
        let repeat = |body| Kind::Repeat {
            count: count.clone(),
            body,
        };
        let id = self.add(repeat(Vec::new()), self.since(keyword))?;
        self.nodes[id].kind = repeat(self.block()?);
        self.nodes[id].end = self.nodes.len();
        Ok(())
    }

    fn either(&mut self, keyword: Token) -> Parsed<()> {
        let id = self.add(Kind::Either(Vec::new()), keyword.span())?;
        let mut branches = vec![self.block()?];
        while self.eat_below("or") {
            branches.push(self.block()?);
        }
        if branches.len() == 1 {
            return self.expected("`or` and a second block");
        }
        let mut tags: Vec<&Values> = Vec::new();
        for node in branches.iter().map(|branch| &self.nodes[branch[0]]) {
            match &node.kind {
                Kind::Scalar(tag)
                    if tags.iter().all(|other| never_alike(tag, other)) && is_tag(tag) =>
                {
                    tags.push(tag);
                }
                _ => {
                    let message = "each block of `either` must start with a number or word that \
                                   no other block starts with";
                    return refuse(node.span.clone(), message);
                }
            }
        }
        let end = self.nodes.len();
        let node = &mut self.nodes[id];
        (node.kind, node.end, node.is_used) = (Kind::Either(branches), end, true);
        Ok(())
    }
}

fn is_tag(values: &Values) -> bool {
    matches!(values.notation, Notation::Integer | Notation::Words(_))
}

fn never_alike(a: &Values, b: &Values) -> bool {
    match (&a.notation, &b.notation) {
        (Notation::Words(words), _) => {
            let mut as_b = words.iter().filter_map(|word| b.notation.read(word));
            !as_b.any(|value| b.widest.holds(value))
        }
        (_, Notation::Words(_)) => never_alike(b, a),
        _ => a.widest.meet(b.widest.ranges()).count() == 0,
    }
}
