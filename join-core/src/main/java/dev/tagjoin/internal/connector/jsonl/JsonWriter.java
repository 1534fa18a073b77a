package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * Writes each row as an object on a line. It spells some rows column by column, and then puts them
 * together.
 */
final class JsonWriter implements BatchWriter {
  private static final int FLUSH_BYTES = 1 << 16;
  private static final int MOST_CELLS = 1 << 12;

  private final OutputStream out;
  private final JsonMember[] members;
  private final int mostRows;
  // A whole row brings its own braces.
  private final int closingBraces;
  private final int[] ends;
  private final ByteBuilder spelled = new ByteBuilder();
  private final ByteBuilder lines = new ByteBuilder();

  JsonWriter(TableSchema schema, OutputStream out) {
    this.out = out;
    members = new JsonMember[schema.size()];
    Arrays.setAll(
        members, column -> new JsonMember(schema.columns().get(column), column == 0 ? '{' : ','));
    closingBraces = schema.size() == 1 && schema.type(0).equals(TableFile.WHOLE_ROW) ? 0 : 1;
    mostRows = MOST_CELLS / (members.length + 1) + 1;
    ends = new int[mostRows * members.length + 1];
  }

  @Override
  public void write(Batch batch) throws IOException {
    for (int column = 0; column < members.length; column++) {
      members[column].use(batch.columns[column], batch.size);
    }
    for (int from = 0, count; from < batch.size; from += count) {
      count = Math.min(mostRows, batch.size - from);
      while (count > 1 && sizeOf(from, count) > Batch.FULL_BYTES) {
        count /= 2;
      }
      spelled.clear();
      for (int column = 0; column < members.length; column++) {
        members[column].spell(from, count, spelled, ends, column * count + 1);
      }
      assemble(count);
      if (lines.length() >= FLUSH_BYTES) {
        flush();
      }
    }
  }

  private long sizeOf(int from, int count) {
    long size = 0;
    for (JsonMember member : members) {
      size += member.sizeOf(from, count);
    }
    return size;
  }

  private void assemble(int count) {
    byte[] from = spelled.reserve(JsonMember.STEP);
    byte[] to = lines.reserve(spelled.length() + 2 * count + JsonMember.STEP);
    int at = lines.length();
    for (int row = 0; row < count; row++) {
      for (int cell = row; cell < members.length * count; cell += count) {
        at = JsonMember.copy(from, ends[cell], ends[cell + 1] - ends[cell], to, at);
      }
      to[at] = '}';
      at += closingBraces;
      to[at++] = '\n';
    }
    lines.setLength(at);
  }

  private void flush() throws IOException {
    int length = lines.length();
    lines.clear();
    out.write(lines.array(), 0, length);
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }
}
