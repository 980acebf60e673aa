//! The faulty solver's main loop: search, choose, eat, grow.

use super::choice::choose;
use super::flaw::Flaw::{self, *};
use super::search::{Search, Visit};
use crate::problem::Outcome;
use crate::problem::baby_shark::bits::{Bits, Place};
use crate::problem::baby_shark::board::{Board, LARGEST_FISH, SHARK, START_SIZE, WATER};

pub struct Shark {
    pub flaw: Flaw,
    pub n: usize,
    pub place: Place,
    pub meals: usize,
    cells: Vec<u8>,
    size: usize,
    /// The size at which the list of food was last made.
    listed_at: usize,
    eaten: usize,
    forgotten: Bits,
    time: i64,
}

pub fn outcome(flaw: Flaw, board: &Board) -> Outcome {
    let mut shark = Shark::new(flaw, board);
    let start = Place::of(board.shark(), board.n());
    match flaw {
        ColumnZero if start.column == 0 => Outcome::Prints(0),
        RowZero if start.row == 0 => Outcome::Prints(0),
        GridSide(side) if board.n() > side => Outcome::Crashes,
        FishList(slots) if board.fish_count() > slots => Outcome::Crashes,
        _ => match shark.hunt() {
            Ok(()) if flaw == NothingIsMinusOne && shark.meals == 0 => Outcome::Prints(-1),
            Ok(()) if flaw == TotalByte => Outcome::Prints(shark.time % 256),
            Ok(()) => Outcome::Prints(shark.time),
            Err(end) => end,
        },
    }
}

impl Shark {
    fn new(flaw: Flaw, board: &Board) -> Self {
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
    fn food(&self) -> impl Iterator<Item = Place> {
        Place::all(self.n).filter(|&place| self.can_eat(place))
    }

    /// An error is how the program ends, if not by printing the time.
    fn hunt(&mut self) -> Result<(), Outcome> {
        let mut search = Search::new(self.n);
        loop {
            match self.flaw {
                FoodList(slots) if self.food().count() > slots => return Err(Outcome::Crashes),
                SizeTable(slots) if self.size >= slots => return Err(Outcome::Crashes),
                OwnNineLoops if self.size > SHARK.into() => return Err(Outcome::Hangs),
                _ => search.run(self)?,
            }
            if self.flaw == ForgetsUnreachable {
                let reached: Bits = search.food.iter().map(|fish| fish.place).collect();
                let lost: Bits = self
                    .food()
                    .filter(|&place| !reached.contains(place))
                    .collect();
                self.forgotten = self.forgotten.or(&lost);
            }
            match (choose(self, &search), self.flaw) {
                (Some(fish), _) if self.gives_up(fish, &search) => return Ok(()),
                (Some(fish), _) => self.eat(fish),
                (None, StaleFood) if self.listed_at < self.size => {
                    self.listed_at = self.size;
                    search = Search::new(self.n);
                }
                (None, HangsOnUnreachable) if self.food().next().is_some() => {
                    return Err(Outcome::Hangs);
                }
                (None, CountsLastSearch) => {
                    self.time += search.queue.last().map_or(0, |visit| visit.trip as i64);
                    return Ok(());
                }
                (None, _) => return Ok(()),
            }
        }
    }

    fn gives_up(&self, fish: Visit, search: &Search) -> bool {
        let arrival = self.time + fish.trip as i64;
        match self.flaw {
            Infinity(infinity) => fish.trip >= infinity,
            InfinityInSides(sides) => fish.trip >= sides * self.n,
            Sentinel(not_found) => fish.trip == not_found,
            TimeCap(most) => arrival > most as i64,
            TimeCapCells => arrival > (self.n * self.n) as i64,
            MealCap(most) => self.meals >= most,
            CountsInBytes => (1..=LARGEST_FISH)
                .filter(|&size| usize::from(size) < self.size)
                .all(|size| self.cells.iter().filter(|&&value| value == size).count() % 256 == 0),
            StopsAtUnreachable => self.food().count() > search.food.len(),
            _ => false,
        }
    }

    fn eat(&mut self, fish: Visit) {
        self.time += match self.flaw {
            StraightTime => fish.place.straight_distance(self.place) as i64,
            EatingTakesTime => fish.trip as i64 + 1,
            TripSignedByte => (fish.trip as i8).into(),
            _ => fish.trip as i64,
        };
        self.meals += 1;
        self.eaten += if self.flaw == GrowsByWeight {
            self.value(fish.place)
        } else {
            1
        };
        self.cells[fish.place.cell(self.n)] = if self.flaw == TrailOfNines {
            SHARK
        } else {
            WATER
        };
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
