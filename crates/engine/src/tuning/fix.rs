//! Building and running mutants, and the search for suspect lines and a fix.

use std::time::Duration;

// ---- Mutants ----

/// How often a mutant schema is built again without the edits that broke it. A compiler reports
/// some errors only once the others are gone.
pub const MOST_SCHEMA_BUILDS: usize = 5;

/// The most edits in one mutant schema. More would make one build slower than two.
pub const MOST_IN_A_SCHEMA: usize = 700;

/// The least time limit of a mutant. Many mutants hang, so it is only just above the noise of a
/// warm run.
pub const LEAST_MUTANT_TIME: Duration = Duration::from_millis(10);

/// What each byte of input adds to a mutant's time limit: enough for the slowest ways to read it.
pub const MUTANT_TIME_FOR_A_BYTE: Duration = Duration::from_micros(2);

/// A mutant also gets this many times the original's time, since a right edit may do more work.
pub const MUTANT_TIME_FACTOR: u32 = 4;

/// A Java schema ends a long run by itself, which keeps its fork server. It gets this long to do
/// so.
pub const JAVA_GRACE: Duration = Duration::from_millis(300);

// ---- The search's time ----

/// How long a fix is looked for without `--fix-time`. That leaves room for a few builds and one
/// search.
pub const DEFAULT_FIX_TIME: Duration = Duration::from_secs(15);

/// The search for a fix ends this early, to end its processes within its time.
pub const TIME_TO_STOP: Duration = Duration::from_millis(300);

// ---- Suspect lines ----

/// The most suspect lines that are shown. A longer list would point at nothing.
pub const MOST_SUSPECTS: usize = 3;

/// A line without edits, or any beside a fix, is shown from this weight on. One weak clue does not
/// reach it alone.
pub const LEAST_SUSPICION: f64 = 0.3;

/// The weights of a line's evidence, on a scale of logarithms. They were fitted together, by
/// conditional logistic regression, to the lines that the authors of 208 real wrong submissions
/// changed, where that change is none of the usual edits.
pub mod odds {
    pub const PRIOR: f64 = 0.5;

    /// The prior of a line without edits.
    pub const LEAST_PRIOR: f64 = 1e-4;

    pub const MENDING: f64 = 0.7;
    pub const MENDING_SCALE: f64 = 30.0;
    pub const ANY_MENDING: f64 = 0.75;

    /// Nearly any edit mends some inputs at the cost of others, so the share that it keeps counts
    /// steeply.
    pub const KEPT: f64 = 1.15;
    pub const POWER_OF_KEPT: i32 = 8;

    pub const PERFECT: f64 = 1.8;
    pub const SPECTRUM: f64 = 1.4;
    pub const DIRECT_CLUE: f64 = 0.8;

    /// A loop's head has many edits that mend some inputs, and is seldom at fault if none is a fix.
    pub const LOOP_HEAD: f64 = -0.85;
}

/// A crash, a limit or a warning of this weight puts its line before all that only odds speak for.
pub const STRONG_CLUE: f64 = 0.4;

/// The weight of the line on which a program crashes.
pub const CRASH_WEIGHT: f64 = 0.7;

/// The weights of the first overflows of a run. Later ones mostly follow from the first.
pub const WEIGHTS_OF_OVERFLOWS: [f64; 2] = [0.7, 0.4];

/// The weights of the lines that take the most time or memory.
pub const WEIGHTS_AT_LIMIT: [f64; 3] = [0.75, 0.5, 0.4];

/// The most time for running the suite in the instrumented build. Only a slow program needs it.
pub const TIME_FOR_COVERAGE_RUNS: Duration = Duration::from_millis(1500);

/// With fewer passing runs, a line may be missing from them all by chance.
pub const FEWEST_PASSING_RUNS: usize = 8;

/// A line that a larger share of the passing runs executes is no suspect.
pub const MOST_PASSING_SHARE: f64 = 0.25;

// ---- The order of the edits ----

/// Building and screening a full mutant schema costs about as much as this many single builds.
pub const COST_OF_A_SCHEMA: f64 = 3.0;

/// A build with less chance of holding the fix is not made, so a hopeless search ends early.
pub const LEAST_CHANCE: f64 = 0.002;

/// The same for C and Python, whose builds take a fraction of the time.
pub const LEAST_CHANCE_OF_A_QUICK_BUILD: f64 = 0.0003;

/// The likeliest edits of one build that get more time after they have run out of it.
pub const MOST_RETRIED: usize = 20;

/// The most single edits that are built at once, so that their results can still reorder the rest.
/// It does not follow the jobs, since the order must be the same on every machine.
pub const MOST_SINGLE_BUILDS: usize = 2;

/// From about here on, a product of two numbers can overflow 32 bits.
pub const LARGE_NUMBER: f64 = 30_000.0;

/// Raises the chance of a wider type or a modulus where the counterexample has large numbers.
/// Shrinking keeps those only if the failure needs them.
pub const LIKELY_OVERFLOW_FACTOR: f64 = 8.0;

/// Lowers the chance of an edit that makes room which the counterexample is too small to need.
pub const UNLIKELY_EDIT_FACTOR: f64 = 0.05;

/// Raises the chance of a larger array after a crash, whose commonest cause is one that is too
/// small.
pub const SIZE_AFTER_CRASH_FACTOR: f64 = 20.0;

/// Raises the chance of an edit of a constant size or bound, which contestants often get wrong.
pub const THRESHOLD_FACTOR: f64 = 4.0;

/// Lowers the chance of moving a bound far where the counterexample lies right at it. Then the
/// comparison is likelier to be off by one.
pub const STATED_THRESHOLD_FACTOR: f64 = 0.25;

/// Lowers the chance of an edit on a line that the counterexample does not reach. It is not zero,
/// since optimised code blurs lines.
pub const UNREACHED_LINE_FACTOR: f64 = 0.02;

/// How far full suspicion of a line raises the chance of its edits: enough to put them in the next
/// build.
pub const CLUE_FACTOR: f64 = 20.0;

/// After this many edits the suspect lines are known well enough to get guesses. Of the authors'
/// own fixes that are usual edits, nine in ten come earlier.
pub const EDITS_BEFORE_GUESSES: usize = 500;

/// The lines that get guesses.
pub const LINES_WITH_GUESSES: usize = 4;

/// How many edits are still screened after a fix, and for how long, to find other places for it.
pub const EDITS_AFTER_A_FIX: usize = 300;
pub const TIME_AFTER_A_FIX: Duration = Duration::from_millis(500);

// ---- The tests that screen edits ----

/// The most tests in the suite. Each surviving edit runs on all of them.
pub const MOST_TESTS: usize = 200;

/// The most inputs that are made for the suite. Many are repeats, or too long.
pub const MOST_DRAWS: usize = 600;

/// The first cases of a generator, which are mostly small.
pub const SMALL_CASES: u64 = 240;

/// Gathering ends after this in any case, so that a slow reference leaves time for the edits.
pub const MOST_GATHERING_TIME: Duration = Duration::from_secs(2);

/// The longest generated test of the suite. Screening needs quick runs.
pub const SMALL_BYTES: usize = 2_000;

/// The original's time on a generated test, beside what the counterexample took. A slower test is
/// no use for screening.
pub const RUN_TIME: Duration = Duration::from_millis(150);

/// Where the counterexample takes longer, some quick tests rule out most edits before it is run.
pub const COSTLY_COUNTEREXAMPLE: Duration = Duration::from_millis(5);

/// How many quick tests come before a costly counterexample. Most wrong edits fail the first.
pub const QUICK_TESTS: usize = 6;

/// An edit that is no fix is still run on this many failing and this many passing tests, to weigh
/// it as a clue.
pub const TESTS_FOR_A_CLUE: usize = 10;

// ---- The condition under which a program fails ----

/// The fresh inputs that are run on each side of a condition. One that is wrong on a tenth of a
/// side survives that less than once in 500.
pub const TESTS_OF_A_SIDE: usize = 60;

/// With fewer inputs on a side, a condition may fit by accident.
pub const FEWEST_ON_A_SIDE: usize = 8;

/// The most inputs that are made to find those of one side.
pub const DRAWS_FOR_A_SIDE: usize = 1200;

/// The most conditions that are tested. A bound such as `n >= 7` takes a few to settle.
pub const MOST_CONDITIONS: usize = 8;

/// Only a slow program or generator needs this long, and the edits need the rest.
pub const TIME_FOR_A_CONDITION: Duration = Duration::from_secs(2);

/// The most inputs of a generator from which the names of its values are drafted.
pub const MOST_DRAFTED_TESTS: usize = 40;

// ---- Verifying a fix ----

/// A fix's search gets twice as long as the failure took to find, but at least this, so that a
/// quick failure does not make a weak test.
pub const USUAL_SEARCH: Duration = Duration::from_secs(3);

/// With less time left there is no search, and no fix is offered.
pub const SHORTEST_SEARCH: Duration = Duration::from_secs(1);

/// A fix's search gets at most this share of the time that is left, since a search may overrun its
/// own.
pub const SEARCH_SHARE: f64 = 0.75;

/// Cases at the limits are started for this long. They are slow, and show mostly the same.
pub const TIME_AT_LIMITS: Duration = Duration::from_secs(1);

/// This many cases at the limits are started in any case, since an edit may fail only there.
pub const FEWEST_AT_LIMITS: u64 = 2;

/// The share of the time that is left after which they are given up, so that a search can follow.
pub const SHARE_AT_LIMITS: f64 = 0.5;

/// A fix must pass this many different inputs, if the problem has them. Fewer are no evidence.
pub const FEWEST_INPUTS: u64 = 50;

/// The suite counts towards those. But it has chosen the edit, so this many must come from its search.
pub const FEWEST_FRESH_INPUTS: u64 = 15;

/// An edit that mends fewer inputs than this may do so by chance.
pub const MANY_MENDED: usize = 8;

/// A less likely edit is far-fetched. Some thousand are tried, so one may fit the suite by chance.
pub const LEAST_CREDIBLE_PRIOR: f64 = 0.0005;

/// The mutants of failing inputs on which a far-fetched edit is tried, and the most time for them.
pub const MOST_NEARBY: usize = 1_500;
pub const TIME_NEARBY: Duration = Duration::from_millis(700);

/// The search of an edit that is far-fetched or mends few inputs must be this many times as long as one that the
/// original fails. An edit that changes nothing then passes less than once in a hundred.
pub const SEARCH_MARGIN: u64 = 5;
