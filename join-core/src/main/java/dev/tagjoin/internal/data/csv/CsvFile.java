package dev.tagjoin.internal.data.csv;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.data.files.InputFile;
import dev.tagjoin.internal.data.table.RowEncoding;
import dev.tagjoin.internal.data.table.Scan;
import dev.tagjoin.internal.data.table.TableFile;
import dev.tagjoin.internal.data.table.TableReader;
import dev.tagjoin.internal.data.table.TableSchema;
import dev.tagjoin.internal.data.text.RecordScanner;
import dev.tagjoin.internal.data.text.TextChunk;
import dev.tagjoin.internal.data.text.TextFile;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A file of delimited text. */
record CsvFile(TextFile text, TableSchema schema) implements TableFile {
  @Override
  public InputFile file() {
    return text.input();
  }

  @Override
  public String delimiter() {
    return text.dialect().separator();
  }

  @Override
  public List<Chunk> chunks(long chunkSize) {
    return text.chunks(chunkSize, true);
  }

  @Override
  public List<Chunk> windows(long windowSize) {
    return text.chunks(windowSize, false);
  }

  @Override
  public TableReader open(Chunk chunk, Scan scan, Configuration conf) throws IOException {
    TableCursor cursor = new TableCursor((TextChunk) chunk, schema.size(), conf);
    RecordScanner scanner = cursor.text().scanner();
    return new TableReader() {
      @Override
      public boolean next() throws IOException {
        return cursor.advance();
      }

      @Override
      public Slice cell(int column, Slice view) {
        // Only the fields up to the last that is asked for singly are ever located.
        scanner.locateFields(column + 1);
        return cursor.value(column, view);
      }

      @Override
      public @Nullable Piece piece(int[] columns, RowEncoding encoding) {
        return encoding instanceof CsvCells cells
            ? new CsvPiece(columns, cells.style, cursor, text.dialect(), schema.size())
            : null;
      }

      @Override
      public BadRow bad(String reason, @Nullable Throwable cause) {
        return cursor.text().bad(reason, cause);
      }

      @Override
      public long consumed() throws IOException {
        return cursor.text().consumed();
      }

      @Override
      public void close() throws IOException {
        cursor.close();
      }
    };
  }
}
