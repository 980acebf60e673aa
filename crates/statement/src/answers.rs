//! What a statement says of the limits, and of how answers are judged.

use std::time::Duration;

use sharkfuzz_base::limits::{parse_bytes, parse_duration};
use sharkfuzz_base::text::pattern;

use crate::Statement;
use crate::language::Cue;
use crate::page::Section;
use crate::sentence::Sentence;
use crate::tuning::LINES_AFTER_LIMIT_LABEL;

pub fn read(sentences: &[Sentence], statement: &mut Statement) {
    statement.time_limit = time_limit(sentences);
    let units = [
        (Cue::Kilobytes, "KB"),
        (Cue::Megabytes, "MB"),
        (Cue::Gigabytes, "GB"),
    ];
    statement.memory_limit =
        amount(sentences, Cue::MemoryLimit, &units).and_then(|text| parse_bytes(&text).ok());
    let stated = || {
        sentences
            .iter()
            .filter(|sentence| sentence.section != Section::Aside)
    };
    let with = |cue| stated().filter(move |sentence| sentence.has_cue(cue));
    statement.interactive |= with(Cue::Interactive).next().is_some();
    statement.any_case = with(Cue::AnyCase).any(|sentence| !sentence.is_about_input());
    let has_output_section = stated().any(|sentence| sentence.section == Section::Output);
    statement.several_answers = stated()
        .find(|sentence| allows_several_answers(sentence, has_output_section))
        .map(Sentence::readable);
    statement.no_answer = stated()
        .filter(|sentence| !sentence.is_about_input() && sentence.has_cue(Cue::Answer))
        .find_map(word_for_no_answer);
    let errors = with(Cue::Tolerance).flat_map(|sentence| &sentence.pieces);
    let amounts = errors.flat_map(|piece| {
        piece
            .values
            .iter()
            .chain(piece.chain.sides.iter().flatten())
    });
    statement.tolerance = amounts
        .filter_map(|amount| amount.as_real())
        .find(|&error| 0.0 < error && error < 1.0);
}

/// In a story, "in any order" is mostly said of moves, and leaves the answer unique.
fn allows_several_answers(sentence: &Sentence, has_output_section: bool) -> bool {
    if sentence.is_about_input() {
        return false;
    }
    let may_be_about_output =
        sentence.section == Section::Output || !has_output_section || sentence.has_cue(Cue::Answer);
    sentence.has_cue(Cue::Several) || (sentence.has_cue(Cue::FreeChoice) && may_be_about_output)
}

fn word_for_no_answer(sentence: &Sentence) -> Option<String> {
    let text = sentence.readable().replace('−', "-");
    // At the start of a sentence, "No" is plain English.
    let word = pattern!(r"\W(No|NO|Impossible|IMPOSSIBLE)(?:\W|$)|[^\w)}\]](-1)(?:\D|$)");
    let found = word.captures(&text)?;
    // A number may as well be part of an answer.
    let number = found.get(2).filter(|_| sentence.has_cue(Cue::Unsolvable));
    Some(found.get(1).or(number)?.as_str().to_owned())
}

fn time_limit(sentences: &[Sentence]) -> Option<Duration> {
    let units = [(Cue::Seconds, "s"), (Cue::Milliseconds, "ms")];
    parse_duration(&amount(sentences, Cue::TimeLimit, &units)?).ok()
}

/// The first amount in one of the units at or soon after a label.
fn amount(sentences: &[Sentence], label: Cue, units: &[(Cue, &str)]) -> Option<String> {
    let labels = (0..sentences.len()).filter(|&at| sentences[at].has_cue(label));
    let near = labels.flat_map(|at| sentences[at..].iter().take(LINES_AFTER_LIMIT_LABEL));
    near.flat_map(|sentence| &sentence.cues)
        .find_map(|(cue, values)| {
            let (_, unit) = units.iter().find(|(own, _)| own == cue)?;
            Some(format!("{}{unit}", values.first()?.as_real()?))
        })
}
