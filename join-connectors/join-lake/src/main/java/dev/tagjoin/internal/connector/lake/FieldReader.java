package dev.tagjoin.internal.connector.lake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.BatchReader;
import dev.tagjoin.internal.connector.Scan;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.VectorCast;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads a chunk of a stored file as fields of its table, deleted rows included. */
final class FieldReader implements BatchReader {
  private final BatchReader stored;
  private final List<LakeField> fields;
  // For each field, its place in the stored batches.
  private final int[] places;
  private final @Nullable VectorCast[] casts;
  private final Batch batch;
  private @Nullable LongVector rowIds;
  private long firstId;

  /** {@code ranges} is asked about indexes in {@code fields}. */
  FieldReader(
      StoredFile file,
      List<LakeField> fields,
      Chunk chunk,
      Scan.RangeTest ranges,
      Configuration conf)
      throws IOException {
    this.fields = fields;
    batch = new Batch(fields.size());
    places = new int[fields.size()];
    casts = new VectorCast[fields.size()];
    List<Integer> columns = file.columnsOf(fields);
    Map<Integer, Integer> tested = new HashMap<>();
    for (int index = 0; index < places.length; index++) {
      LakeField field = fields.get(index);
      int column = file.find(field);
      places[index] =
          column == StoredFile.ABSENT ? column : Collections.binarySearch(columns, column);
      if (column == StoredFile.ABSENT) {
        batch.columns[index] = made(field, file.absent(field));
      } else {
        casts[index] = cast(file, column, field);
        if (casts[index] == null
            && file.file().schema().type(column).kind() == field.type().kind()) {
          tested.putIfAbsent(column, index);
        }
      }
    }
    Scan.RangeTest ofFile =
        ranges == Scan.RangeTest.ANY
            ? ranges
            : (column, least, greatest) -> {
              Integer field = tested.get(column);
              return field == null || ranges.mayHold(field, least, greatest);
            };
    stored = file.file().read(chunk, new Scan(columns, ofFile), conf);
  }

  private Vector made(LakeField field, byte @Nullable [] cell) {
    if (field.id() == LakeField.ROW_ID.id()) {
      firstId = Cells.whole(Slice.of(requireNonNull(cell)));
      rowIds = new LongVector(Layout.WHOLE).reserve(Batch.MAX_ROWS);
      return rowIds;
    }
    return DictionaryVector.constant(field.type().layout(), cell == null ? null : Slice.of(cell));
  }

  private static @Nullable VectorCast cast(StoredFile file, int column, LakeField field)
      throws BadRow {
    Type from = file.file().schema().type(column);
    try {
      Conversion conversion =
          FieldConversion.of(file, from, file.file().fieldIds().child(column), field);
      return conversion == null && from.layout() == field.type().layout()
          ? null
          : new VectorCast(requireNonNullElse(conversion, Casts::copy), field.type());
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
    batch.size = read.size;
    for (int index = 0; index < places.length; index++) {
      if (places[index] != StoredFile.ABSENT) {
        batch.columns[index] = converted(index, read.columns[places[index]]);
      }
    }
    if (rowIds != null) {
      long first = firstId + stored.position();
      for (int row = 0; row < batch.size; row++) {
        rowIds.values[row] = first + row;
      }
    }
    return batch;
  }

  private Vector converted(int index, Vector from) throws BadRow {
    VectorCast cast = casts[index];
    if (cast == null) {
      return from;
    }
    Vector to = cast.apply(from, batch.size);
    if (!cast.failures().isEmpty()) {
      Map.Entry<Integer, String> failure = cast.failures().entrySet().iterator().next();
      String column = Display.quoted(fields.get(index).column().name());
      throw stored
          .bad(failure.getKey(), "in " + column + ", " + failure.getValue(), null)
          .withoutContent();
    }
    return to;
  }

  @Override
  public long position() {
    return stored.position();
  }

  @Override
  public BadRow bad(int row, String reason, @Nullable Throwable cause) {
    return stored.bad(row, reason, cause);
  }

  @Override
  public long consumed() throws IOException {
    return stored.consumed();
  }

  @Override
  public long passedOver(PassedOver kind) {
    return stored.passedOver(kind);
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }
}
