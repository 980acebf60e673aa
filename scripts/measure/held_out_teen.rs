//! Teen Shark mistakes that were written after the generators were frozen, on a solver of their
//! own: a list of waiting states.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Flaw {
    MemoCellHeadingDepth,
    MemoChecksum,
    MemoScoreAndDepth,
    BoundThreeLargest,
    BoundEightEach,
    BoundHalfOfTheRest,
    StackOfTwelve,
    QueueOfThirtyTwo,
    BeamOfEight,
    StopsAfterTwelveMeals,
    SkipsTwoSmallMeals,
    NoJumpOverTwoEmpty,
    ShortDiagonalsUp,
    CornerMeansNoFish,
    LastFishRests,
    ScoreInSevenBits,
    EightTurnsToTwo,
    TurnsOnceAtShark,
    SixteenNeverEatenLate,
    SameCellThriceIsALoop,
}

use Flaw::*;

#[rustfmt::skip]
pub const ALL: &[Flaw] = &[
    MemoCellHeadingDepth, MemoChecksum, MemoScoreAndDepth, BoundThreeLargest, BoundEightEach,
    BoundHalfOfTheRest, StackOfTwelve, QueueOfThirtyTwo, BeamOfEight, StopsAfterTwelveMeals,
    SkipsTwoSmallMeals, NoJumpOverTwoEmpty, ShortDiagonalsUp, CornerMeansNoFish, LastFishRests,
    ScoreInSevenBits, EightTurnsToTwo, TurnsOnceAtShark, SixteenNeverEatenLate,
    SameCellThriceIsALoop,
];

/// Just after a meal.
#[derive(Clone, Copy, Default)]
struct State {
    /// Numbers, with 0 for none, and headings from 0.
    cells: [(usize, usize); 16],
    meals_in: [u8; 16],
    shark: usize,
    heading: usize,
    score: usize,
    meals: usize,
    last_meal: usize,
}

fn ahead(cell: usize, heading: usize, distance: isize) -> Option<usize> {
    let row = cell as isize / 4 + [-1, -1, 0, 1, 1, 1, 0, -1][heading] * distance;
    let column = cell as isize % 4 + [0, -1, -1, -1, 0, 1, 1, 1][heading] * distance;
    ((0..4).contains(&row) && (0..4).contains(&column)).then(|| (row * 4 + column) as usize)
}

/// From the numbers of the input.
pub fn answer(flaw: Flaw, input: &[usize]) -> usize {
    let cells = std::array::from_fn(|cell| (input[2 * cell], input[2 * cell + 1] - 1));
    let mut waiting = VecDeque::from([State {
        cells,
        ..State::default()
    }
    .eating(0)]);
    let (mut best, mut seen, mut level) = (0, HashSet::new(), 0);
    while let Some(first) = waiting.front() {
        if flaw == BeamOfEight && first.meals > level {
            level = first.meals;
            waiting
                .make_contiguous()
                .sort_by_key(|it| Reverse(it.score));
            waiting.truncate(8);
        }
        let state = match flaw {
            QueueOfThirtyTwo | BeamOfEight => waiting.pop_front(),
            _ => waiting.pop_back(),
        };
        let state = state.expect("one is waiting");
        best = best.max(if flaw == ScoreInSevenBits {
            state.score % 128
        } else {
            state.score
        });
        if state.memo_key(flaw).is_some_and(|key| !seen.insert(key)) || state.bound(flaw) <= best {
            continue;
        }
        let next = state.swum(flaw).choices(flaw);
        if flaw == StopsAfterTwelveMeals && state.meals >= 12 && next.is_empty() {
            break;
        }
        waiting.extend(next.into_iter().rev());
        match flaw {
            StackOfTwelve => waiting.truncate(12),
            QueueOfThirtyTwo => waiting.truncate(32),
            _ => {}
        }
    }
    best
}

impl State {
    fn eating(mut self, cell: usize) -> State {
        (self.last_meal, self.heading) = std::mem::take(&mut self.cells[cell]);
        self.meals_in[cell] += 1;
        State {
            shark: cell,
            score: self.score + self.last_meal,
            meals: self.meals + 1,
            ..self
        }
    }

    fn memo_key(&self, flaw: Flaw) -> Option<[usize; 3]> {
        let checksum = (1..)
            .zip(self.cells)
            .map(|(weight, it)| weight * it.0)
            .sum();
        match flaw {
            MemoCellHeadingDepth => Some([self.shark, self.heading, self.meals]),
            MemoChecksum => Some([checksum, self.shark, 0]),
            MemoScoreAndDepth => Some([self.score, self.meals, self.heading]),
            _ => None,
        }
    }

    /// The most that this state is thought to lead to.
    fn bound(&self, flaw: Flaw) -> usize {
        let mut left = self.cells.map(|it| it.0);
        left.sort_unstable();
        self.score
            + match flaw {
                BoundThreeLargest => left[13..].iter().sum(),
                BoundEightEach => 8 * (16 - self.meals),
                BoundHalfOfTheRest => left.iter().sum::<usize>().div_ceil(2),
                _ => 136,
            }
    }

    fn swum(mut self, flaw: Flaw) -> State {
        for fish in (1..=16).filter(|_| flaw != LastFishRests || self.meals < 15) {
            let Some(from) = self.cells.iter().position(|it| it.0 == fish) else {
                continue;
            };
            for _ in 0..8 {
                let heading = self.cells[from].1;
                let to = ahead(from, heading, 1);
                if let Some(to) = to.filter(|&to| to != self.shark) {
                    self.cells.swap(from, to);
                    break;
                }
                self.cells[from].1 = if flaw == EightTurnsToTwo && heading == 7 {
                    1
                } else {
                    (heading + 1) % 8
                };
                if flaw == TurnsOnceAtShark
                    && to.is_some()
                    && ahead(from, (heading + 1) % 8, 1).is_none()
                {
                    break;
                }
            }
        }
        self
    }

    fn choices(self, flaw: Flaw) -> Vec<State> {
        let line: Vec<_> = (1..4)
            .map_while(|it| ahead(self.shark, self.heading, it))
            .collect();
        let is_allowed = |&(index, &cell): &(usize, &usize)| match (flaw, self.cells[cell].0) {
            (_, 0) => false,
            (SkipsTwoSmallMeals, fish) => fish + self.last_meal > 4,
            (NoJumpOverTwoEmpty, _) => {
                index < 2 || line[..2].iter().any(|&it| self.cells[it].0 != 0)
            }
            (ShortDiagonalsUp, _) => index < 2 || self.heading != 7,
            (CornerMeansNoFish, _) => cell != 0,
            (SixteenNeverEatenLate, fish) => fish < 16 || self.meals < 8,
            (SameCellThriceIsALoop, _) => self.meals_in[cell] < 2,
            _ => true,
        };
        line.iter()
            .enumerate()
            .filter(is_allowed)
            .map(|(_, &cell)| self.eating(cell))
            .collect()
    }
}
