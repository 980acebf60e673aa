//! The reference solver: a breadth-first search on bit sets for each meal.

use super::bits::{Bits, Place, rings};
use super::board::{Board, LARGEST_FISH, START_SIZE};

pub fn solve(board: &Board) -> u32 {
    Hunt::new(board).map(|meal| meal.trip as u32).sum()
}

#[derive(Debug, Clone, Copy)]
pub struct Meal {
    pub from: Place,
    pub to: Place,
    /// In steps.
    pub trip: usize,
    /// The edible fish at that distance, the eaten one included.
    pub nearest: Bits,
}

/// The shark's meals, in order. Between them it tells how things stand.
#[derive(Debug, Clone)]
pub struct Hunt {
    /// Where the board starts with water, fish of size 1, and so on.
    by_value: [Bits; LARGEST_FISH as usize + 1],
    pub shark: Place,
    pub size: u8,
    /// Meals since the shark last grew.
    pub eaten: u8,
    /// What the shark may enter.
    pub open: Bits,
    /// What it may eat, within reach or not.
    pub food: Bits,
}

impl Hunt {
    #[inline]
    pub fn new(board: &Board) -> Self {
        let n = board.n();
        let mut by_value = [Bits::default(); LARGEST_FISH as usize + 1];
        for row in 0..n {
            for column in 0..n {
                let value = board.fish_at(row * n + column);
                by_value[usize::from(value)].insert(Place { row, column });
            }
        }
        Hunt {
            shark: Place::of(board.shark(), n),
            size: START_SIZE,
            eaten: 0,
            open: by_value[0].or(&by_value[1]).or(&by_value[2]),
            food: by_value[1],
            by_value,
        }
    }

    #[inline]
    pub fn eat(&mut self, fish: Place) {
        self.food.remove(fish);
        self.shark = fish;
        self.eaten += 1;
        if self.eaten == self.size {
            self.grow();
        }
    }

    fn grow(&mut self) {
        let of_size = |size: u8| self.by_value.get(usize::from(size)).copied();
        self.food = self.food.or(&of_size(self.size).unwrap_or_default());
        self.open = self.open.or(&of_size(self.size + 1).unwrap_or_default());
        self.size += 1;
        self.eaten = 0;
    }
}

impl Iterator for Hunt {
    type Item = Meal;

    #[inline]
    fn next(&mut self) -> Option<Meal> {
        if self.food.is_empty() {
            return None;
        }
        let from = self.shark;
        let (trip, nearest) = (1..)
            .zip(rings(from, self.open))
            .map(|(trip, ring)| (trip, ring.and(&self.food)))
            .find(|(_, food)| !food.is_empty())?;
        let to = nearest.first()?;
        self.eat(to);
        Some(Meal {
            from,
            to,
            trip,
            nearest,
        })
    }
}
