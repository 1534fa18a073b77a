package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.ForwardingReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.SchemaFit;
import dev.tagjoin.internal.type.SchemaPairing;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads a chunk of a stored file as fields of its table, deleted rows included. */
final class FieldReader extends ForwardingReader {
  private final BatchReader stored;
  private final SchemaFit fit;
  private final Batch batch;
  private final int rowIdColumn;
  private final @Nullable LongVector rowIds;
  private final long firstId;

  private FieldReader(BatchReader stored, SchemaFit fit, StoredFile file, List<LakeField> fields) {
    super(stored);
    this.stored = stored;
    this.fit = fit;
    batch = new Batch(fields.size());
    rowIdColumn = fields.indexOf(LakeField.ROW_ID);
    rowIds = rowIdColumn < 0 ? null : new LongVector(Layout.WHOLE).reserve(Batch.MAX_ROWS);
    byte[] first = file.absent(LakeField.ROW_ID);
    firstId = first == null ? 0 : Cells.whole(Slice.of(first));
  }

  /** {@code ranges} is asked about indexes in {@code fields}. */
  static BatchReader open(
      StoredFile file,
      List<LakeField> fields,
      Chunk chunk,
      Scan.RangeTest ranges,
      long memory,
      Configuration conf)
      throws IOException {
    SchemaFit fit = new SchemaFit(LakeField.schemaOf(fields).columns());
    List<Integer> columns = file.columnsOf(fields);
    Map<Integer, Integer> tested = new HashMap<>();
    for (int index = 0; index < fields.size(); index++) {
      LakeField field = fields.get(index);
      int column = file.find(field);
      if (column == SchemaPairing.ABSENT) {
        fit.fill(index, file.absent(field));
        continue;
      }
      Type from = file.file().schema().type(column);
      fit.take(
          index, Collections.binarySearch(columns, column), from, conversion(file, column, field));
      if (fit.passes(index) && from.kind() == field.type().kind()) {
        tested.putIfAbsent(column, index);
      }
    }
    Scan.RangeTest ofFile =
        ranges == Scan.RangeTest.ANY
            ? ranges
            : (column, least, greatest) -> {
              Integer field = tested.get(column);
              return field == null || ranges.mayHold(field, least, greatest);
            };
    Scan scan = new Scan(columns, ofFile, Scan.Text.PLAIN, memory);
    return new FieldReader(file.file().read(chunk, scan, conf), fit, file, fields);
  }

  private static @Nullable Conversion conversion(StoredFile file, int column, LakeField field)
      throws BadRow {
    try {
      return file.conversion(
          file.file().schema().type(column), file.file().fieldIds().child(column), field);
    } catch (IllegalArgumentException otherType) {
      throw file.file().file().damaged(String.valueOf(otherType.getMessage()), null);
    }
  }

  @Override
  public @Nullable Batch next() throws IOException {
    Batch read = stored.next();
    if (read == null) {
      return null;
    }
    SchemaFit.Failure failure = fit.apply(read, batch);
    if (failure != null) {
      throw stored.bad(failure.row(), failure.inRow(), null).withoutContent();
    }
    if (rowIds != null) {
      batch.columns[rowIdColumn] = rowIds;
      long first = firstId + stored.position();
      for (int row = 0; row < batch.size; row++) {
        rowIds.values[row] = first + row;
      }
    }
    return batch;
  }

  @Override
  public long position() {
    return stored.position();
  }
}
