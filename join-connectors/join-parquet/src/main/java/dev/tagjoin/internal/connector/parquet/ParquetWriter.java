package dev.tagjoin.internal.connector.parquet;

import com.google.common.io.CountingOutputStream;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.FileMetrics;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Gather;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a file. It holds a row group's pages, compressed, until the group is full. */
final class ParquetWriter implements BatchWriter {
  /** What the buffers and metadata of a stored column take at least. */
  static final int LEAST_LEAF_MEMORY = 12 << 10;

  static final int LEAST_GROUP_BYTES = 1 << 18;

  private static final String DUCKDB_ROOT = "duckdb_schema";
  private static final long GROUP_ROWS = 1 << 20;
  private static final long MAX_GROUP_BYTES = 1 << 27;

  /** A batch with more is taken in parts. Its rows may all point at one long value. */
  private static final int MAX_BATCH_BYTES = 4 << 20;

  private final CountingOutputStream out;
  private final long groupBytes;
  private final List<Field> fields;
  private final FooterWriter footer;
  private final PageStore pages;
  private final Map<Integer, ValueLimit> limits;
  private final List<LeafWriter> leaves = new ArrayList<>();

  /** For each column; null for a flat one. */
  private final @Nullable NestedWriter[] nested;

  private long groupRows;

  /** Closed, or left with columns of different lengths by a failure. */
  private boolean spent;

  ParquetWriter(ParquetWriterFactory factory, OutputStream file, long memory) throws IOException {
    out = ParquetWriterFactory.start(file);
    SchemaWriter schema = factory.flatSchema();
    fields = SchemaReader.fields(schema.elements);
    footer = new FooterWriter(schema, factory);
    limits = factory.kept() == null ? Map.of() : factory.kept().limits();

    // Half is for finished pages, and half for the columns' dictionaries and open pages.
    long least = LEAST_GROUP_BYTES + (long) schema.leaves.size() * LEAST_LEAF_MEMORY / 3;
    groupBytes = Math.max(least, Math.min(memory / 2, MAX_GROUP_BYTES));
    pages = new PageStore(factory.codec(), groupBytes);
    long leafMemory = memory / 2 / schema.leaves.size();
    HiveZone hive = schema.hiveZone();
    Scratch scratch = new Scratch();
    nested = new NestedWriter[fields.size()];
    for (int column = 0; column < nested.length; column++) {
      Field field = fields.get(column);
      for (Field leaf : field.leaves()) {
        SchemaWriter.Leaf source = schema.leaves.get(leaf.firstLeaf());
        Categories categories =
            factory.kept() == null
                ? Categories.NONE
                : factory.kept().categories().get(leaf.firstLeaf());
        leaves.add(new LeafWriter(leaf, source, hive, pages, scratch, leafMemory, categories));
      }
      nested[column] =
          field.isLeaf() ? null : new NestedWriter(field, leaves, scratch, nullOf(field, schema));
    }
  }

  /**
   * What stands for a null in a column, if not Parquet's own. DuckDB stores a null variant as a
   * variant that holds null, and cannot read the other kind.
   */
  private static byte @Nullable [] nullOf(Field column, SchemaWriter schema) {
    if (!schema.elements.get(0).name.equals(DUCKDB_ROOT)
        || !KeptSchema.isVariant(column.element())) {
      return null;
    }
    ByteBuilder cell = new ByteBuilder();
    for (Field part : column.children()) {
      Cells.putFramed(
          switch (part.column().name()) {
            case "metadata" -> Slice.of(new byte[] {1, 0, 0});
            case "value" -> Slice.of(new byte[] {0});
            default -> null;
          },
          cell);
    }
    return cell.toByteArray();
  }

  @Override
  public void write(Batch batch) throws IOException {
    spent = true;
    if (batch.size > 1 && isTooLarge(batch)) {
      write(part(batch, 0, batch.size / 2));
      write(part(batch, batch.size / 2, batch.size));
      return;
    }
    requireLimits(batch);
    for (int column = 0; column < nested.length; column++) {
      NestedWriter writer = nested[column];
      if (writer == null) {
        leaves.get(fields.get(column).firstLeaf()).addFlat(batch.columns[column], batch.size);
      } else {
        writer.add(batch.columns[column], batch.size);
      }
    }
    groupRows += batch.size;
    if (pages.size() >= groupBytes || groupRows >= GROUP_ROWS) {
      endGroup();
    }
    spent = false;
  }

  private void requireLimits(Batch batch) throws UnfitValue {
    for (Map.Entry<Integer, ValueLimit> limit : limits.entrySet()) {
      Slice view = new Slice();
      for (int row = 0; row < batch.size; row++) {
        String fault = limit.getValue().faultOfAny(batch.columns[limit.getKey()].cell(row, view));
        if (fault != null) {
          throw new UnfitValue(fields.get(limit.getKey()).column().name(), fault);
        }
      }
    }
  }

  private boolean isTooLarge(Batch batch) {
    long bytes = 0;
    for (int column = 0; column < nested.length; column++) {
      if (batch.columns[column] instanceof BytesVector ranges) {
        bytes += sum(ranges.lengths, batch.size);
      } else if (batch.columns[column] instanceof DictionaryVector coded
          && coded.dictionary instanceof BytesVector entries
          && entries.bytes.length > MAX_BATCH_BYTES / Batch.MAX_ROWS) {
        bytes += sum(entries.lengths, coded.ids, batch.size);
      }
    }
    return bytes > MAX_BATCH_BYTES;
  }

  private static long sum(int[] lengths, int count) {
    long sum = 0;
    for (int row = 0; row < count; row++) {
      sum += lengths[row];
    }
    return sum;
  }

  private static long sum(int[] lengths, int[] ids, int count) {
    long sum = 0;
    for (int row = 0; row < count; row++) {
      sum += ids[row] < 0 ? 0 : lengths[ids[row]];
    }
    return sum;
  }

  private Batch part(Batch batch, int from, int to) {
    int[] rows = IntStream.range(from, to).toArray();
    Batch part = new Batch(nested.length);
    Arrays.setAll(part.columns, i -> new Gather().of(batch.columns[i], rows, rows.length));
    part.size = rows.length;
    return part;
  }

  private void endGroup() throws IOException {
    List<ColumnChunk> chunks = new ArrayList<>();
    for (LeafWriter leaf : leaves) {
      chunks.add(leaf.endChunk(out));
    }
    footer.add(new RowGroup(groupRows, chunks));
    pages.clear();
    groupRows = 0;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      if (!spent) {
        spent = true;
        if (groupRows > 0) {
          endGroup();
        }
        footer.writeTo(out);
      }
    }
  }

  @Override
  public FileMetrics metrics() {
    return new FileMetrics(
        footer.rows(),
        out.getCount(),
        leaves.stream()
            .map(leaf -> leaf.metrics)
            .filter(Objects::nonNull)
            .map(LeafMetrics::total)
            .toList());
  }
}
