package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.bytes.ByteBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a footer says of a row group. It has a chunk for each stored column. */
record RowGroup(long rows, List<ColumnChunk> chunks) {
  static RowGroup read(ThriftReader in) throws IOException {
    long rows = -1;
    List<ColumnChunk> chunks = new ArrayList<>();
    for (int id = in.nextField(0); id != ThriftReader.END; id = in.nextField(id)) {
      switch (id) {
        case 1 -> {
          for (int left = in.readList(); left > 0; left--) {
            ColumnChunk chunk = ColumnChunk.read(in);
            checkState(chunk.storedSize >= 0 && chunk.plainSize >= 0, "a column has no size");
            chunks.add(chunk);
          }
        }
        case 3 -> rows = in.readLong();
        default -> in.skip();
      }
    }
    checkState(rows >= 0, "a row group has the wrong size");
    for (ColumnChunk chunk : chunks) {
      checkState(!chunk.readable || chunk.values >= rows, "a column has too few values");
    }
    return new RowGroup(rows, chunks);
  }

  long storedSize() {
    return chunks.stream().mapToLong(chunk -> chunk.storedSize).sum();
  }

  void write(List<SchemaWriter.Leaf> leaves, ByteBuilder bytes) {
    ThriftWriter out = new ThriftWriter(bytes);
    out.list(1, ThriftReader.STRUCT, chunks.size());
    long plainSize = 0;
    for (int leaf = 0; leaf < chunks.size(); leaf++) {
      chunks.get(leaf).write(leaves.get(leaf).path(), out.structElement());
      plainSize += chunks.get(leaf).plainSize;
    }
    out.putLong(2, plainSize).putLong(3, rows).putLong(5, chunks.get(0).start());
    out.putLong(6, storedSize()).end();
  }
}
