//! Writes words, alphabets and patterns in the language of descriptions.

use std::collections::BTreeSet;

use crate::tuning::guessing::MANY_OF_A_CLASS;

const CLASSES: [(char, char); 3] = [('a', 'z'), ('A', 'Z'), ('0', '9')];

pub fn quoted(text: &str) -> String {
    let quote = if text.contains('"') { '\'' } else { '"' };
    format!("{quote}{text}{quote}")
}

/// An item that stands for this word alone.
pub fn literal(word: &str) -> String {
    word.parse::<i64>()
        .map_or_else(|_| quoted(word), |number| number.to_string())
}

/// The runs such as `a-z` that stand for some of the letters, and the remaining letters.
fn classes(letters: &BTreeSet<char>) -> (String, Vec<char>) {
    let (mut runs, mut rest) = (String::new(), Vec::from_iter(letters.iter().copied()));
    for (first, last) in CLASSES {
        let seen: Vec<_> = letters.range(first..=last).collect();
        if let [low, .., high] = seen[..]
            && seen.len() >= MANY_OF_A_CLASS
        {
            // Letters without a gap, such as a to h, are likely all that there are.
            let is_whole = (*low..=*high).count() == seen.len();
            runs.extend(if is_whole {
                [*low, '-', *high]
            } else {
                [first, '-', last]
            });
            rest.retain(|letter| !(first..=last).contains(letter));
        }
    }
    (runs, rest)
}

pub fn alphabet(letters: &BTreeSet<char>) -> String {
    let (runs, mut rest) = classes(letters);
    // At the end, a dash cannot be read as a run.
    rest.sort_by_key(|&letter| letter == '-');
    quoted(&(runs + &String::from_iter(rest)))
}

fn escaped(letter: char) -> String {
    match letter {
        '"' | '\'' => format!("\\x{:02x}", letter as u32),
        _ => regex_lite::escape(&letter.to_string()),
    }
}

/// A pattern for texts of these letters and lengths.
pub fn any_of(texts: &[&str]) -> String {
    let (runs, rest) = classes(&texts.iter().flat_map(|text| text.chars()).collect());
    let lengths = || texts.iter().map(|text| text.chars().count());
    let (shortest, longest) = (lengths().min().unwrap_or(1), lengths().max().unwrap_or(1));
    let rest: String = rest.into_iter().map(escaped).collect();
    format!("[{runs}{rest}]{{{shortest},{longest}}}")
}

/// A pattern for texts that all have digits in the same places, such as dates and long numbers.
pub fn pattern(texts: &[&str]) -> Option<String> {
    let run = sharkfuzz_base::text::pattern!(r"[0-9]+|[A-Za-z]+|.");
    let split = texts
        .iter()
        .map(|text| run.find_iter(text).map(|found| found.as_str()).collect());
    let split: Vec<Vec<&str>> = split.collect();
    let are_digits = |text: &&str| text.bytes().all(|byte| byte.is_ascii_digit());
    let first = split.first().filter(|runs| runs.iter().any(are_digits))?;
    let is_digit_string = first.len() == 1
        && texts
            .iter()
            .any(|text| text.len() > 1 && text.starts_with('0'));
    if is_digit_string || split.iter().any(|runs| runs.len() != first.len()) {
        return None;
    }
    // As in `ABC349`. Only a date or a time, which has several numbers, limits each digit.
    let is_code = first.len() > 1 && first.iter().copied().filter(are_digits).count() == 1;
    let piece = |place: usize| {
        let runs: Vec<_> = split.iter().map(|runs| runs[place]).collect();
        match runs.iter().all(are_digits) {
            true if is_code && runs.iter().all(|run| run.len() == runs[0].len()) => {
                format!("[0-9]{{{}}}", runs[0].len())
            }
            true => digits(&runs),
            false if runs.iter().all(|other| *other == runs[0]) => {
                runs[0].chars().map(escaped).collect()
            }
            false => any_of(&runs),
        }
    };
    Some((0..first.len()).map(piece).collect())
}

fn digits(runs: &[&str]) -> String {
    let longest = runs.iter().map(|run| run.len()).max().unwrap_or(1);
    if longest <= 4 && runs.iter().all(|run| run.len() == longest) {
        // Each digit keeps within those seen in its place, so that hours stay hours.
        let class = |place| {
            let seen = || runs.iter().map(|run| char::from(run.as_bytes()[place]));
            format!(
                "[{}-{}]",
                seen().fold('9', char::min),
                seen().fold('0', char::max)
            )
        };
        return (0..longest).map(class).collect();
    }
    let number = format!("[1-9][0-9]{{0,{}}}", longest - 1);
    if runs.iter().any(|run| run.starts_with('0')) {
        format!("(0|{number})")
    } else {
        number
    }
}
