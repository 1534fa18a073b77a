package dev.tagjoin.internal.operator.compare;

import dev.tagjoin.internal.bytes.ByteKey;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Says that a shard of a spread key has rows of a source which did not cancel.
 *
 * @param frame the one such row; null if the shard had too many for a pair, and has written them
 */
record LeftOver(ByteKey key, int source, @Nullable ByteKey frame) implements Serializable {}
