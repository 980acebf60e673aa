//! Samples are known to be right, so they check the problem's own parts before any program.

use anyhow::anyhow;
use sharkfuzz_base::abort::{Abort, bail};
use sharkfuzz_base::stop::Stop;
use sharkfuzz_base::text::{printable, shorten};
use sharkfuzz_formats::samples::Sample;
use sharkfuzz_inputs::described::Description;
use sharkfuzz_inputs::problem::{AnyInput, Info, Voucher};

use super::{Oracle, Task};
use crate::judge::Mode;
use crate::stress::may_be_another_answer;

const IF_FOREIGN: &str = "If it is no sample of this problem, use --samples DIR or --no-samples.";

pub fn check_description(
    samples: &[Sample],
    description: &Description,
    info: &Info,
) -> Result<(), Abort> {
    if let Some(misfit) = misfit(samples, description, info) {
        bail!(
            "the description does not fit {misfit}\nMend the description. To search only small \
             inputs, state the real limits and narrow them with --set. {IF_FOREIGN}"
        );
    }
    Ok(())
}

/// The first sample that the description does not read as it is written, and why.
pub fn misfit(samples: &[Sample], description: &Description, info: &Info) -> Option<String> {
    let format = description.clone().problem(info.clone()).format;
    samples.iter().find_map(|Sample { name, input, .. }| {
        let cause = match format.parse(input) {
            Ok(parsed) => misplaced_line(input, &format.print(&parsed))?,
            Err(error) => error.to_string(),
        };
        Some(format!("the sample {name}: {cause}"))
    })
}

/// Whether a program would get the same words on the same lines, if the input went through the
/// description.
pub fn is_read_as_it_is(input: &str, description: &Description, info: &Info) -> bool {
    let format = description.clone().problem(info.clone()).format;
    let Ok(parsed) = format.parse(input) else {
        return false;
    };
    let printed = format.print(&parsed);
    printed
        .trim_end()
        .lines()
        .map(str::trim_end)
        .eq(input.trim_end().lines().map(str::trim_end))
}

/// The first line of a sample that the description breaks elsewhere. Programs that read by lines
/// would fail on that through no fault of their own.
fn misplaced_line(sample: &str, printed: &str) -> Option<String> {
    let width = |line: &str| line.split_whitespace().count();
    let mut printed = printed.lines().map(width);
    let lines = (1..).zip(sample.trim_end().lines().map(width));
    lines
        .skip_while(|(_, width)| *width == 0)
        .find_map(|(number, own)| {
            // A sample may leave out the empty line of an empty array.
            let described = printed.find(|&width| width > 0 || own == 0).unwrap_or(0);
            (own != described).then(|| {
                format!(
                    "line {number} has {own} values, and the description puts {described} there"
                )
            })
        })
}

impl Task {
    /// The samples with their inputs, without those that narrowed ranges leave out.
    pub(super) fn parsed_samples(&self) -> impl Iterator<Item = (&Sample, AnyInput)> {
        let parsed = |sample: &Sample| self.problem.format.parse(&sample.input).ok();
        self.samples
            .iter()
            .filter_map(move |sample| Some((sample, parsed(sample)?)))
    }

    /// The samples with their inputs, without those that `--set` leaves out. One that the validator or
    /// a built-in problem rejects is an error.
    pub fn valid_samples(&self) -> Result<Vec<(&Sample, AnyInput)>, Abort> {
        if self.input_makers.are_narrowed {
            self.valid_samples_in_range()
        } else {
            self.validated(self.samples.iter())
        }
    }

    /// Like [`Self::valid_samples`], but a sample that the format cannot read is always left out.
    pub fn valid_samples_in_range(&self) -> Result<Vec<(&Sample, AnyInput)>, Abort> {
        self.validated(self.parsed_samples().map(|(sample, _)| sample))
    }

    fn validated<'s>(
        &self,
        samples: impl Iterator<Item = &'s Sample>,
    ) -> Result<Vec<(&'s Sample, AnyInput)>, Abort> {
        let mut valid = Vec::new();
        for sample in samples {
            let input = self.problem.read(sample.input.as_bytes(), Stop::never())?;
            let invalid = |cause| anyhow!("the sample {}: {cause}\n{IF_FOREIGN}", sample.name);
            valid.push((sample, input.map_err(invalid)?.vouched_by(Voucher::User)));
        }
        Ok(valid)
    }

    /// An error if the reference fails on a sample, or the checker rejects a sample's answer.
    pub fn check_answers(&self, oracle: &Oracle, stop: Stop) -> Result<(), Abort> {
        // An interactive problem's answers are for its interactor, and no program prints them.
        if self.judging.interactor.is_some() {
            return Ok(());
        }
        for (sample, input) in self.parsed_samples() {
            let name = &sample.name;
            let text = self.problem.format.print(&input);
            let stored = sample.answer.as_deref().map(str::as_bytes);
            let fault = |mode| {
                let computed = oracle.computed_answer(&input, &text, mode, stop);
                let computed = computed.map_err(|mut error| {
                    if let Abort::BrokenHelper(broken) = &mut error {
                        broken.message += &format!("\n{IF_FOREIGN}");
                    }
                    error.during(format!("the sample {name}"))
                })?;
                let Some((stored, actual)) =
                    stored.map(|answer| (answer, computed.unwrap_or(answer.into())))
                else {
                    return Ok(None);
                };
                let fault = oracle.check(&text, Some(stored), &actual, mode, stop)?;
                let fault = fault.filter(|fault| !may_be_another_answer(&self.problem, fault));
                Ok::<_, Abort>(fault.map(|fault| (fault, actual)))
            };
            if fault(Mode::Quick)?.is_some()
                && let Some((fault, actual)) = fault(Mode::Cold)?
            {
                let shown = |bytes| printable(&shorten(String::from_utf8_lossy(bytes).trim(), 300));
                let reference = oracle
                    .reference
                    .as_ref()
                    .map(|reference| reference.helper.name());
                let if_several = match self.judging.checker {
                    Some(_) => "",
                    None => "If both are right, use --checker, --tolerance or --ignore-case. ",
                };
                bail!(
                    "{} is wrong on the sample {name}, or else the stored answer is: it {}\nThe \
                     sample's answer:\n{}\nThe reference's:\n{}\nIf that answer is only an output \
                     left by a manual run of a program, remove it. {if_several}{IF_FOREIGN}",
                    reference.as_deref().unwrap_or("the built-in reference"),
                    fault.detail,
                    shown(stored.unwrap_or_default()),
                    shown(&actual),
                );
            }
        }
        Ok(())
    }
}
