package dev.tagjoin.internal.task;

import dev.tagjoin.internal.model.Chunk;
import java.io.Serializable;

/**
 * A chunk of one source: the record that a join's mapper receives.
 *
 * @param ordinal its place among the source's chunks
 */
public record Part(int source, int ordinal, Chunk chunk) implements Serializable {}
