//! Other strings and letters.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::EditList;
use crate::code::{ParsedSource, call};
use crate::draft::Part;
use crate::tuning::{LONGEST_QUOTE, MOST_WORDS};
use crate::{EditKind, Grammar, Splice};

const QUOTES: [char; 2] = ['"', '\''];

/// A plain string or character literal.
#[derive(Clone, Copy)]
pub struct TextLiteral<'t> {
    pub node: Node<'t>,
    /// What stands between the quotes.
    pub content: &'t str,
}

impl<'t> TextLiteral<'t> {
    pub fn of(code: &ParsedSource<'t>, node: Node<'t>) -> Option<Self> {
        let is_literal = matches!(
            node.kind(),
            "string_literal" | "string" | "char_literal" | "character_literal"
        );
        // A header's name and a docstring are no values.
        if !is_literal
            || matches!(
                code.parent_kind(node),
                "preproc_include" | "expression_statement"
            )
        {
            return None;
        }
        let content = code.of(node).strip_prefix(QUOTES)?.strip_suffix(QUOTES)?;
        if content.starts_with(QUOTES) {
            return None;
        }
        Some(TextLiteral { node, content })
    }

    /// The offset of the content in the source.
    pub fn start(self) -> usize {
        self.node.start_byte() + 1
    }

    /// The content without the line break or the spaces at its end.
    fn word(self) -> &'t str {
        self.content.trim_end_matches("\\n").trim_end()
    }

    /// A letter of C or Java is only replaced by another.
    fn with_word(self, new: &str) -> Option<Part<'t>> {
        let change = Splice::new(self.start()..self.start() + self.word().len(), new);
        let fits = !self.node.kind().starts_with("char") || new.len() == 1;
        fits.then(|| Part::inside(self.node, vec![change]))
    }
}

pub fn add(edits: &mut EditList) {
    let (code, stock) = (edits.code, edits.stock);
    let literals = Vec::from_iter(
        edits
            .nodes
            .iter()
            .filter_map(|node| TextLiteral::of(code, *node)),
    );
    let mut own_words = BTreeSet::from_iter(literals.iter().map(|literal| literal.word()));
    own_words.retain(|word| is_plain_word(word));
    let mut missing_words = BTreeSet::from_iter(stock.words.iter().chain(&stock.strings).copied());
    missing_words.retain(|word| is_plain_word(word) && !own_words.contains(word));
    for &literal in &literals {
        respell(edits, literal, &missing_words);
        put_other_word(edits, literal, &own_words);
        shift_letter(edits, literal);
    }
    // Whoever writes `YES` for `Yes` also writes `NO` for `No`.
    let recased = literals.iter().filter_map(|literal| {
        let word = literal.word();
        let mut missing = missing_words.iter();
        literal.with_word(missing.find(|missing| missing.eq_ignore_ascii_case(word))?)
    });
    edits.add(EditKind::Text, 40.0, recased);
    for case in CASES {
        let long = literals.iter().filter(|literal| is_answer(literal.word()));
        let parts = long.filter_map(|literal| literal.with_word(&case(literal.word())));
        edits.add(EditKind::Text, 0.1, parts);
    }
    for &node in edits.nodes {
        strip_line_break(edits, node);
    }
}

const CASES: [fn(&str) -> String; 3] = [
    str::to_ascii_uppercase,
    str::to_ascii_lowercase,
    capitalised,
];

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first
        .into_iter()
        .chain(letters.map(|letter| letter.to_ascii_lowercase()))
        .collect()
}

fn is_answer(word: &str) -> bool {
    word.len() > 1
        && word
            .chars()
            .all(|letter| letter.is_ascii_alphabetic() || letter == ' ')
}

/// Whether the word can stand in any literal as it is.
pub fn is_plain_word(word: &str) -> bool {
    let is_plain =
        |letter: char| (letter.is_ascii_graphic() || letter == ' ') && !"\\\"'%{}".contains(letter);
    !word.is_empty() && word.chars().all(is_plain)
}

/// Tries the words that the answers have and the source lacks, or that the reference has.
fn respell<'t>(
    edits: &mut EditList<'_, 't>,
    literal: TextLiteral<'t>,
    missing_words: &BTreeSet<&str>,
) {
    let word = literal.word();
    if word.is_empty() || word.contains(['%', '\\']) || word.len() > LONGEST_QUOTE {
        return;
    }
    let likeness = |other: &str| strsim::jaro(&other.to_lowercase(), &word.to_lowercase());
    let mut missing = Vec::from_iter(missing_words.iter().map(|other| (likeness(other), *other)));
    missing.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (likeness, other) in missing.into_iter().take(MOST_WORDS) {
        let weight = if likeness > 0.7 { 8.0 } else { 0.6 };
        edits.add(EditKind::Text, weight, literal.with_word(other));
    }
}

/// Tries the source's other words for a word, and its other letters for a letter.
fn put_other_word<'t>(
    edits: &mut EditList<'_, 't>,
    literal: TextLiteral<'t>,
    own_words: &BTreeSet<&str>,
) {
    let word = literal.word();
    if !is_plain_word(word) {
        return;
    }
    let is_alike = |other: &&&str| (other.len() == 1) == (word.len() == 1);
    for other in own_words.iter().filter(is_alike).take(MOST_WORDS) {
        edits.add(EditKind::Text, 0.4, literal.with_word(other));
    }
}

/// Tries the letter or digit before a single one, and the one after it.
fn shift_letter<'t>(edits: &mut EditList<'_, 't>, literal: TextLiteral<'t>) {
    if let [letter] = literal.word().as_bytes()
        && letter.is_ascii_alphanumeric()
    {
        for near in [letter - 1, letter + 1] {
            if near.is_ascii_alphanumeric() {
                edits.add(
                    EditKind::Text,
                    0.2,
                    literal.with_word(&char::from(near).to_string()),
                );
            }
        }
    }
}

/// Python's `readline` keeps the line break, which `input` does not.
fn strip_line_break<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let name = call(node).map(|called| code.of(called.name));
    let keeps_line_break = code.grammar == Grammar::Python && code.has("readline");
    if keeps_line_break
        && matches!(name, Some("input" | "readline"))
        && code.parent_kind(node) != "attribute"
    {
        edits.wrap(EditKind::Text, 1.0, node, ["", ".rstrip()"]);
    }
}
