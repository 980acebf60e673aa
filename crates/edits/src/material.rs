//! The numbers, strings and formats that the reference and a right answer suggest.

use std::collections::HashSet;
use std::hash::Hash;

use sharkfuzz_base::text::pattern;

use crate::Grammar;
use crate::tuning::{LEAST_MODULUS, LONGEST_REFERENCE, MOST_OF_A_MATERIAL};

/// What edits may bring into a source from outside it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Material<'a> {
    /// Words of a right answer.
    pub words: &'a [&'a str],
    /// The reference's source in any language, or nothing.
    pub reference: &'a str,
    pub reference_grammar: Option<Grammar>,
}

/// The parts of a [`Material`], each in the order in which they come there.
pub struct Stock<'a> {
    pub words: Vec<&'a str>,
    /// What stands between the quotes of the reference's strings and letters.
    pub strings: Vec<&'a str>,
    pub numbers: Vec<i64>,
    pub moduli: Vec<i64>,
    /// How many digits may have to follow the point.
    pub decimals: Vec<usize>,
    /// The widths to which numbers may have to be padded with zeros.
    pub widths: Vec<usize>,
    /// The reference's lines, each as [`shape_of_line`] gives it.
    pub shapes: HashSet<String>,
}

impl<'a> Stock<'a> {
    pub fn of(material: &Material<'a>) -> Self {
        let reference = material.reference;
        let reference = &reference[..reference.floor_char_boundary(LONGEST_REFERENCE)];
        let (mut strings, mut numbers) = (Vec::new(), Vec::new());
        let token = pattern!(
            r#"(?m)^\s*(?://|/?\*|# |#include).*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
            r"|(?:10\s*\*\*\s*|1e)\d+(?:\s*\+\s*\d+)?|[\w.]+"
        );
        for found in token.find_iter(reference).map(|found| found.as_str()) {
            if found.starts_with(['"', '\'']) {
                strings.push(found[1..found.len() - 1].trim_end_matches("\\n").trim());
            } else {
                numbers.extend(integer(found));
            }
        }
        let numbers = distinct(numbers);
        let answer = material.words.join(" ");
        let lengths = |pattern: &regex_lite::Regex| {
            let found = pattern.captures_iter(&answer);
            Vec::from_iter(found.map(|found| found[1].len()))
        };
        let counts = |pattern: &regex_lite::Regex| {
            let found = pattern.captures_iter(reference);
            Vec::from_iter(found.filter_map(|found| found[1].parse().ok()))
        };
        let decimals = [
            lengths(pattern!(r"\d\.(\d+)")),
            counts(pattern!(r"(?:[%:]\d*\.|setprecision\()(\d\d?)")),
        ];
        let widths = [
            lengths(pattern!(r"(?:^|[^\d.])(0\d+)")),
            counts(pattern!(r"(?:[%:]0|zfill\(|setw\()([2-9])")),
        ];
        Stock {
            words: distinct(material.words.to_vec()),
            strings: distinct(strings),
            moduli: numbers.iter().copied().filter(is_modulus).take(2).collect(),
            numbers,
            decimals: distinct(decimals.concat()).into_iter().take(2).collect(),
            widths: distinct(widths.concat()).into_iter().take(2).collect(),
            shapes: reference.lines().map(shape_of_line).collect(),
        }
    }
}

/// The line without blanks, and with one letter for every name of the author's choice.
pub fn shape_of_line(line: &str) -> String {
    const KEPT: [&str; 13] = [
        "if", "for", "while", "else", "return", "range", "in", "int", "long", "min", "max", "len",
        "print",
    ];
    let tokens = pattern!(r"\w+|\S").find_iter(line);
    let shapes = tokens.map(|token| match token.as_str() {
        name if name.starts_with(char::is_alphabetic) && !KEPT.contains(&name) => "v",
        other => other,
    });
    shapes.collect()
}

fn distinct<T: Copy + Eq + Hash>(mut items: Vec<T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(*item));
    items.truncate(MOST_OF_A_MATERIAL);
    items
}

/// The value of a token such as `26`, `1_000L`, `1e9 + 7` or `10**9`.
fn integer(token: &str) -> Option<i64> {
    if !token.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let token = token
        .replace([' ', '_', 'l', 'L'], "")
        .replace("10**", "1e");
    let (first, added) = token.split_once('+').unwrap_or((&token, "0"));
    let first: i64 = match first.strip_prefix("1e") {
        Some(exponent) => 10_i64.checked_pow(exponent.parse().ok()?)?,
        None => first.parse().ok()?,
    };
    first.checked_add(added.parse().ok()?)
}

/// Nearly every modulus is a large prime, and hardly any other constant is.
fn is_modulus(number: &i64) -> bool {
    (LEAST_MODULUS as i64..=i32::MAX.into()).contains(number)
        && (2..=number.isqrt()).all(|divisor| number % divisor != 0)
}
