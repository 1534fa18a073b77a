package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers where each row of a batch has its line, so that it can still be quoted as a bad one.
 */
final class LinePlaces {
  private final JsonObjects objects;
  private final Chunk chunk;
  private final long[] offsets;
  private final int[] starts;
  private final int[] lengths;
  private int size;

  LinePlaces(JsonObjects objects, Chunk chunk, int rows) {
    this.objects = objects;
    this.chunk = chunk;
    offsets = new long[rows];
    starts = new int[rows];
    lengths = new int[rows];
  }

  int size() {
    return size;
  }

  boolean isFull() {
    return size == offsets.length;
  }

  /** Notes the current line as that of the next row. */
  void add() {
    offsets[size] = objects.offset();
    starts[size] = objects.start();
    lengths[size++] = objects.length();
  }

  /** Keeps only the first so many rows. */
  void truncate(int rows) {
    size = rows;
  }

  /** Returns where a row's line stands in the text. */
  int startOf(int row) {
    return starts[row];
  }

  BadRow bad(int row, String reason, @Nullable Throwable cause) {
    byte[] content =
        Arrays.copyOfRange(objects.text().array(), starts[row], starts[row] + lengths[row]);
    return new BadRow(chunk, offsets[row], content, reason, cause);
  }
}
