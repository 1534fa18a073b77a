package dev.tagjoin.internal.connector.csv;

import com.google.common.primitives.Booleans;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.scan.TextRun;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.connector.text.CellStyle;
import dev.tagjoin.internal.connector.text.RecordBlock;
import dev.tagjoin.internal.connector.text.RecordScanner;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reads delimited text in batches. Usual rows come as a block, and stay where they were read. Where
 * one is not, the rows of a batch are read singly and copied.
 */
final class CsvBatches implements BatchReader {
  // A sample takes a few rows from many places, so batches start small.
  private static final int FIRST_ROWS = 128;

  private final TextChunk chunk;
  private final CsvReader records;
  private final RecordScanner scanner;
  private final RecordBlock block;
  // A column from this one on is the spelling of a field.
  private final int width;
  private final int[] columns;
  private final boolean[] bareIsNull;
  private final CsvPiece[] runs;
  private final BytesVector[] vectors;
  private final BytesVector lines = new BytesVector();
  private final Batch batch;
  private final ByteBuilder bytes = new ByteBuilder();
  private final Slice record = new Slice();
  private final Slice view = new Slice();
  private long[] offsets = {};
  private @Nullable BadRow nextFault;
  private boolean ofBlock;

  CsvBatches(TextChunk chunk, RowRules rules, Scan scan, Configuration conf) throws IOException {
    List<TextRun> runs = scan.text().runs();
    List<Integer> columns = scan.columns();
    this.chunk = chunk;
    records = new CsvReader(chunk, rules, conf);
    scanner = records.scanner();
    block = new RecordBlock(chunk.text(), rules.fields());
    width = rules.width();
    this.columns = Ints.toArray(columns);
    bareIsNull =
        Booleans.toArray(
            columns.stream().map(column -> !scan.text().bareAsString().contains(column)).toList());
    this.runs = new CsvPiece[runs.size()];
    for (int index = 0; index < runs.size(); index++) {
      TextRun run = runs.get(index);
      CellStyle style = ((CsvCells) run.encoding()).style;
      this.runs[index] = new CsvPiece(Ints.toArray(run.columns()), style, records, rules.fields());
    }
    scanner.locateFields(columns.isEmpty() ? 0 : Math.min(width, Collections.max(columns) + 1));
    vectors = new BytesVector[columns.size() + runs.size()];
    batch = new Batch(vectors.length);
    for (int index = 0; index < vectors.length; index++) {
      vectors[index] = new BytesVector();
      batch.columns[index] = vectors[index];
    }
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (nextFault != null) {
      BadRow fault = nextFault;
      nextFault = null;
      throw fault;
    }
    ofBlock = batch.size > 0 && records.next(block);
    return ofBlock ? takeBlock() : readSingly();
  }

  private Batch takeBlock() {
    batch.size = block.size();
    for (int index = 0; index < columns.length; index++) {
      BytesVector cells = vectors[index].reserve(batch.size);
      if (columns[index] < width) {
        block.values(columns[index], bareIsNull[index], cells);
      } else {
        block.spellings(columns[index] - width, cells);
      }
    }
    for (int index = 0; index < runs.length; index++) {
      runs[index].read(block, vectors[columns.length + index].reserve(batch.size));
    }
    return batch;
  }

  private @Nullable Batch readSingly() throws IOException {
    if (batch.size >= offsets.length && offsets.length < Batch.MAX_ROWS) {
      grow(Math.max(FIRST_ROWS, 2 * offsets.length));
    }
    bytes.clear();
    batch.size = 0;
    try {
      while (batch.size < offsets.length && bytes.length() < Batch.FULL_BYTES && records.next()) {
        addRow(batch.size++);
      }
    } catch (BadRow bad) {
      if (batch.size == 0) {
        throw bad;
      }
      nextFault = bad;
    }
    for (BytesVector vector : vectors) {
      vector.bytes = bytes.array();
    }
    return batch.size == 0 ? null : batch;
  }

  private void grow(int rows) {
    offsets = new long[rows];
    lines.reserve(rows);
    for (BytesVector vector : vectors) {
      vector.reserve(rows);
    }
  }

  private void addRow(int row) {
    scanner.record(record);
    int start = bytes.length();
    bytes.write(record);
    offsets[row] = scanner.offset();
    lines.starts[row] = start;
    lines.lengths[row] = record.length;
    for (int index = 0; index < columns.length; index++) {
      Slice cell =
          columns[index] < width
              ? records.cell(columns[index], bareIsNull[index], view)
              : records.spelling(columns[index] - width, view);
      if (cell == null) {
        vectors[index].lengths[row] = BytesVector.NULL;
      } else {
        put(vectors[index], row, start);
      }
    }
    for (int index = 0; index < runs.length; index++) {
      runs[index].read(view);
      put(vectors[columns.length + index], row, start);
    }
  }

  private void put(BytesVector vector, int row, int recordStart) {
    vector.lengths[row] = view.length;
    if (view.bytes == record.bytes) {
      vector.starts[row] = recordStart + view.offset - record.offset;
    } else {
      vector.starts[row] = bytes.length();
      bytes.write(view);
    }
  }

  @Override
  public BadRow bad(int row, String reason, @Nullable Throwable cause) {
    if (ofBlock) {
      return new BadRow(chunk, block.offset(row), block.record(row), reason, cause);
    }
    byte[] content = view.set(bytes.array(), lines.starts[row], lines.lengths[row]).copy();
    return new BadRow(chunk, offsets[row], content, reason, cause);
  }

  @Override
  public long consumed() throws IOException {
    return records.consumed();
  }

  @Override
  public long passedOver(PassedOver kind) {
    return records.passedOver(kind);
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
