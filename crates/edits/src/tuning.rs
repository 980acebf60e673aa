//! The numbers of this crate that were chosen, and that no format, protocol or system dictates.
//!
//! Each is an estimate with its reason, unless it names a measurement or a source.
//! The weights of single edits stand at their rules in `kinds`. They only rank an edit among those
//! of its kind, and follow the counts behind [`share_of_fixes`] where those are large enough.

use crate::EditKind;

// ---- Reading a source ----

/// A longer source gets no edits. Contests take no such source.
pub const LONGEST_SOURCE: usize = 512 << 10;

/// Deeper nodes are left alone, so that no walk up or down the tree takes long.
pub const DEEPEST_NODE: usize = 100;

/// How many names are followed to their definitions, which may be circular.
pub const MOST_DEFINITION_STEPS: usize = 12;

/// Only this much of the reference is read. It is more than any but a bundled library has.
pub const LONGEST_REFERENCE: usize = 64 << 10;

/// The most words, strings or numbers that are taken from the reference or from an answer.
pub const MOST_OF_A_MATERIAL: usize = 40;

/// The variables on the writer's mind are looked for among this many names to each side of a place.
pub const NEAR_MENTIONS: usize = 120;

/// The most variables that count as near a place, which keeps the work for one place bounded.
pub const MOST_NEAR_VARIABLES: usize = 20;

// ---- How many edits are made ----

/// The most nodes that get edits, which is about 500 lines of code that can run.
pub const MOST_EDITED_NODES: usize = 5_000;

/// The most nodes that get new clauses and terms. With more, each such edit is too unlikely to be kept.
pub const MOST_GUESSED_NODES: usize = 1_200;

/// No search has time to screen more edits.
pub const MOST_EDITS: usize = 5_000;

/// The variables tried as a new term or in a new clause.
pub const MOST_TERMS: usize = 4;

/// The values of one condition that get a clause of their own.
pub const MOST_SUBJECTS: usize = 4;

/// A longer expression is not used a second time by mistake or by need.
pub const LONGEST_BORROWED: usize = 20;

/// The reference's numbers that are tried in one place.
pub const MOST_NEW_CONSTANTS: usize = 4;

/// The names of one statement that are exchanged in pairs.
pub const MOST_EXCHANGED_NAMES: usize = 6;

/// A problem has one modulus, and a source seldom divides by more large numbers than this.
pub const MOST_MODULI: usize = 3;

/// The variables that are each widened alone. Each costs a pass over the source, and often a build.
pub const MOST_WIDENED: usize = 30;

/// A variable of Java that needs more casts back to `int` is a position, and does not overflow.
pub const MOST_NARROWINGS: usize = 3;

/// The last prints of a source, of which several are removed at once.
pub const MOST_PRINTS: usize = 10;

/// The variables tried as an answer that is never printed.
pub const MOST_PRINTED_VARIABLES: usize = 5;

/// A longer statement is not there by mistake.
pub const MOST_REMOVED_LINES: usize = 6;

/// How many statements one is moved past.
pub const FARTHEST_MOVE: usize = 5;

// ---- Which edits are made ----

/// Enough for the usual tolerance of 1e-9.
pub const AMPLE_DECIMALS: usize = 10;

/// A smaller constant is seldom meant to be more than any answer.
pub const LEAST_SENTINEL: f64 = 9_999.0;

/// A constant of this size may be a threshold that inputs seldom cross. Any search crosses a lower
/// one often.
pub const LARGE_CONSTANT: f64 = 20.0;

/// A table of this length holds whatever a short one was meant for, since few problems have more
/// than a million items.
pub const AMPLE_LENGTH: u64 = 1_000_005;

/// A shorter array has a place for each direction or each field, and not for each item.
pub const SHORTEST_LENGTH: u64 = 5;

/// A smaller divisor takes digits or parities. The smallest usual modulus is 10007.
pub const LEAST_MODULUS: f64 = 1000.0;

/// The other names tried for one use of a name. Without a bound these edits would outnumber all
/// others.
pub const MOST_REPLACEMENTS: usize = 7;

/// The other words tried for one string. Answers have only a few fixed words.
pub const MOST_WORDS: usize = 8;

/// A longer expression is not quoted whole in an edit's summary, which must fit a line.
pub const LONGEST_QUOTE: usize = 60;

// ---- Mutant schemata ----

/// The bytes of edited code in one program. A Java method holds 64 KB of bytecode.
pub const SCHEMA_ROOM: usize = 40_000;

/// A larger edit would crowd out hundreds of small ones, and gets a build of its own.
pub const LARGEST_SHARE_OF_SCHEMA: f64 = 0.25;

/// The bytes of code that choosing an edit adds to the edit's own.
pub const COST_OF_A_CHOICE: usize = 25;

/// What a copied C++ lambda counts for: each copy has a type of its own, for which templates are
/// compiled anew.
pub const COST_OF_A_LAMBDA: usize = 2_500;

// ---- How likely an edit is ----

/// How a line's traits change the chance of its edits. Those after the first were fitted together,
/// by conditional logistic regression, to the lines that the authors of real wrong submissions changed.
pub mod lines {
    /// A template's reader has many comparisons, which would crowd out the solution's few.
    pub const IN_A_TEMPLATE: f64 = 0.02;

    pub const IN_A_HELPER: f64 = 0.4;

    /// Lines are alike if they differ only in their names.
    pub const LIKE_ANOTHER_LINE: f64 = 0.4;
    pub const LIKE_THE_REFERENCE: f64 = 0.45;

    pub const READING: f64 = 0.45;
    pub const PRINTING: f64 = 1.8;
    pub const BEFORE_A_PRINT: f64 = 1.7;
    pub const WITH_A_LARGE_NUMBER: f64 = 1.9;
}

/// This is added to the total weight of a kind's edits, so that a kind with few places in a source
/// is less likely as a whole.
pub const KIND_WEIGHT_PADDING: f64 = 2.0;

/// The share of one-edit fixes that are of a kind, where a source has many places for it. They were
/// fitted to the even-numbered contests of ConDefects and Codeflaws, two sets of real wrong
/// submissions with their authors' fixes.
pub fn share_of_fixes(kind: EditKind) -> f64 {
    match kind {
        EditKind::OffByOne => 0.16,
        EditKind::Comparison => 0.14,
        EditKind::Name => 0.1,
        EditKind::Removal | EditKind::Text => 0.08,
        EditKind::WiderType | EditKind::Constant => 0.06,
        EditKind::Arithmetic | EditKind::Clause | EditKind::Size => 0.05,
        EditKind::Output | EditKind::Logic | EditKind::Call | EditKind::Modulus => 0.04,
        EditKind::Bound | EditKind::Term | EditKind::Branch => 0.035,
        EditKind::Reset | EditKind::Order => 0.022,
    }
}

/// How likely several edits are together, beside one of them alone.
pub mod together {
    /// The same change wherever it fits on one line, such as `<` to `<=` at both ends of a range.
    pub const REPEATED_ON_A_LINE: f64 = 0.3;

    /// The same change to each copy of an expression, such as a sentinel that is written twice.
    pub const REPEATED_IN_ONE_SETTING: f64 = 0.1;

    /// The same change on neighbouring lines.
    pub const REPEATED_NEARBY: f64 = 0.05;

    /// Lines are neighbours if they are at most this far apart.
    pub const NEAR_LINES: usize = 2;

    /// Whoever repeats a slip more often than this means it.
    pub const MOST_REPEATS: usize = 8;

    /// The share of a line's fixes that take two different changes.
    pub const TWO_ON_A_LINE: f64 = 0.4;

    /// The likeliest edits of a line, which are tried in pairs.
    pub const MOST_PAIRED: usize = 12;
}

/// The edits that only suspect lines get.
pub mod guesses {
    /// About as many as the time of a search allows, after the usual edits.
    pub const MOST_GUESSES: usize = 4_000;

    /// The chance that a guess mends a faulty line, beside that of its usual edits.
    pub const SHARE_OF_GUESSES: f64 = 0.25;

    /// The operands that are taken from around a place.
    pub const MOST_VARIABLES: usize = 10;
    pub const MOST_LENGTHS: usize = 3;
    pub const MOST_EXPRESSIONS: usize = 6;

    /// The reference's numbers that a value is compared with. A larger one is a size or a modulus.
    pub const MOST_LIMITS: usize = 6;
    pub const LARGEST_LIMIT: i64 = 1_000;

    /// The tests that are joined to one condition, and those that may guard one statement.
    pub const MOST_TESTS: usize = 1_000;
    pub const MOST_GUARDS: usize = 300;

    /// The variables that a new statement may change.
    pub const MOST_STEPPED: usize = 6;

    /// A solution has fewer formulas, unless it brings a library.
    pub const MOST_FORMULAS: usize = 120;

    /// A formula with more tokens or more values is the reference's own idea, and no slip.
    pub const LONGEST_FORMULA: usize = 15;
    pub const MOST_SLOTS: usize = 4;

    /// The ways in which one formula is tried in one place.
    pub const MOST_FILLINGS: usize = 12;

    /// The share of its letters that an expression keeps where a formula takes its place.
    pub const LEAST_LIKENESS: f64 = 0.3;

    /// How likely a slot of a formula takes an operand with another name than the reference's.
    pub const OTHER_NAME: f64 = 0.25;
}

// ---- Guards ----

/// The chance that one of a condition's guards is the fix, which is enough to get them all built.
pub const CHANCE_OF_A_GUARD: f64 = 0.2;

/// A longer answer is no constant that a person would print.
pub const LONGEST_GUARDED_ANSWER: usize = 20;

/// The names of a condition, and the variables tried for each. The guards number their product.
pub const MOST_GUARDED_NAMES: usize = 3;
pub const MOST_READ_VARIABLES: usize = 6;

/// The places at which a guard is tried. Input is read in the first few statements.
pub const MOST_READING_STATEMENTS: usize = 12;
