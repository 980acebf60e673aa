//! The switches of the faulty solver. The catalogue says in words what each does.

use crate::problem::baby_shark::bits::Step;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    // Which fish is next.
    FirstMet([Step; 4]),
    TieByCellBefore,
    ColumnFirst,
    BottomFirst,
    RightFirst,
    RowOnly,
    SmallestFirst,
    LargestFirst,
    RowOrColumn,
    RowAndColumn,
    PlacesAsText,
    TripsAsText,
    Manhattan,
    TieByStraightDistance,
    IgnoresDistance,
    PackedPlace(usize),
    PackedTrip(usize),
    ComparesFirst(usize),

    // Eating, passing and growing.
    EatsEqual,
    EatsOnlyNextSize,
    EqualBlocks,
    PassesAll,
    PassesNextSize,
    NoReset,
    GrowsEveryMeal,
    GrowsEveryTwo,
    GrowsLate,
    GrowsEarly,
    GrowsByWeight,
    StartSize(usize),
    SizeCap(usize),

    // The shark's own cell.
    StartIsWall,
    OwnNine,
    OwnNineLoops,
    TrailOfNines,
    StaysAtStart,
    StartTransposed,
    ColumnZero,
    RowZero,

    // Time.
    StraightTime,
    EatingTakesTime,
    CountsLastSearch,
    NothingIsMinusOne,
    Infinity(usize),
    InfinityInSides(usize),
    Sentinel(usize),
    TripSignedByte,
    TotalByte,
    TimeCap(usize),
    TimeCapCells,
    MealCap(usize),

    // Buffers and bounds.
    GridSide(usize),
    SizeTable(usize),
    FishList(usize),
    FoodList(usize),
    TieList(usize),
    QueueSlots(usize),
    RingQueue(usize),
    CountsInBytes,
    CellsInBytes,
    SeenRowWidth(usize),
    SkipsEdge(Step),
    LargestEdgeUncleared,
    RowsWrap,

    // Pruning and remembering.
    Window(usize),
    NoDetours,
    HangsOnUnreachable,
    StopsAtUnreachable,
    ForgetsUnreachable,
    StaleWalls,
    StaleFood,
    MarksOnPop,
}
