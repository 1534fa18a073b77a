package dev.tagjoin.internal.engine.task;

import dev.tagjoin.internal.base.rows.Chunk;
import java.io.Serializable;

/**
 * A chunk of one source that a mapper reads.
 *
 * @param step the place of the source's step in the job
 * @param ordinal its place among the source's chunks
 */
public record Assignment(int step, int source, int ordinal, Chunk chunk) implements Serializable {}
