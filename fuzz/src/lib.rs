//! What the fuzz targets share: valid boards from any bytes, and the properties that they check.

use std::sync::Mutex;

use arbitrary::Unstructured;
use sharkfuzz::internals::problem::Problem;
use sharkfuzz::internals::problem::baby_shark::{self, BabyShark};
use sharkfuzz::internals::problem::teen_shark::{self, Fish, TeenShark};
use sharkfuzz::internals::shrink::{Budget, shrink};
use sharkfuzz::internals::text::decode;

const SHRINK_RUNS: u64 = 60;

/// Bytes that spell a board are that board, so the regression corpus serves as seeds.
pub fn baby_board(bytes: &[u8]) -> baby_shark::Board {
    BabyShark.parse(&decode(bytes)).unwrap_or_else(|_| {
        let mut source = Unstructured::new(bytes);
        let n = draw(&mut source, 2, 20);
        let shark = draw(&mut source, 0, n * n - 1);
        let mut cells: Vec<_> = (0..n * n).map(|_| draw(&mut source, 0, 6) as u8).collect();
        cells[shark] = 9;
        baby_shark::Board::new(n, cells).expect("one shark among fish and water")
    })
}

pub fn teen_board(bytes: &[u8]) -> teen_shark::Board {
    TeenShark.parse(&decode(bytes)).unwrap_or_else(|_| {
        let mut source = Unstructured::new(bytes);
        let mut numbers: Vec<u8> = (1..=16).collect();
        let fish = std::array::from_fn(|cell| Fish {
            number: numbers.remove(draw(&mut source, 0, 15 - cell)),
            direction: draw(&mut source, 1, 8) as u8,
        });
        teen_shark::Board::new(fish).expect("each number once")
    })
}

fn draw(source: &mut Unstructured, least: usize, most: usize) -> usize {
    source.int_in_range(least..=most).unwrap_or(least)
}

/// Any bytes are refused, or give an input that survives printing.
pub fn check_parser<P: Problem>(problem: &P, bytes: &[u8]) {
    if let Ok(input) = problem.parse(&decode(bytes)) {
        check_round_trip(problem, &input);
    }
}

pub fn check_round_trip<P: Problem>(problem: &P, input: &P::Input) {
    let text = problem.print(input);
    let again = problem
        .parse(&text)
        .unwrap_or_else(|error| panic!("{error}:\n{text}"));
    assert_eq!(problem.print(&again), text);
    assert_eq!(problem.size(&again), problem.size(input));
}

/// Every candidate is valid and smaller than the best so far. `choices` say which ones fail.
pub fn check_shrinker<P: Problem>(problem: &P, input: P::Input, choices: &[u8]) {
    let state = Mutex::new((problem.size(&input), choices.iter().rev()));
    let test = |candidate: &P::Input| {
        let (best, choices) = &mut *state.lock().unwrap();
        check_round_trip(problem, candidate);
        assert!(problem.size(candidate) < *best);
        let fails = choices.next().is_some_and(|choice| choice % 3 == 0);
        if fails {
            *best = problem.size(candidate);
        }
        fails
    };
    let budget = Budget {
        runs: SHRINK_RUNS,
        ..Budget::default()
    };
    let shrunk = shrink(problem, input, budget, &test);
    assert_eq!(problem.size(&shrunk.input), state.lock().unwrap().0);
}
