//! Baby Shark mistakes that were written after the generators were frozen, on a solver of their
//! own: a table of distances, and then a scan of the board.

use std::collections::VecDeque;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Flaw {
    KeyInShort,
    KeyInFloat,
    DistanceInSixBits,
    CellInByte,
    InfinityHalfTheCells,
    SentinelThreeN,
    Sentinel177,
    FourSweeps,
    NSweeps,
    SearchNearLastTrip,
    ColumnMaskInShort,
    TieByStraightLine,
    TieByNearestColumn,
    KeepsHeading,
    LastCellNeverWins,
    LastCellUnread,
    MealOfGrowthStays,
    AppetiteCappedAtFive,
    LeavesLastFish,
    CountsFoodUpToFive,
    StartHoldsATwo,
    NoTwoEqualInARow,
    TimeInTenBits,
    WallsUpdatedAtEvenSizes,
}

use Flaw::*;

#[rustfmt::skip]
pub const ALL: &[Flaw] = &[
    KeyInShort, KeyInFloat, DistanceInSixBits, CellInByte, InfinityHalfTheCells, SentinelThreeN,
    Sentinel177, FourSweeps, NSweeps, SearchNearLastTrip, ColumnMaskInShort, TieByStraightLine,
    TieByNearestColumn, KeepsHeading, LastCellNeverWins, LastCellUnread, MealOfGrowthStays,
    AppetiteCappedAtFive, LeavesLastFish, CountsFoodUpToFive, StartHoldsATwo, NoTwoEqualInARow,
    TimeInTenBits, WallsUpdatedAtEvenSizes,
];

const FAR: usize = 1 << 20;

struct Game {
    flaw: Flaw,
    n: usize,
    cells: Vec<usize>,
    shark: usize,
    size: usize,
    last_move: isize,
    last_trip: usize,
}

/// From the numbers of the input.
pub fn answer(flaw: Flaw, input: &[usize]) -> usize {
    let (n, mut cells) = (input[0], input[1..].to_vec());
    let shark = cells.iter().position(|&it| it == 9).expect("a valid board");
    cells[shark] = if flaw == StartHoldsATwo { 2 } else { 0 };
    if flaw == LastCellUnread && n == 20 {
        cells[399] = 0;
    }
    let mut game = Game {
        flaw,
        n,
        cells,
        shark,
        size: 2,
        last_move: 0,
        last_trip: n,
    };
    let (mut eaten, mut time) = (0, 0);
    while let Some((cell, trip)) = game.next_meal() {
        (time, eaten) = (time + trip, eaten + 1);
        let grows = eaten == game.size || (flaw == AppetiteCappedAtFive && eaten == 5);
        if !(grows && flaw == MealOfGrowthStays) {
            game.cells[cell] = 0;
        }
        if grows {
            (game.size, eaten) = (game.size + 1, 0);
        }
        game.last_move = cell as isize - game.shark as isize;
        (game.shark, game.last_trip) = (cell, trip);
    }
    if flaw == TimeInTenBits {
        time % 1024
    } else {
        time
    }
}

impl Game {
    fn next_meal(&self) -> Option<(usize, usize)> {
        let n = self.n;
        let has = |sizes: std::ops::RangeInclusive<usize>| {
            self.cells.iter().filter(|it| sizes.contains(it)).count()
        };
        match self.flaw {
            LeavesLastFish if self.size > 2 && has(1..=6) == 1 => return None,
            CountsFoodUpToFive if has(1..=5) == 0 => return None,
            _ => {}
        }
        let distances = self.distances();
        let is_food =
            |&cell: &usize| (1..self.size).contains(&self.cells[cell]) && cell != self.shark;
        let food = (0..n * n)
            .filter(is_food)
            .filter(|&cell| distances[cell] < FAR);
        let food = food.filter(|&cell| self.flaw != LastCellNeverWins || cell != 399);
        let cell = food.min_by_key(|&cell| self.key(cell, distances[cell]))?;
        let trip = distances[cell];
        let gives_up = match self.flaw {
            InfinityHalfTheCells => n > 4 && trip >= n * n / 2,
            SentinelThreeN => trip == 3 * n,
            Sentinel177 => trip == 177,
            SearchNearLastTrip => trip > self.last_trip + 4 * n,
            _ => false,
        };
        (!gives_up).then_some((cell, trip))
    }

    fn key(&self, cell: usize, trip: usize) -> (i64, usize) {
        let (row, column) = (cell / self.n, cell % self.n);
        let (down, across) = (
            row.abs_diff(self.shark / self.n),
            column.abs_diff(self.shark % self.n),
        );
        match self.flaw {
            KeyInShort => (((trip * 400 + cell) as i16).into(), 0),
            KeyInFloat => (
                (trip * 1_000_000 + row * 1000 + column) as f32 as i64,
                FAR - cell,
            ),
            DistanceInSixBits => (trip as i64 % 64, cell),
            CellInByte => (trip as i64, cell % 256),
            TieByStraightLine => (trip as i64, down * down + across * across),
            TieByNearestColumn => (trip as i64, row * self.n + across),
            KeepsHeading if trip == 1 && cell as isize - self.shark as isize == self.last_move => {
                (0, 0)
            }
            _ => (trip as i64, cell),
        }
    }

    fn steps_from(&self, from: usize) -> impl Iterator<Item = usize> {
        let n = self.n;
        let beside = [
            (from >= n, from.wrapping_sub(n)),
            (!from.is_multiple_of(n), from.wrapping_sub(1)),
            (from % n < n - 1, from + 1),
            (from + n < n * n, from + n),
        ];
        let beside = beside
            .into_iter()
            .filter_map(|(is_inside, to)| is_inside.then_some(to));
        beside.filter(move |&to| match self.flaw {
            NoTwoEqualInARow if [self.cells[from], self.cells[to]] == [self.size; 2] => false,
            WallsUpdatedAtEvenSizes => self.cells[to] <= self.size / 2 * 2,
            ColumnMaskInShort if to % n >= 16 && self.cells[to - 16] > self.size => false,
            _ => self.cells[to] <= self.size,
        })
    }

    fn distances(&self) -> Vec<usize> {
        let cells = self.n * self.n;
        let mut distances = vec![FAR; cells];
        distances[self.shark] = 0;
        // Cells to relax: sweeps down and up the board, or else an ordinary queue.
        let sweeps = match self.flaw {
            FourSweeps => 4,
            NSweeps => self.n,
            _ => 0,
        };
        let sweep = |step: usize| {
            if (step / cells).is_multiple_of(2) {
                step % cells
            } else {
                cells - 1 - step % cells
            }
        };
        let mut queue: VecDeque<_> = [self.shark]
            .into_iter()
            .chain((0..sweeps * cells).map(sweep))
            .collect();
        while let Some(from) = queue.pop_front() {
            for to in self.steps_from(from) {
                if distances[from] + 1 < distances[to] {
                    distances[to] = distances[from] + 1;
                    queue.extend((sweeps == 0).then_some(to));
                }
            }
        }
        distances
    }
}
