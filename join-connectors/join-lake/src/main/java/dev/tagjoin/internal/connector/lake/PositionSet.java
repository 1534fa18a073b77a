package dev.tagjoin.internal.connector.lake;

import java.io.IOException;

/** The deleted positions of one file, as a bit for each row. */
final class PositionSet implements PositionDeletes.Target {
  /** No file has so many rows. */
  private static final long LIMIT = 1L << 40;

  private final PagedLongs words;

  PositionSet(DeleteMemory memory) {
    words = new PagedLongs(memory);
  }

  @Override
  public void addWord(long position, long bits) throws IOException {
    if (position >= 0 && position < LIMIT) {
      words.set(position >>> 6, words.get(position >>> 6) | bits);
    }
  }

  /** Lists which of so many rows from a position on are not deleted, and returns their number. */
  int listOthers(long first, int count, int[] rows) {
    int kept = 0;
    for (int row = 0; row < count; ) {
      long position = first + row;
      long live = ~words.get(position >>> 6) >>> position;
      for (int end = Math.min(count, row + Long.SIZE - (int) (position & 63));
          row < end;
          row++, live >>>= 1) {
        rows[kept] = row;
        kept += (int) (live & 1);
      }
    }
    return kept;
  }
}
