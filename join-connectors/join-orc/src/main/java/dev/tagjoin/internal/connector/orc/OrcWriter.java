package dev.tagjoin.internal.connector.orc;

import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.Flattener;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** Hands batches to ORC's writer. */
final class OrcWriter implements BatchWriter {
  private final Writer writer;
  private final OutputStream out;
  private final VectorizedRowBatch rows;
  private final VectorFiller[] fillers;
  private final Flattener[] flatteners;
  private final Vector[] flat;

  /** The library ends a stripe only between its batches, which have at most {@code batchRows}. */
  OrcWriter(TableSchema schema, OrcClock clock, Writer writer, int batchRows, OutputStream out) {
    this.writer = writer;
    this.out = out;
    TypeDescription row = writer.getSchema();
    rows = row.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, batchRows);
    fillers = new VectorFiller[schema.size()];
    flatteners = new Flattener[fillers.length];
    flat = new Vector[fillers.length];
    for (int index = 0; index < fillers.length; index++) {
      Column column = schema.columns().get(index);
      fillers[index] =
          new VectorFiller(
              column.name(), column.type(), row.getChildren().get(index), rows.cols[index], clock);
      flatteners[index] = new Flattener();
    }
  }

  @Override
  public void write(Batch batch) throws IOException {
    for (int index = 0; index < flat.length; index++) {
      flat[index] = flatteners[index].of(batch.columns[index], batch.size);
    }
    for (int from = 0; from < batch.size; from += rows.size) {
      rows.size = Math.min(rows.getMaxSize(), batch.size - from);
      for (int index = 0; index < flat.length; index++) {
        fillers[index].fill(flat[index], from, rows.size);
      }
      writer.addRowBatch(rows);
    }
  }

  @Override
  public void close() throws IOException {
    try (out) {
      writer.close();
    }
  }
}
