//! The switches of the faulty solver. The catalogue says in words what each does.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    // Directions
    DirectionsShifted,
    DirectionsMirrored,
    /// The direction, from 1, that has its opposite's step.
    StepReversed(usize),
    RowsWrap,

    // Turning
    Clockwise,
    TurnForgotten,
    TurnsAddUp,
    WrapsAfterNine,
    LosesDirectionEight,
    QuarterTurns,
    TurnLimit(usize),
    TurnTakesTheMove,
    TurnsFirst,

    // Swimming
    AvoidsEmpty,
    BoardOrder,
    FallingOrder,
    FishRests(usize),
    StopsAtEatenFish,
    SwapLeavesDirections,
    SwapTakesTheTurn,
    StalePlace,
    EatenFishSwim,
    IgnoresShark,
    StartBlocks,
    SharkMovesFirst,

    // The shark
    StopsAtEmpty,
    StopsAtFish,
    JumpLimit(usize),
    SkipsNeighbour,
    JumpsAddUp,
    KeepsDirection,
    TakesFirstDirection,
    LandsOnEmpty,
    SharkTurns,
    NeverReturns,

    // The search
    SharedState,
    SharedDirections,
    StaysEaten,
    SwimsForEachBranch,
    SharedScore,
    GreedyLargest,
    GreedyFarthest,
    DepthLimit(usize),
    DepthBuffer(usize),
    StateBuffer(usize),
    StateLimit(usize),
    MemoPlace,
    MemoEaten,
    MemoPlaceAndEaten,
    MemoPlaceAndScore,
    PrunesByDepth,
    PrunesByPlace,
    PrunesByMargin(usize),
    StopsAtScore(usize),

    // The score
    SavesOnlyAtEdge,
    SavesOnlyFacingEdge,
    SavesOnlyAtEmpty,
    SavesOnlyWithCellAhead,
    SavesOnlyAfterJump,
    FirstMealUncounted,
    LastMealUncounted,
    LongestHuntWins,
    ScoreInSignedByte,
    ScoreBuffer(usize),
}
