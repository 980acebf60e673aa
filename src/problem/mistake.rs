/// One catalogued way to get a problem wrong.
#[derive(Debug, Clone)]
pub struct Mistake {
    /// With its constant, if it has one: `infinity_99`.
    pub name: String,
    /// Shared by mistakes that differ only in a constant: `infinity`.
    pub kind: &'static str,
    /// Completes "The program ...": `treats a distance of 99 or more as unreachable`.
    pub cause: String,
}

/// What a program does on one input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    Prints(i64),
    Hangs,
    Crashes,
}

impl Outcome {
    pub fn of_output(output: &str) -> Option<Self> {
        output.trim().parse().ok().map(Outcome::Prints)
    }
}
