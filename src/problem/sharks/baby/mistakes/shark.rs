//! The shark of the faulty solver: what it may enter and eat, and how it grows.

use super::catalogue::Flaw::{self, *};
use crate::problem::sharks::baby::bits::{Bits, Place};
use crate::problem::sharks::baby::board::{Board, SHARK, START_SIZE, WATER};

#[derive(Debug, Clone, Copy)]
pub struct Visit {
    pub place: Place,
    pub trip: usize,
}

pub struct Shark {
    pub flaw: Flaw,
    pub n: usize,
    pub place: Place,
    pub meals: usize,
    pub cells: Vec<u8>,
    pub size: usize,
    /// The size at which the list of food was last made.
    pub listed_at: usize,
    eaten: usize,
    pub forgotten: Bits,
    pub time: i64,
}

impl Shark {
    pub fn new(flaw: Flaw, board: &Board) -> Self {
        let mut cells = board.cells().to_vec();
        if !matches!(flaw, StartIsWall | OwnNine) {
            cells[board.shark()] = WATER;
        }
        let mut place = Place::of(board.shark(), board.n());
        if flaw == StartTransposed {
            (place.row, place.column) = (place.column, place.row);
        }
        let size = match flaw {
            StartSize(size) => size,
            _ => START_SIZE.into(),
        };
        Shark {
            flaw,
            n: board.n(),
            place,
            meals: 0,
            cells,
            size,
            listed_at: size,
            eaten: 0,
            forgotten: Bits::default(),
            time: 0,
        }
    }

    pub fn value(&self, place: Place) -> usize {
        self.cells[place.cell(self.n)].into()
    }

    pub fn can_enter(&self, place: Place) -> bool {
        let value = self.value(place);
        match self.flaw {
            StartIsWall | TrailOfNines if value == usize::from(SHARK) => false,
            OwnNine if value == usize::from(SHARK) => true,
            EqualBlocks => value < self.size,
            PassesAll => true,
            PassesNextSize => value <= self.size + 1,
            StaleWalls => value < self.size || value <= START_SIZE.into(),
            _ => value <= self.size,
        }
    }

    pub fn can_eat(&self, place: Place) -> bool {
        let value = self.value(place);
        value != usize::from(WATER)
            && match self.flaw {
                EatsEqual => value <= self.size,
                EatsOnlyNextSize => value + 1 == self.size,
                StaleFood => value < self.listed_at,
                ForgetsUnreachable => value < self.size && !self.forgotten.contains(place),
                _ => value < self.size,
            }
    }

    /// Within reach or not.
    pub fn food(&self) -> impl Iterator<Item = Place> {
        Place::all(self.n).filter(|&place| self.can_eat(place))
    }

    pub fn eat(&mut self, fish: Visit) {
        self.time += match self.flaw {
            StraightTime => fish.place.straight_distance(self.place) as i64,
            EatingTakesTime => fish.trip as i64 + 1,
            TripSignedByte => (fish.trip as i8).into(),
            _ => fish.trip as i64,
        };
        self.meals += 1;
        let cell = &mut self.cells[fish.place.cell(self.n)];
        let meal = std::mem::replace(
            cell,
            if self.flaw == TrailOfNines {
                SHARK
            } else {
                WATER
            },
        );
        self.eaten += usize::from(if self.flaw == GrowsByWeight { meal } else { 1 });
        if self.flaw != StaysAtStart {
            self.place = fish.place;
        }
        let needed = match self.flaw {
            GrowsEveryMeal => 1,
            GrowsEveryTwo => 2,
            GrowsLate => self.size + 1,
            GrowsEarly => self.size - 1,
            SizeCap(most) if self.size >= most => usize::MAX,
            _ => self.size,
        };
        if self.eaten >= needed {
            self.size += 1;
            if self.flaw != NoReset {
                self.eaten = 0;
            }
        }
    }
}
