//! What the phrases in the folder `phrases` can mean. The files spell these with hyphens.

use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Heading {
    Story,
    Input,
    Output,
    Constraints,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    /// The two headings of a table with a sample.
    SamplePair,
    /// Part of the story before the samples, and their explanation after them.
    Notes,
    Aside,
    Button,
    /// What stands under a false heading "input" or "output".
    Stream,
}

/// What a stretch of a sentence about the input means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Meaning {
    // What needs no phrase.
    Formula,
    Names,
    /// Numbers or quoted letters.
    Values,
    /// An expression that is neither of those.
    Amount,
    Unknown,

    // The layout.
    /// The first line of the input or of a test has the constant 1.
    Line,
    /// So many lines.
    Lines,
    /// The lines with these first and last numbers.
    LinesBetween,
    /// Each of the lines that were announced before.
    EachLine,
    /// So many values.
    Count,
    Tests,
    TestCount,
    /// The input runs until its end, or until a line that says so.
    Until,
    /// The queries that start with this number.
    Kind,

    // What a value is.
    Integer,
    Real,
    String,
    Letter,
    List,
    /// The values of one line, taken together.
    Pairs,

    // Rules.
    AtMost,
    Below,
    AtLeast,
    Above,
    Between,
    Equal,
    Unequal,
    /// The bounds that follow are on the length.
    Length,
    LengthOf,
    LengthIs,
    NonEmpty,
    Sum,
    Magnitude,
    /// What follows is counted.
    NumberOf,
    /// What follows is about the first element.
    First,
    Decimals,
    ConsistsOf,
    Contains,
    Alphabet,
    /// With the constant 1, it is the lines that differ.
    Distinct,
    Rising,
    StrictlyRising,
    Falling,
    Permutation,
    Balanced,
    Odd,
    Prime,
    /// The strings are all as long.
    SameLength,
    MultipleOf,
    Once,
    /// At least one element has this value.
    Holds,
    /// At least, or exactly, so many elements have this value.
    HoldsAtLeast,
    HoldsExactly,
    NoLeadingZero,
    Tree,
    Simple,
    /// No two edges join the same vertices, whatever their directions.
    OneWay,
    Loopless,
    Connected,

    // What holds a sentence together.
    Open,
    Close,
    Join,
    Or,
    If,
    All,
    /// Every value of the input.
    Everything,
    /// What follows says what a value stands for.
    Gloss,
    /// What follows says the same again, more exactly.
    Restates,
    /// Names that are spoken of, not declared.
    Mention,
    /// As in "the i-th".
    Ordinal,
    /// The sentence explains the input.
    Explains,
    /// The sentence allows something, so a rule's words in it are no rule.
    Allows,
    Guarantee,
    /// A word that may restrict the input in a way that is not understood.
    Warning,
    /// A warning, except where it only says what a value stands for.
    Caution,
    /// The sentence is advice to the solver.
    Advice,
    Filler,
}

/// What is looked for anywhere in a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cue {
    Guarantee,
    /// Something follows from the rules, and so adds none.
    Theorem,
    /// The sentence says what the input holds.
    Given,
    /// The sentence says what to do, or defines a word.
    Task,
    /// The sentence says what can be done, which may be a rule of the game or a fact.
    Able,
    /// It speaks of a quantity that is worked out from the input.
    Derived,
    /// It says where in a list or a grid something stands.
    Place,
    Tree,
    Simple,
    Connected,
    Directed,
    Undirected,
    Parent,
    Permutation,
    Distinct,
    /// Something does not occur twice, in words that leave no doubt.
    Unrepeated,
    /// A fact about many values that no rule of a description states.
    Restriction,
    /// A value is even, prime or the like.
    Arithmetic,
    Sorted,
    /// Things are listed in an order, which may be that of their values.
    InOrder,
    /// A kind of input that no description states, such as a convex polygon.
    Structure,
    Several,
    /// Someone may choose freely, be it the program or a player in the story.
    FreeChoice,
    /// The sentence speaks of what the program prints.
    Answer,
    /// There may be no answer.
    Unsolvable,
    AnyCase,
    Interactive,
    Tolerance,
    TimeLimit,
    MemoryLimit,
    Seconds,
    Milliseconds,
    Kilobytes,
    Megabytes,
    Gigabytes,
}
