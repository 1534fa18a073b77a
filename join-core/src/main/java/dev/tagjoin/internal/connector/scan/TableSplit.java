package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.ForwardingChunk;
import org.jspecify.annotations.Nullable;

/**
 * A split of a table: a chunk of one part, with how that part's columns make the table's.
 *
 * @param number its place among the splits that the table was cut into
 */
public record TableSplit(TablePart part, Chunk range, int number) implements ForwardingChunk {
  /** Makes a split whose place does not matter. */
  public TableSplit(TablePart part, Chunk range) {
    this(part, range, 0);
  }

  @Override
  public boolean isTooShortAlone() {
    return range.isTooShortAlone();
  }

  @Override
  public boolean isCheapToStart() {
    return range.isCheapToStart();
  }

  @Override
  public int bucket() {
    return ((BucketedPart) part.stored()).bucket();
  }

  @Override
  public @Nullable Chunk extendedBy(Chunk next) {
    Chunk both = next instanceof TableSplit more ? range.extendedBy(more.range) : null;
    return both == null ? null : new TableSplit(part, both, number);
  }
}
