//! A second build of a program, which reports what it does in each run.

pub(super) mod machine_code;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Background, BuildOptions, Runnable, cache, languages};
use crate::exec::{End, Job, Pool, Run};
use crate::limits::{Limits, MIB};
use crate::observation::{Observation, Site, SourceMap, record};
use crate::parallel::lock;
use crate::stop::Stop;

/// For the records, and for the larger frames of code that is optimised less.
const MORE_MEMORY: u64 = 128 * MIB;
/// Work inside a library may go uncounted, so a run is also stopped after this long, plus this many
/// times what its work should take.
const LEAST_TIME: Duration = Duration::from_secs(2);
const TIME_FACTOR: f64 = 4.0;
const MOST_SECONDS: f64 = 600.0;

/// What a language's build finds out about its sites.
#[derive(Default, Serialize, Deserialize)]
pub struct Sites {
    /// With the user's lines that each one runs.
    edges: Vec<(Site, Vec<u32>)>,
    /// The comparisons that are the program's own, by the low half of their sites. `None` is all.
    comparisons: Option<BTreeSet<u32>>,
}

impl Sites {
    /// In a build's folder, as JSON.
    const FILE: &str = "sites.json";

    fn save_in(&self, folder: &Path) -> anyhow::Result<()> {
        cache::write(folder, Self::FILE, serde_json::to_vec(self)?).map(drop)
    }

    pub(super) fn saved_in(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(folder.join(Self::FILE)).ok()?).ok()
    }
}

pub struct Instrumented {
    pub source_map: SourceMap,
    pub work_per_second: u64,
    pub pool: Pool,
    own_comparisons: Option<BTreeSet<u32>>,
}

impl Instrumented {
    /// Builds the same source with the same options. `None` if its language cannot be observed.
    pub fn start(ordinary: &Runnable) -> Option<Background<Self>> {
        let (language, source) = (ordinary.language?, ordinary.source.clone()?);
        let work_per_second = language.observed_work_per_second?;
        let (options, files) = (ordinary.options.clone(), ordinary.launch.files.clone());
        let limits = Limits {
            memory: ordinary.limits.memory + MORE_MEMORY,
            ..ordinary.limits
        };
        Background::start(&ordinary.options.interrupt, move |interrupt| {
            let options = BuildOptions {
                observe: true,
                sanitize: false,
                interrupt,
                ..options
            };
            let mut runnable = languages::compile(language, &source, &options, limits).ok()?;
            runnable.server.take_if(|_| options.cold);
            for launch in runnable.launches() {
                launch.files = files.clone();
                launch.has_side_file = true;
            }
            let sites = runnable.sites.take()?;
            Some(Instrumented {
                source_map: SourceMap::new(sites.edges),
                own_comparisons: sites.comparisons,
                work_per_second,
                pool: runnable.pool(),
            })
        })
    }

    /// `None` if it cannot be run or reports nothing. An error comes only from `stop`.
    pub fn run(
        &self,
        input: &str,
        most_work: u64,
        stop: Stop,
    ) -> anyhow::Result<Option<(Run, Observation)>> {
        let seconds = TIME_FACTOR * most_work as f64 / self.work_per_second as f64;
        let side_file = Mutex::new(record::request(most_work));
        let run = self.pool.run_quickly(Job {
            time: Some(LEAST_TIME + Duration::from_secs_f64(seconds.min(MOST_SECONDS))),
            side_file: Some(&side_file),
            ..Job::new(input, stop)
        });
        if run.is_err() {
            stop.check()?;
        }
        let (Ok(mut run), Some(record)) = (run, record::decode(&lock(&side_file))) else {
            return Ok(None);
        };
        if record.was_cut_short {
            run.end = End::OverTime;
        }
        let mut observation = record.observation;
        if let Some(own) = &self.own_comparisons {
            (observation.comparisons).retain(|it| own.contains(&(it.site as u32)));
        }
        Ok(Some((run, observation)))
    }
}
