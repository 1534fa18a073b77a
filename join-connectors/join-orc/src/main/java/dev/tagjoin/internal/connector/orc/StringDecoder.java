package dev.tagjoin.internal.connector.orc;

import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.DictionaryVector;
import java.io.IOException;

/** Decodes strings and bytes. The vector points into the stream's buffer. */
final class StringDecoder implements ColumnReader {
  private final OrcStream data;
  private final IntegerRuns lengths;
  private final boolean padded;
  private final BytesVector out = new BytesVector();

  /** A {@code padded} value loses the spaces at its end, as Hive's {@code char} does. */
  StringDecoder(OrcStream data, IntegerRuns lengths, boolean padded) {
    this.data = data;
    this.lengths = lengths;
    this.padded = padded;
  }

  @Override
  public BytesVector read(int count) throws IOException {
    long total = 0;
    for (int row = 0; row < count; row++) {
      // A dictionary's count may be damaged, so the arrays grow with the lengths that exist.
      if (row == out.lengths.length) {
        out.reserve((int) Math.min(count, 2L * row + Batch.MAX_ROWS));
      }
      out.lengths[row] = OrcStream.toCount(lengths.next());
      total += out.lengths[row];
    }
    int start = data.take(OrcStream.toCount(total));
    out.bytes = data.bytes();
    for (int row = 0; row < count; row++) {
      out.starts[row] = start;
      start += out.lengths[row];
    }
    for (int row = 0; padded && row < count; row++) {
      while (out.lengths[row] > 0 && out.bytes[out.starts[row] + out.lengths[row] - 1] == ' ') {
        out.lengths[row]--;
      }
    }
    return out;
  }

  /** Reads the stripe's dictionary, and passes it on with each batch of ids. */
  static ColumnReader coded(IntegerRuns ids, StringDecoder entries, int size) throws IOException {
    DictionaryVector out = new DictionaryVector().use(entries.read(size), size);
    return count -> {
      int[] values = out.reserve(count).ids;
      for (int row = 0; row < count; row++) {
        long id = ids.next();
        if (id < 0 || id >= size) {
          throw new IOException("an id lies outside its dictionary");
        }
        values[row] = (int) id;
      }
      return out;
    };
  }
}
