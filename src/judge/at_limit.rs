//! The lines on which a program spends its time or takes its memory, when it goes over a limit.

use std::collections::BTreeMap;

use super::{Against, Judge, Request, Subject, Trial};
use crate::exec::End;
use crate::limits::{MIB, show_duration};
use crate::observation::{Profile, Resource};
use crate::program::Source;
use crate::stop::Stop;
use crate::text::pattern;
use crate::verdict::Verdict;

/// A program that ran out of time gets this many times its limit, to see whether it ends.
const TIME_FACTOR: u32 = 3;
/// Fewer samples say too little, unless they are known to be of a cycle.
const FEWEST_SAMPLES: usize = 10;
/// A line is named if it has this share of the time, or of the memory limit.
const LEAST_TIME_SHARE: f64 = 0.4;
const LEAST_MEMORY_SHARE: f64 = 0.2;

/// Also the usual macros.
const LOOP: &str =
    r"^[\s}]*(\w+:\s*)?((for|while|do|loop)\b|(?i:rep|for)\w{0,3}\s*\()|\bfor\b.*\bin\b";
const OPEN_ENDED_LOOP: &str = r"\b(while|do|loop)\b|;\s*;";
/// With one of these, the same state may lead elsewhere the next time.
const SEES_OUTSIDE: &str = r"\btime\s*\(|(import|from)\b.*time|clock|chrono|gettime|random|[Tt]hread|async|signal|alarm|rdtsc|mmap";

/// With a reason for each, the likeliest first. There are none for any other verdict, or where the
/// evidence is weak.
pub fn lines_at_limit(judge: &dyn Judge, failed: &Trial, stop: Stop) -> Vec<(u32, String)> {
    let Some(source) = &judge.program().source else {
        return Vec::new();
    };
    let profile = |resource| {
        let observer = judge.observer(Subject::Program, stop)?;
        observer.profile(&failed.text, resource, stop)
    };
    let lines = match failed.verdict() {
        Verdict::TimeLimit if failed.run.end == End::OverTime => profile(Resource::Time)
            .and_then(|it| slow_lines(source, &it, || ending(judge, failed, source, &it, stop))),
        Verdict::MemoryLimit => match heap_overflow(judge, failed) {
            None => profile(Resource::Memory)
                .map(|it| memory_lines(source, &it, judge.program().limits.memory)),
            Some(line) => Some(vec![(line, "the heap ran out on this line".into())]),
        },
        _ => None,
    };
    lines.unwrap_or_default()
}

fn ending(
    judge: &dyn Judge,
    failed: &Trial,
    source: &Source,
    profile: &Profile,
    stop: Stop,
) -> Option<String> {
    if profile.has_cycle && !pattern(SEES_OUTSIDE).is_match(&source.code) {
        return Some("the program never ends: it comes back to the very same state".into());
    }
    let request = Request {
        time: Some(judge.program().limits.time * TIME_FACTOR),
        ..Request::cold(Against::Nothing)
    };
    let run = judge.trial(&failed.input, request, stop).ok()?.run;
    match run.end {
        End::Exited(0) => Some(format!(
            "the program does end, after {}",
            show_duration(run.time)
        )),
        End::OverTime => Some(format!(
            "the program had not ended after {TIME_FACTOR} times its limit"
        )),
        _ => None,
    }
}

/// The loop that has most samples, and the loop that keeps entering it.
fn slow_lines(
    source: &Source,
    profile: &Profile,
    ending: impl FnOnce() -> Option<String>,
) -> Option<Vec<(u32, String)>> {
    let code: Vec<_> = source.code.lines().collect();
    let loops = Loops::new(&code);
    let nests = profile.samples.iter().map(|sample| {
        let mut nest: Vec<_> = sample
            .lines
            .iter()
            .flat_map(|it| loops.around(*it))
            .collect();
        nest.extend(sample.lines.first().filter(|_| nest.is_empty()));
        nest
    });
    let nests: Vec<_> = nests.collect();
    (profile.has_cycle || nests.len() >= FEWEST_SAMPLES).then_some(())?;
    let share = |line: u32| {
        nests.iter().filter(|nest| nest.contains(&line)).count() as f64 / nests.len() as f64
    };
    let is_hot = |line: &&u32| share(**line) >= LEAST_TIME_SHARE;
    let innermost_hot = nests.iter().filter_map(|nest| nest.iter().find(is_hot));
    let hottest = heaviest(innermost_hot.map(|line| (*line, 1))).first()?.0;

    let nest = nests.iter().find(|nest| nest.contains(&hottest))?;
    let outside = nest.iter().skip_while(|line| **line != hottest);
    let outside = outside.filter(|line| **line != hottest).filter(is_hot);
    let is_open_ended = pattern(OPEN_ENDED_LOOP);
    let outer = outside.min_by_key(|line| !is_open_ended.is_match(code[**line as usize - 1]));

    let place = if loops.starts_on(hottest) {
        "in this loop"
    } else {
        "on this line"
    };
    let percent = (share(hottest) * 20.0).round() * 5.0;
    let mut reason = format!("about {percent}% of the time goes {place}");
    reason.extend(ending().map(|ending| format!(", and {ending}")));
    let outer = outer.map(|line| (*line, format!("this loop keeps running line {hottest}")));
    Some([(hottest, reason)].into_iter().chain(outer).collect())
}

/// Found by indentation, which is the same in every language.
struct Loops<'a> {
    code: &'a [&'a str],
    start: regex_lite::Regex,
}

impl<'a> Loops<'a> {
    fn new(code: &'a [&'a str]) -> Self {
        let start = pattern(LOOP);
        Loops { code, start }
    }

    fn starts_on(&self, line: u32) -> bool {
        (self.code.get(line as usize - 1)).is_some_and(|code| self.start.is_match(code))
    }

    /// The innermost first.
    fn around(&self, line: u32) -> Vec<u32> {
        let (mut loops, mut indentation) = (Vec::new(), usize::MAX);
        for above in (1..=line.min(self.code.len() as u32)).rev() {
            let code = self.code[above as usize - 1];
            let own = code.len() - code.trim_start().len();
            let is_statement = code.contains(char::is_alphanumeric) && !code.starts_with('#');
            if own < indentation && (is_statement || above == line && own < code.len()) {
                // The end of a loop's body is indented like its start.
                indentation = own + usize::from(!is_statement);
                loops.extend(self.starts_on(above).then_some(above));
            }
        }
        loops
    }
}

/// The JVM names the line itself.
fn heap_overflow(judge: &dyn Judge, failed: &Trial) -> Option<u32> {
    let name = regex_lite::escape(judge.program().staged_name.as_ref()?);
    let trace = pattern(&format!(r"OutOfMemoryError(?s:.*?)\({name}:(\d+)\)"));
    trace.captures(&failed.run.stderr)?[1].parse().ok()
}

fn memory_lines(source: &Source, profile: &Profile, limit: u64) -> Vec<(u32, String)> {
    let is_much = |bytes: u64| bytes as f64 >= limit as f64 * LEAST_MEMORY_SHARE;
    let growths = profile.samples.iter();
    let growths = heaviest(growths.filter_map(|it| Some((*it.lines.first()?, it.growth))));
    let growths = growths.into_iter().filter(|(_, bytes)| is_much(*bytes));
    let mut variables = profile.static_variables.clone();
    variables.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
    let arrays = variables.iter().filter(|(_, bytes)| is_much(*bytes));
    let arrays = arrays.filter_map(|(name, bytes)| {
        // A use has no type before it, and the declaration comes first anyway.
        let declaration = pattern(&format!(
            r"[\w>*,]\s*\b{}\s*[\[;,]",
            regex_lite::escape(name)
        ));
        let end = declaration.find(&source.code)?.end();
        let line = source.code[..end].split('\n').count() as u32;
        Some((line, format!("`{name}` takes up to {} MiB", bytes / MIB)))
    });
    let growths = growths.map(|(line, bytes)| {
        let reason = format!("memory grows by {} MiB or more on this line", bytes / MIB);
        (line, reason)
    });
    arrays.chain(growths).collect()
}

/// Each line with the sum of its weights, the largest first.
fn heaviest(weights: impl Iterator<Item = (u32, u64)>) -> Vec<(u32, u64)> {
    let mut sums = BTreeMap::<u32, u64>::new();
    for (line, weight) in weights {
        let sum = sums.entry(line).or_default();
        *sum = sum.saturating_add(weight);
    }
    let mut sums = Vec::from_iter(sums);
    sums.sort_by_key(|(_, sum)| std::cmp::Reverse(*sum));
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::Builds;

    fn profile(builds: &Builds, input: &str, resource: Resource) -> (Source, Profile) {
        let profile = builds.instrumented().sample(input, resource, Stop::never());
        (builds.ordinary.source.clone().unwrap(), profile.unwrap())
    }

    fn assert_lines(builds: &Builds, found: &[(u32, String)], comments: &[&str]) {
        let expected = comments.iter().map(|comment| builds.line(comment));
        assert!(found.iter().map(|it| it.0).eq(expected), "{found:?}");
    }

    #[test]
    fn the_slow_loop_is_named_and_then_the_one_around_it() {
        let names = ["stuck.cpp", "stuck.py", "stuck.java"];
        for builds in names.into_iter().filter_map(Builds::new) {
            let (source, profile) = profile(&builds, "1\n", Resource::Time);
            assert!(!profile.has_cycle);
            let found = slow_lines(&source, &profile, || None).unwrap();
            assert_lines(&builds, &found, &[" inner", " outer"]);
        }
    }

    #[test]
    fn a_state_that_repeats_is_noticed() {
        for builds in ["stuck.cpp", "stuck.py"]
            .into_iter()
            .filter_map(Builds::new)
        {
            let (source, profile) = profile(&builds, "2\n", Resource::Time);
            assert!(profile.has_cycle, "{}", source.name);
            let found = slow_lines(&source, &profile, || None).unwrap();
            assert_lines(&builds, &found, &[" cycle"]);
        }
    }

    #[test]
    fn memory_is_traced_to_its_line() {
        let cases = [
            ("stuck.cpp", &[" table", " memory"][..]),
            ("stuck.py", &[" memory"]),
        ];
        for (name, comments) in cases {
            let Some(builds) = Builds::new(name) else {
                continue;
            };
            let (source, profile) = profile(&builds, "3\n", Resource::Memory);
            let found = memory_lines(&source, &profile, builds.ordinary.limits.memory);
            assert_lines(&builds, &found, comments);
        }
    }
}
