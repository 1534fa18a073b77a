package dev.tagjoin.internal.connector.avro;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.connector.format.ReadFailures;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.storage.FileRange;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the blocks whose preceding marker starts in a range. */
final class AvroReader implements BatchReader {
  /** About the most that the vectors of a batch take. */
  static final int BATCH_BYTES = 2 << 20;

  private static final long NOT_COUNTED = -1;

  private final Container file;
  private final FileRange range;
  private final FieldReader[] fields;
  private final boolean[] wanted;
  private final List<Integer> columns;
  private final int batchRows;
  private final Batch batch;
  private final ByteBuilder blocks = new ByteBuilder();
  private final BlockInput in = new BlockInput();
  private @Nullable Block block;
  private @Nullable IOException failure;
  private long rowsBefore = NOT_COUNTED;
  private long rows;
  private long rowsLeftInBlock;
  private double bytesPerRow;
  private double consumed;

  AvroReader(
      Container file,
      FileRange range,
      Resolution resolution,
      Scan scan,
      IntFunction<Spelling.Witness> witnesses)
      throws IOException {
    this.file = file;
    this.range = range;
    columns = scan.columns();
    batch = new Batch(columns.size());
    batchRows = Math.min(Batch.MAX_ROWS, BATCH_BYTES / (Long.BYTES * columns.size() + 1) + 1);
    WriterClock clock = WriterClock.of(file.header().entries());
    List<Schema.Field> stored = file.header().schema().getFields();
    wanted = new boolean[stored.size()];
    for (int index = 0; index < columns.size(); index++) {
      if (columns.get(index) < wanted.length) {
        wanted[columns.get(index)] = true;
      } else {
        batch.columns[index] =
            resolution.defaults().get(columns.get(index) - wanted.length).vector();
      }
    }
    fields = new FieldReader[stored.size()];
    for (Schema.Field field : stored) {
      fields[field.pos()] =
          new FieldReader(
              field.schema(),
              clock,
              resolution.within(field),
              witnesses.apply(field.pos()),
              wanted[field.pos()] ? batchRows : 0);
    }
    file.sync(range.start());
  }

  @Override
  public @Nullable Batch next() throws IOException {
    batch.size = 0;
    if (failure == null) {
      try {
        fill();
      } catch (IOException | RuntimeException e) {
        failure = ReadFailures.of(AvroFormat.NAME, range, rows + batch.size + 1, e);
      }
    }
    if (batch.size == 0 && failure != null) {
      throw failure;
    }
    rows += batch.size;
    for (int index = 0; index < columns.size() && columns.get(index) < fields.length; index++) {
      batch.columns[index] = fields[columns.get(index)].vector(blocks.array());
    }
    return batch.size == 0 ? null : batch;
  }

  private void fill() throws IOException {
    for (FieldReader field : fields) {
      field.clear();
    }
    if (rowsLeftInBlock > 0) {
      in.dropRead();
    }
    while (batch.size < batchRows && (rowsLeftInBlock > 0 || nextBlock())) {
      int most = (int) Math.min(rowsLeftInBlock, batchRows - batch.size);
      // Long rows end a batch early, since its strings stay in the array.
      long stop = (long) in.offset() + Block.MOST_AT_ONCE / 2;
      int count = 0;
      for (; count < most && in.offset() < stop; count++) {
        readRow(batch.size);
        batch.size++;
      }
      rowsLeftInBlock -= count;
      consumed += count * bytesPerRow;
      if (count < most) {
        return;
      }
    }
  }

  private void readRow(int row) throws IOException {
    for (int index = 0; index < fields.length; index++) {
      if (wanted[index]) {
        fields[index].read(in, row);
      } else {
        fields[index].skip(in);
      }
    }
  }

  /** Small blocks share a batch, and so they stand in the array one after another. */
  private boolean nextBlock() throws IOException {
    while (rowsLeftInBlock == 0) {
      if (!in.isAtEnd()) {
        throw new IOException("a block holds more than its rows");
      }
      if (batch.size == 0) {
        blocks.clear();
      }
      if (blocks.length() >= Batch.FULL_BYTES || !file.hasBlockBefore(range.end())) {
        return false;
      }
      long offset = file.offset();
      Block next = file.openBlock();
      block = next;
      rowsLeftInBlock = next.rows();
      bytesPerRow = (next.end() - offset) / (double) Math.max(1, rowsLeftInBlock);
      in.start(next, blocks);
    }
    return true;
  }

  /** The first call walks the blocks before the range. */
  @Override
  public long position() {
    try {
      rowsBefore = rowsBefore == NOT_COUNTED ? file.countRowsBefore(range.start()) : rowsBefore;
    } catch (IOException e) {
      throw new UncheckedIOException(ReadFailures.of(AvroFormat.NAME, range, 0, e));
    }
    return rowsBefore + rows - batch.size;
  }

  @Override
  public BadRow bad(int row, String reason, @Nullable Throwable cause) {
    return new BadRow(range, rows - batch.size + row + 1, null, reason, cause);
  }

  @Override
  public long consumed() {
    return (long) Math.ceil(consumed);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      if (block != null) {
        block.close();
      }
    }
  }
}
