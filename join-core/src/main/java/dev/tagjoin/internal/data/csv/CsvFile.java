package dev.tagjoin.internal.data.csv;

import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.data.files.InputFile;
import dev.tagjoin.internal.data.table.Scan;
import dev.tagjoin.internal.data.table.TableFile;
import dev.tagjoin.internal.data.table.TableReader;
import dev.tagjoin.internal.data.table.TableSchema;
import dev.tagjoin.internal.data.text.TextChunk;
import dev.tagjoin.internal.data.text.TextFile;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** A file of delimited text. */
record CsvFile(TextFile text, TableSchema schema, RowRules rules) implements TableFile {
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
    return new CsvReader((TextChunk) chunk, rules, conf);
  }
}
