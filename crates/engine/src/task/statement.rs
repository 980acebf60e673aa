//! What a problem takes from its statement. Flags and problem files win over all of it.

use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::limits::{show_bytes, show_duration};
use sharkfuzz_base::text::count;
use sharkfuzz_formats::problem_file::ProblemFile;
use sharkfuzz_formats::samples::{Order, Sample, Samples, Statement};
use sharkfuzz_inputs::described::Description;
use sharkfuzz_inputs::problem::Caveats;

use super::samples;

#[derive(Clone)]
pub struct ReadStatement {
    /// What messages call it.
    pub name: String,
    stated: Statement,
    pub(super) samples: Vec<Sample>,
    /// The text of the problem's description, if that is the statement's.
    pub description: Option<String>,
    /// Where its description is used, the other ways to read it, if they are all known.
    other_readings: Option<Vec<Description>>,
    /// Why the statement gives no description where one was needed.
    setback: Option<String>,
}

impl ReadStatement {
    /// Reads the problem's statement, if it has one, and takes over its limits and how it judges.
    pub(super) fn impose(file: &mut ProblemFile, found: &Samples) -> Result<Option<Self>, Abort> {
        let Some(source) = &file.statement else {
            return Ok(None);
        };
        let name = source.name();
        let (mut stated, mut samples) = source.read_for(file.function.as_ref(), &found.inputs())?;
        if stated.interactive {
            file.interactive_by.get_or_insert(name.clone().into());
        }
        if file.interactive_by.is_some() || file.interactor.is_some() {
            // It describes the exchange, and not the hidden input.
            (stated.description, stated.several_answers) = (None, None);
            samples.list.clear();
        }
        let limits = &mut file.info.limits;
        limits.time = (stated.time_limit.filter(|_| file.lacks_time_limit)).unwrap_or(limits.time);
        limits.memory =
            (stated.memory_limit.filter(|_| file.lacks_memory_limit)).unwrap_or(limits.memory);
        let comparison = &mut file.comparison;
        if file.checker.is_some() {
            stated.several_answers = None;
        } else {
            if comparison
                .absolute_error
                .or(comparison.relative_error)
                .is_none()
            {
                comparison.tolerance = comparison.tolerance.or(stated.tolerance);
            }
            comparison.ignores_case |= stated.any_case;
            if let Some(answers) = &mut comparison.json {
                answers.in_any_order = stated.order == Order::Any;
                answers.may_be_in_any_order = stated.order != Order::Fixed;
            }
        }
        Ok(Some(ReadStatement {
            name,
            stated,
            samples: samples.list,
            description: None,
            other_readings: None,
            setback: None,
        }))
    }

    pub(super) fn is_read_whole(&self) -> bool {
        self.stated.is_read_whole()
    }

    /// Whether it gives the problem's description, and that leaves out some of its rules.
    pub(super) fn is_used_in_part(&self) -> bool {
        self.description.is_some() && !self.is_read_whole()
    }

    /// The statement's description, if it has one that reads the samples as they are written.
    pub(super) fn fitting_description(
        &mut self,
        samples: &[Sample],
        file: &ProblemFile,
    ) -> Result<Option<Description>, Abort> {
        let name = &self.name;
        let Some(text) = &self.stated.description else {
            self.setback = Some(format!("The layout of the input was not found in {name}."));
            return Ok(None);
        };
        let description = file.described_by(text)?;
        if let Some(misfit) = samples::misfit(samples, &description, &file.info) {
            self.setback = Some(format!("What was read of {name} does not fit {misfit}."));
            return Ok(None);
        }
        if let Some(texts) = &self.stated.other_readings {
            let readings = texts.iter().map(|text| file.described_by(text));
            self.other_readings = Some(readings.collect::<anyhow::Result<_>>()?);
        }
        Ok(Some(description))
    }

    /// A sentence on why the statement gives no description, where one was needed.
    pub fn setback(&self) -> Option<&str> {
        self.setback.as_deref()
    }

    pub(super) fn caveats(&self) -> Caveats {
        Caveats {
            unread: self.stated.unread.clone(),
            other_readings: (self.other_readings.clone()).filter(|_| self.description.is_some()),
            several_answers: self.stated.several_answers.clone(),
            no_answer: (self.stated.several_answers.as_ref()).and(self.stated.no_answer.clone()),
        }
    }

    /// A line for the user on what it says beside the input's rules, if anything.
    pub fn account(&self) -> String {
        let stated = &self.stated;
        let facts = [
            stated.time_limit.map(show_duration),
            stated.memory_limit.map(show_bytes),
            (!self.samples.is_empty()).then(|| count(self.samples.len() as u64, "sample")),
            (stated.tolerance).map(|tolerance| format!("a tolerance of {tolerance:e}")),
            (stated.order == Order::Any).then(|| "answers in any order".into()),
            stated.any_case.then(|| "answers in any case".into()),
            (stated.several_answers.as_ref()).map(|_| "several right answers".into()),
        ];
        match Vec::from_iter(facts.into_iter().flatten()).join(", ") {
            facts if facts.is_empty() => facts,
            facts => format!("Read from {}: {facts}.\n", self.name),
        }
    }
}
