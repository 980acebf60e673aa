//! The switches of the faulty solver. The catalogue says in words what each does.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    // Directions
    DirectionsShifted,
    DirectionsMirrored,
    /// The direction, from 1, that has its opposite's step.
    StepReversed(u8),
    RowsWrap,

    // Turning
    Clockwise,
    TurnForgotten,
    TurnsAddUp,
    WrapsAfterNine,
    LosesDirectionEight,
    QuarterTurns,
    TurnLimit(u8),
    TurnTakesTheMove,
    TurnsFirst,

    // Swimming
    AvoidsEmpty,
    BoardOrder,
    FallingOrder,
    FishRests(u8),
    StopsAtEatenFish,
    SwapLeavesDirections,
    SwapTakesTheTurn,
    StalePlace,
    EatenFishSwim,
    IgnoresShark,
    OldCellBlocks,
    StartBlocks,
    SharkMovesFirst,

    // The shark
    StopsAtEmpty,
    StopsAtFish,
    JumpLimit(u8),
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
    DepthLimit(u8),
    DepthBuffer(u8),
    StateBuffer(u16),
    StateLimit(u16),
    MemoPlace,
    MemoEaten,
    MemoPlaceAndEaten,
    MemoPlaceAndScore,
    PrunesByDepth,
    PrunesByPlace,
    PrunesByMargin(u8),
    StopsAtScore(u8),

    // The score
    SavesOnlyAtEdge,
    SavesOnlyFacingEdge,
    SavesOnlyAtEmpty,
    SavesOnlyWithCellAhead,
    SavesOnlyAfterJump,
    SavesOnlyWithFishLeft,
    FirstMealUncounted,
    LastMealUncounted,
    LastHuntWins,
    LongestHuntWins,
    ScoreInSignedByte,
    ScoreBuffer(u8),
}
