package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.internal.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;

/** A store whose batches have one column, with each record as a run of bytes. */
interface ByteStore<T> extends RecordStore<T> {
  /** Makes a new object, so that the user's code never meets a reused one. */
  T decode(Slice record) throws Exception;

  /** Returns a new view of a row's bytes. */
  static Slice bytesAt(Batch batch, int row) {
    return requireNonNull(batch.columns[0].cell(row, new Slice()));
  }

  /** Returns a record's bytes as a codec reads them. */
  static DataInput inputOf(Slice record) {
    return new DataInputStream(
        new ByteArrayInputStream(record.bytes, record.offset, record.length));
  }

  @Override
  default RowType rowType() {
    return RowType.OPAQUE;
  }

  @Override
  default View<T> view(Use use) {
    RecordCache<T> cache = use == Use.SHARED_RESULT ? new RecordCache<>(this) : null;
    return new View<>() {
      private final Slice record = new Slice();
      private Vector records = new BytesVector();

      @Override
      public void show(Batch batch, int firstColumn) {
        records = batch.columns[firstColumn];
      }

      @Override
      public T get(int row) throws Exception {
        records.cell(row, record);
        return ofStored(record);
      }

      @Override
      public T ofStored(Slice row) throws Exception {
        return cache == null ? decode(row) : cache.decode(row);
      }
    };
  }
}
