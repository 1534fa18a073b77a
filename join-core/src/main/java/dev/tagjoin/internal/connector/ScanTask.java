package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.ForwardingChunk;
import org.jspecify.annotations.Nullable;

/** What one reader reads: a range of a file, and how that file's columns make its table's. */
public record ScanTask(TablePart part, Chunk range) implements ForwardingChunk {

  @Override
  public boolean isTooShortAlone() {
    return range.isTooShortAlone();
  }

  @Override
  public int bucket() {
    return ((BucketedFile) part.file()).bucket();
  }

  @Override
  public @Nullable Chunk extendedBy(Chunk next) {
    Chunk both = next instanceof ScanTask more ? range.extendedBy(more.range) : null;
    return both == null ? null : new ScanTask(part, both);
  }
}
