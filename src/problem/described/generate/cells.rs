//! Fills arrays, strings and grids with patterns.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::palette::Palette;
use super::recipe::Mood;
use super::{Rng, pick};
use crate::problem::described::tree::{Cells, Domain};

/// Draws the values of one collection.
pub struct Painter<'a> {
    pub domain: &'a Domain,
    pub palette: Palette,
    pub mood: Mood,
    pub rng: &'a mut Rng,
}

impl Painter<'_> {
    pub fn draw(&mut self) -> i64 {
        self.palette.draw(self.domain, self.rng)
    }

    fn draws(&mut self, length: usize) -> Vec<i64> {
        (0..length).map(|_| self.draw()).collect()
    }

    /// Two values that differ if the domain allows it.
    fn pair(&mut self) -> [i64; 2] {
        let (first, second) = (self.draw(), self.draw());
        let next = self
            .domain
            .at((self.domain.rank(first) + 1) % self.domain.count());
        [first, if second == first { next } else { second }]
    }

    /// `earlier` is the last array or string before this one.
    pub fn cells(
        &mut self,
        cells: &Cells,
        rows: usize,
        columns: usize,
        earlier: &[i64],
    ) -> Vec<i64> {
        let length = rows * columns - cells.once.len();
        let motif = || self.motif(&cells.values.notation, earlier, length);
        let mut values = if let Some(mut values) = cells.rows.is_none().then(motif).flatten() {
            if cells.is_distinct {
                self.domain.spread(&mut values);
            }
            values
        } else if cells.is_distinct {
            self.distinct(length)
        } else if cells.rows.is_some() && length > 0 && self.mood != Mood::Uniform {
            self.grid(length, columns)
        } else {
            self.row(length)
        };
        for &value in &cells.once {
            let (anywhere, end) = (self.rng.random_range(0..=values.len()), values.len());
            let corners = [(12, anywhere), (1, 0), (1, end), (1, end.min(columns - 1))];
            let place = if self.mood == Mood::Uniform {
                anywhere
            } else {
                pick(self.rng, &corners)
            };
            // A swap and not an insertion, so that the pattern of a grid stays in line.
            values.push(value);
            values.swap(place, end);
        }
        if cells.is_sorted {
            values.sort_unstable();
        }
        values
    }

    pub fn distinct(&mut self, length: usize) -> Vec<i64> {
        let mut values = self.draws(length);
        self.domain.spread(&mut values);
        values.shuffle(self.rng);
        if self.mood.is_plain() {
            return self.in_order(values);
        } else if self.rng.random() {
            self.arrange(&mut values);
        }
        values
    }

    fn in_order(&self, mut values: Vec<i64>) -> Vec<i64> {
        match self.mood {
            Mood::Rising => values.sort_unstable(),
            Mood::Falling => values.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        values
    }

    pub fn row(&mut self, length: usize) -> Vec<i64> {
        if length < 2 || self.mood.is_plain() {
            let values = self.draws(length);
            return self.in_order(values);
        }
        let (pair, places) = (self.pair(), 0..length);
        let longest = pick(self.rng, &[(2, 3), (1, length.isqrt() + 1)]);
        let period = self.rng.random_range(2..=longest);
        let mut values = match self.rng.random_range(0..20) {
            0 | 1 => vec![pair[0]; length],
            2 | 3 => {
                let word = [pair.to_vec(), self.draws(period - 2)].concat();
                word.into_iter().cycle().take(length).collect()
            }
            4 => {
                let mut values = self.draws(length);
                (0..length / 2).for_each(|place| values[length - 1 - place] = values[place]);
                values
            }
            5 => {
                let runs = self.draws(length / period + 1);
                places.map(|place| runs[place / period]).collect()
            }
            6 => {
                let few = self.draws(period);
                places
                    .map(|_| few[self.rng.random_range(0..period)])
                    .collect()
            }
            // The Thue-Morse word, on which hashes modulo 2^64 collide.
            7 => places
                .map(|place| pair[place.count_ones() as usize % 2])
                .collect(),
            8..=12 => {
                let mut values = self.draws(length);
                self.arrange(&mut values);
                values
            }
            _ => return self.draws(length),
        };
        if self.rng.random_ratio(1, 4) {
            let anywhere = self.rng.random_range(0..length);
            values[pick(self.rng, &[(2, anywhere), (1, 0), (2, length - 1)])] = pair[1];
        }
        values
    }

    /// Puts the values in a telling order.
    fn arrange(&mut self, values: &mut [i64]) {
        let length = values.len();
        if length < 2 {
            return;
        }
        let mut place = || self.rng.random_range(0..length);
        let (here, there) = (place(), place());
        let order = self.rng.random_range(0..8);
        if order > 1 {
            values.sort_unstable();
        }
        match order {
            0 => values.chunks_mut(here.isqrt() + 2).for_each(|run| {
                run.sort_unstable();
                if self.rng.random() {
                    run.reverse();
                }
            }),
            1 => {
                values.sort_unstable_by_key(|&value| std::cmp::Reverse(value));
                let (rising, falling): (Vec<_>, Vec<_>) = (0..length).partition(|i| i % 2 == 1);
                let peak = rising
                    .into_iter()
                    .rev()
                    .chain(falling)
                    .map(|place| values[place]);
                values.copy_from_slice(&peak.collect::<Vec<_>>());
            }
            2 => values.swap(here, there),
            3 => values.rotate_left(here),
            4 => (1..length / 2)
                .step_by(2)
                .for_each(|low| values.swap(low, length - low)),
            _ => {}
        }
        if self.rng.random() {
            values.reverse();
        }
    }

    fn grid(&mut self, length: usize, columns: usize) -> Vec<i64> {
        let [mut floor, wall] = self.pair();
        if self.rng.random() {
            floor = self.domain.simplest();
        }
        let (rows, pattern) = (length.div_ceil(columns), self.rng.random_range(0..16));
        let (density, is_plain) = (self.rng.random_range(1..=7), self.rng.random::<bool>());
        let mut values = Vec::with_capacity(length);
        for (row, column) in (0..length).map(|place| (place / columns, place % columns)) {
            let is_wall = match pattern {
                0 => (row + column) % 2 == 1,
                1 => column % 2 == 1,
                2 => row == 0 || column == 0 || row == rows - 1 || column == columns - 1,
                // One corridor that winds through the whole grid.
                3 => row % 2 == 1 && column != if row % 4 == 1 { columns - 1 } else { 0 },
                4..=9 => self.rng.random_ratio(density, 10),
                _ => return self.row(length),
            };
            values.push(match is_wall {
                true if is_plain => wall,
                true => self.draw(),
                false => floor,
            });
        }
        values
    }
}

/// Lowers values until their sum is at most `limit`, which the lowest values are known to meet.
pub fn fit_sum(values: &mut [i64], domain: &Domain, limit: i128, rng: &mut Rng) {
    let low = i128::from(domain.at(0));
    let above: i128 = values.iter().map(|&value| i128::from(value) - low).sum();
    let mut spare = limit - low * values.len() as i128;
    if above <= spare {
        return;
    }
    // Either all shrink in proportion, or the first ones keep their values and the rest pay.
    let divisor = if rng.random_ratio(3, 4) {
        (above / spare.max(1)).max(1)
    } else {
        1
    };
    for value in values.iter_mut() {
        let wanted = low + ((i128::from(*value) - low + divisor - 1) / divisor).min(spare);
        let is_member = domain.holds(wanted as i64);
        *value = domain.at(domain.rank(wanted as i64) - i128::from(!is_member));
        spare -= i128::from(*value) - low;
    }
}
