//! Known ways to get a problem wrong.

use std::ops::RangeInclusive;

use super::AnyInput;

/// A problem's catalogue, and the faulty solver that can make each mistake in it.
#[derive(Clone, Copy)]
pub struct Mistakes {
    pub listed: &'static [Mistake],
    /// The listed ones, and after them the same kinds with every other constant.
    pub variants: &'static [Mistake],
    /// What a program with the variant of this index does on an input.
    pub outcome: fn(usize, &AnyInput) -> Outcome,
}

/// One catalogued way to get a problem wrong.
#[derive(Debug, Clone)]
pub struct Mistake {
    /// With its constant, if it has one: `infinity_99`.
    pub name: String,
    /// Shared by mistakes that differ only in a constant: `infinity`.
    pub kind: &'static str,
    pub constant: Option<usize>,
    /// The cause, with `#` for the constant.
    wording: &'static str,
}

impl Mistake {
    /// Completes "The program ...": `treats a distance of 99 or more as unreachable`.
    pub fn cause(&self, constant: &str) -> String {
        self.wording.replace('#', constant)
    }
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

/// A flaw, its name and its cause.
pub type Single<Flaw> = (Flaw, &'static str, &'static str);

/// A flaw that takes a constant, its kind, the likely constants, all that are worth telling apart,
/// and its cause with `#` for the constant.
pub type Family<Flaw> = (
    fn(usize) -> Flaw,
    &'static str,
    &'static [usize],
    RangeInclusive<usize>,
    &'static str,
);

/// Mistakes, each with the switch that gives it to a problem's faulty solver.
pub struct Catalogue<Flaw> {
    /// The listed mistakes, and after them their kinds with every other constant.
    pub variants: Vec<Mistake>,
    /// In the same order.
    pub flaws: Vec<Flaw>,
    listed: usize,
}

impl<Flaw: Copy> Catalogue<Flaw> {
    pub fn new(singles: &[Single<Flaw>], families: &[Family<Flaw>]) -> Self {
        let single = |&(flaw, kind, wording): &Single<Flaw>| {
            let (name, constant) = (kind.into(), None);
            (
                flaw,
                Mistake {
                    name,
                    kind,
                    constant,
                    wording,
                },
            )
        };
        let mut listed: Vec<_> = singles.iter().map(single).collect();
        let mut others = Vec::new();
        for (flaw, kind, likely, all, wording) in families {
            let member = |number: usize| {
                let mistake = Mistake {
                    name: format!("{kind}_{number}"),
                    kind,
                    constant: Some(number),
                    wording,
                };
                (flaw(number), mistake)
            };
            listed.extend(likely.iter().copied().map(member));
            others.extend(all.clone().filter(|it| !likely.contains(it)).map(member));
        }
        let count = listed.len();
        let (flaws, variants) = listed.into_iter().chain(others).unzip();
        Catalogue {
            variants,
            flaws,
            listed: count,
        }
    }

    pub fn listed(&self) -> &[Mistake] {
        &self.variants[..self.listed]
    }

    pub fn mistakes(&'static self, outcome: fn(usize, &AnyInput) -> Outcome) -> Mistakes {
        Mistakes {
            listed: self.listed(),
            variants: &self.variants,
            outcome,
        }
    }
}
