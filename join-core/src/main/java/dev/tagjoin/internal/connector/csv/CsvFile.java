package dev.tagjoin.internal.connector.csv;

import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.RowEncoding;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.text.Dialect;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.connector.text.TextFile;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** A file of delimited text. */
record CsvFile(TextFile text, TableSchema schema, RowRules rules, boolean hasTitle)
    implements TableFile {
  @Override
  public InputFile file() {
    return text.input();
  }

  @Override
  public String delimiter() {
    Dialect dialect = text.dialect();
    // A result has none of a system's other rules, so it does not take its separator either.
    return dialect.writer() != null
            && dialect.separator().equals(Dialect.separatorOf(dialect.writer()))
        ? ","
        : dialect.separator();
  }

  @Override
  public TableFile withSpellings() {
    List<Column> twice = new ArrayList<>(schema.columns());
    twice.addAll(schema.columns());
    return new CsvFile(text, new TableSchema(List.copyOf(twice)), rules, hasTitle);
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
  public BatchReader read(Chunk chunk, Scan scan, Configuration conf) throws IOException {
    return new CsvBatches((TextChunk) chunk, rules, scan, conf);
  }

  @Override
  public boolean copies(RowEncoding encoding) {
    return encoding instanceof CsvCells cells && cells.style.spellsLike(text.dialect());
  }
}
