//! The user's own checker, in testlib's protocol or Kattis's.

use super::HelperOptions;
use super::helper::{Helper, Role};
use super::reply::Reply;
use crate::exec::{End, Job, Run};
use crate::judge::Mode;
use crate::problem_file::{HelperCommand, Protocol};
use crate::stop::{Halt, Stop};
use crate::text::shorten;
use crate::verdict::{Fault, Verdict, compare};

/// The same in every case, so that a checker can run warm.
const FILES: [&str; 3] = ["input", "output", "answer"];
/// Kattis gives the output on standard input, and names a folder for the message.
const KATTIS_ARGS: [&str; 3] = ["input", "answer", "./"];
const KATTIS_MESSAGE: &str = "judgemessage.txt";
const KATTIS_REJECTION: i32 = 43;
const POINTS_EXIT_CODE: i32 = 7;
const UNEXPECTED_EOF_EXIT_CODE: i32 = 8;

pub struct Checker(pub Helper, Protocol);

/// With what the checker said.
enum Grade {
    Accepted,
    /// `None` if it gave no number.
    Points(Option<f64>, String),
    Rejected(String),
}

impl Checker {
    pub fn new(command: &HelperCommand, options: &HelperOptions) -> Self {
        let mut helper = Helper::new(Role::Checker, &command.path, options);
        let files = match command.protocol {
            Protocol::ExitZero => FILES,
            Protocol::Kattis => KATTIS_ARGS,
        };
        helper.args = [&files.map(String::from), &*command.args].concat();
        Checker(helper, command.protocol)
    }

    /// What is wrong with `actual`, if anything is. [`Mode::Cold`] makes sure of a rejection.
    pub fn fault(
        &self,
        input: &str,
        expected: Option<&[u8]>,
        actual: &[u8],
        mode: Mode,
        stop: Stop,
    ) -> anyhow::Result<Option<Fault>> {
        let grade = |output| self.grade(input, output, expected.unwrap_or_default(), mode, stop);
        let own = grade(actual)?;
        let is_screening = mode == Mode::Quick && matches!(own, Grade::Rejected(_));
        let best = match expected {
            Some(answer) if !is_screening && !matches!(own, Grade::Accepted) => grade(answer)?,
            _ => Grade::Accepted,
        };
        let (what, said) = match (own, best) {
            (Grade::Accepted, _) => return Ok(None),
            (_, Grade::Rejected(said) | Grade::Points(None | Some(..=0.0), said)) => {
                let what = "rejects the reference's own answer";
                return Err(self.0.broken(what, &said, input));
            }
            // What full marks are shows only in what the reference gets.
            (Grade::Points(own, _), Grade::Points(best, _)) if own >= best => return Ok(None),
            (Grade::Points(_, said), Grade::Points(Some(best), _)) => (
                format!("gets fewer points than the reference's {best}"),
                said,
            ),
            (Grade::Points(_, said), _) => ("does not get full marks".into(), said),
            (Grade::Rejected(said), _) => ("is rejected by the checker".into(), said),
        };
        let reason = said.trim().lines().next();
        let reason = reason.map(|line| format!(": {}", shorten(line, 200)));
        let detail = what + &reason.unwrap_or_default();
        Ok(Some(Fault::new(Verdict::WrongAnswer, detail)))
    }

    /// Whether it accepts a spoilt form of an accepted output, and rejects none.
    pub fn accepts_anything(
        &self,
        input: &str,
        expected: Option<&[u8]>,
        accepted: &[u8],
        stop: Stop,
    ) -> anyhow::Result<bool> {
        let mut accepts_one = false;
        for spoilt in [with_other_values(accepted), b"?!\n".into(), Vec::new()] {
            match self.fault(input, expected, &spoilt, Mode::Quick, stop) {
                Ok(Some(_)) => return Ok(false),
                Ok(None) => accepts_one = true,
                Err(error) if Halt::of(&error).is_some() => return Err(error),
                // Many checkers crash on nonsense, which says nothing either way.
                Err(_) => {}
            }
        }
        Ok(accepts_one)
    }

    fn grade(
        &self,
        input: &str,
        output: &[u8],
        answer: &[u8],
        mode: Mode,
        stop: Stop,
    ) -> anyhow::Result<Grade> {
        let files: Vec<_> = (FILES.into_iter().zip([input.as_bytes(), output, answer])).collect();
        let job = Job {
            files: &files,
            ..Job::new("", stop)
        };
        if self.1 == Protocol::Kattis {
            let (stdin, wanted_file) = (output, Some(KATTIS_MESSAGE));
            let job = Job {
                stdin,
                wanted_file,
                ..job
            };
            return self.kattis_grade(self.0.run(job, mode)?, input);
        }
        let run = self.0.run(job, mode)?;
        let said = run.stderr.clone() + &String::from_utf8_lossy(&run.stdout);
        Ok(match (points(&run, &said), Reply::of(&run)) {
            (Some(points), _) => Grade::Points(points, said),
            (_, Reply::Exit(0)) => Grade::Accepted,
            (_, Reply::Exit(1 | 2)) => Grade::Rejected(said),
            (_, Reply::Exit(UNEXPECTED_EOF_EXIT_CODE)) if said.contains("unexpected eof") => {
                Grade::Rejected(said)
            }
            (_, Reply::FailedAssertion(line)) => Grade::Rejected(line),
            _ => return Err(self.0.crashed(&run, "on an output", input)),
        })
    }

    fn kattis_grade(&self, run: Run, input: &str) -> anyhow::Result<Grade> {
        let message = String::from_utf8_lossy(run.written.as_deref().unwrap_or_default());
        let said = format!("{message}\n{}", run.stderr);
        match run.end {
            End::Exited(code) if self.1.accepts(code) => Ok(Grade::Accepted),
            End::Exited(KATTIS_REJECTION) => Ok(Grade::Rejected(said)),
            End::Exited(0) => Err(self.0.broken("exits with 0, not 42 or 43", &said, input)),
            _ => Err(self.0.crashed(&run, "on an output", input)),
        }
    }
}

/// testlib's `_pc(n)` exits with `n`, so only its message tells it from any other verdict.
fn points(run: &Run, said: &str) -> Option<Option<f64>> {
    let after = |start| said.lines().find_map(|line| line.strip_prefix(start));
    let number = |text: &str| text.split([' ', ')', '\n']).next()?.parse().ok();
    match (run.end, after("partially correct (")) {
        (End::Exited(_), Some(rest)) => Some(number(rest)),
        (End::Exited(POINTS_EXIT_CODE), None) => Some(number(after("points ").unwrap_or(said))),
        _ => None,
    }
}

/// Of the same shape, with every number far off and every word changed.
fn with_other_values(output: &[u8]) -> Vec<u8> {
    let spoilt = |(place, token): (usize, &[u8])| {
        let token = String::from_utf8_lossy(token);
        let shift = 1_000_003 + place as i64 % 7;
        match (token.parse::<i64>(), token.parse::<f64>()) {
            (Ok(whole), _) => format!("{} ", whole / 2 + shift),
            (_, Ok(real)) => format!("{} ", real / 2.0 + shift as f64),
            _ => format!("x{token} "),
        }
    };
    let line = |line| {
        compare::tokens(line)
            .enumerate()
            .map(spoilt)
            .chain(["\n".into()])
    };
    let lines = output.trim_ascii().split(|byte| *byte == b'\n');
    lines.flat_map(line).collect::<String>().into()
}
