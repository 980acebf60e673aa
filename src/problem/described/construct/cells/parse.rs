//! Parses `ints`, `reals`, `perm`, `string`, `grid` and `chars`.

use super::*;

const MAX_ONCE: usize = 64;

impl Cells {
    fn new(rows: Option<Expr>, columns: Expr, values: Values, options: &[&str]) -> Self {
        Cells {
            rows,
            columns,
            values,
            is_distinct: options.contains(&"distinct"),
            is_sorted: options.contains(&"sorted"),
            once: Vec::new(),
        }
    }
}

pub fn integers(parser: &mut Parser, function: Token) -> Parsed<Box<dyn Construct>> {
    let (rows, columns) = dimensions(parser, function)?;
    let (first, values) = (parser.peek(), parser.values()?);
    let marker = |parser: &mut Parser| Ok(vec![parser.constant(i64::MIN, i64::MAX)?]);
    let (options, once) = options(parser, rows.is_some(), marker)?;
    if values.notation != Notation::Integer && (!once.is_empty() || options.contains(&"sorted")) {
        return refuse(first.span(), "words cannot be `sorted` or stand `once`");
    }
    let cells = Cells::new(rows, columns, values, &options);
    Ok(Box::new(Cells { once, ..cells }))
}

pub fn letters(parser: &mut Parser, function: Token) -> Parsed<Box<dyn Construct>> {
    let (rows, columns) = dimensions(parser, function)?;
    let mut letters = parser.alphabet()?;
    let (options, markers) = options(parser, rows.is_some(), |parser| parser.alphabet())?;
    let others: Vec<char> = markers
        .iter()
        .filter(|it| !letters.contains(it))
        .copied()
        .collect();
    letters.extend(others);
    if options.contains(&"sorted") {
        letters.sort_unstable();
    }
    let place = |marker| Some(letters.iter().position(|letter| letter == marker)? as i64);
    let once = markers.iter().filter_map(place).collect();
    let values = Values::listed(letters.len(), Notation::Letters(letters));
    let cells = Cells::new(rows, columns, values, &options);
    Ok(Box::new(Cells { once, ..cells }))
}

pub fn reals(parser: &mut Parser, function: Token) -> Parsed<Box<dyn Construct>> {
    let (rows, columns) = dimensions(parser, function)?;
    let (values, options) = parser.reals(&["decimals", "distinct", "sorted"])?;
    Ok(Box::new(Cells::new(rows, columns, values, &options)))
}

pub fn permutation(parser: &mut Parser, _: Token) -> Parsed<Box<dyn Construct>> {
    let (first, columns) = (parser.peek(), parser.size()?);
    let (span, mut low) = (parser.since(first), 1);
    parser.options(&["from"], |it, _| it.constant(0, 1).map(|from| low = from))?;
    let shift = Expr::Constant(i128::from(low) - 1);
    let high = parser.combine(Operator::Add, columns.clone(), shift, span.clone())?;
    let ranges = vec![(Expr::Constant(low.into()), high)];
    let values = parser.values_of(ranges, Notation::Integer, span)?;
    Ok(Box::new(Cells::new(None, columns, values, &["distinct"])))
}

/// The rows of a grid, and the columns.
fn dimensions(parser: &mut Parser, function: Token) -> Parsed<(Option<Expr>, Expr)> {
    let mut size = || parser.size().and_then(|it| parser.expect(",").map(|()| it));
    match function.text {
        "grid" | "chars" => Ok((Some(size()?), size()?)),
        "string" => Ok((None, string_length(parser)?)),
        _ => Ok((None, size()?)),
    }
}

/// A range of lengths becomes a scalar of its own, which inputs do not show.
fn string_length(parser: &mut Parser) -> Parsed<Expr> {
    let (first, mut lengths) = (parser.peek(), parser.values()?);
    let span = parser.since(first);
    parser.expect(",")?;
    match &lengths.ranges[..] {
        _ if lengths.notation != Notation::Integer => refuse(span, "the length comes first"),
        [(low, high)] if low == high => Ok(low.clone()),
        _ if lengths.widest.at(0) < 1 => refuse(
            span,
            "a string whose length is not given needs at least one letter",
        ),
        _ => {
            lengths.notation = Notation::Length;
            let id = parser.add(Box::new(Scalar(lengths)), span)?;
            Ok(parser.use_name(id))
        }
    }
}

/// The options that are given, and the values of `once`.
fn options<'a, T: PartialEq>(
    parser: &mut Parser<'a>,
    is_grid: bool,
    markers: impl Fn(&mut Parser) -> Parsed<Vec<T>>,
) -> Parsed<(Vec<&'a str>, Vec<T>)> {
    let allowed: &[&str] = match is_grid {
        true => &["distinct", "once"],
        false => &["distinct", "sorted", "once"],
    };
    let mut once = Vec::new();
    let given = parser.options(allowed, |parser, option| {
        let first = parser.peek();
        for marker in if option == "once" {
            markers(parser)?
        } else {
            Vec::new()
        } {
            if once.contains(&marker) || once.len() == MAX_ONCE {
                let message = format!("`once` takes up to {MAX_ONCE} different values");
                return refuse(parser.since(first), message);
            }
            once.push(marker);
        }
        Ok(())
    })?;
    Ok((given, once))
}
