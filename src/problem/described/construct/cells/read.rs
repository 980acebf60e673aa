//! Reads and checks an array, a string or a grid.

use std::collections::HashSet;

use super::*;
use crate::problem::tokens::Token;

pub fn cells(cells: &Cells, reader: &mut Reader, node: &Node) -> Read<()> {
    let ((rows, columns), label) = (reader.shape(node)?, &node.label);
    if rows == 0 || columns == 0 {
        reader.count_blanks(node, rows.max(1) as u64)?;
    }
    let notation = &cells.values.notation;
    let once = cells.once.iter().map(|&value| Interval::point(value));
    let domain = Domain::of(
        cells
            .domain(&reader.env)
            .ranges()
            .iter()
            .copied()
            .chain(once),
    );
    let mut seen = HashSet::new();
    for row in 1..=if columns == 0 { 0 } else { rows } {
        let whole = || match cells.rows {
            Some(_) => format!("row {row} of {label}"),
            None => label.to_owned(),
        };
        let mut letters = match notation {
            Notation::Letters(_) => Some(letters(reader, columns, whole)?),
            _ => None,
        };
        for column in 1..=columns {
            let what = |noun| format!("{noun} {column} of {}", whole());
            let (value, token) = match letters.as_mut().and_then(Iterator::next) {
                Some(letter) => {
                    let value = notation.read(letter.text).filter(|&v| domain.holds(v));
                    let misfit =
                        || reader.misfit(letter, &what("letter"), &notation.describe(&domain));
                    let value = value.ok_or_else(misfit)?;
                    reader.numbers.push(value);
                    (value, letter)
                }
                None => reader.value(notation, &domain, || what("value"))?,
            };
            let is_unique = cells.is_distinct || cells.once.contains(&value);
            let fault = if is_unique && !seen.insert(value) {
                "stands twice in"
            } else if cells.is_sorted
                && column > 1
                && reader.numbers[reader.numbers.len() - 2] > value
            {
                "breaks the rising order of"
            } else {
                continue;
            };
            let cause = format!("{} {fault} {label}", token.quoted());
            return Err(reader.tokens.error_at(token, cause));
        }
    }
    match cells.once.iter().find(|value| !seen.contains(value)) {
        Some(&missing) => reader.refuse(format!("{label} has no `{}`", notation.show(missing))),
        None => Ok(()),
    }
}

/// The next token, letter by letter.
fn letters<'a, What: Fn() -> String>(
    reader: &mut Reader<'a>,
    length: i64,
    what: What,
) -> Read<impl Iterator<Item = Token<'a>> + use<'a, What>> {
    let token = reader.tokens.word(&what)?;
    let found = token.text.chars().count();
    if found as i64 != length {
        let cause = format!("{} must be {length} letters long, not {found}", what());
        return Err(reader.tokens.error_at(token, cause));
    }
    Ok(token.text.char_indices().map(move |(at, letter)| Token {
        text: &token.text[at..at + letter.len_utf8()],
        offset: token.offset + at,
    }))
}
