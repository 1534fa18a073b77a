package dev.tagjoin.internal.engine.task;

import dev.tagjoin.internal.base.rows.Chunk;
import java.io.Serializable;

/**
 * A chunk of one source: the record that a join's mapper receives.
 *
 * @param ordinal its place among the source's chunks
 */
public record Assignment(int source, int ordinal, Chunk chunk) implements Serializable {}
