package dev.tagjoin.internal.planner;

import dev.tagjoin.internal.context.Guesses;

/**
 * What a step finds in the job that it would join.
 *
 * @param hasClient whether the job is run by {@code run}, and not by the user
 * @param takesLateRows whether the client can add rows to the output after the tasks
 * @param leftInJob whether the left rows come from an earlier step of the same job, and not from
 *     files
 * @param besideShuffle whether that job has a shuffle, whose buffers need the heap too
 * @param lookupBytes what that job's lookups hold already
 * @param guesses what the plan may rely on
 */
record PlanningContext(
    boolean hasClient,
    boolean takesLateRows,
    boolean leftInJob,
    boolean besideShuffle,
    long lookupBytes,
    Guesses guesses) {}
