package dev.tagjoin.internal.connector.csv;

import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.connector.scan.RowEncoding;
import dev.tagjoin.internal.storage.Compression;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.LineFile;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.vector.Layout;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Makes files of delimited text.
 *
 * @param runWidths null where a batch has the typed columns
 */
@SuppressWarnings("ArrayRecordComponent")
record CsvWriterFactory(
    CsvCells cells,
    TableSchema schema,
    byte[] header,
    byte[] lineEnd,
    @Nullable String codec,
    String suffix,
    @Nullable List<Integer> runWidths)
    implements WriterFactory {

  @Override
  public RowEncoding encoding() {
    return cells;
  }

  @Override
  public WriterFactory ofRuns(List<Integer> widths) {
    return new CsvWriterFactory(cells, schema, header, lineEnd, codec, suffix, List.copyOf(widths));
  }

  @Override
  public List<Layout> layouts() {
    return runWidths == null
        ? schema.layouts()
        : Collections.nCopies(runWidths.size(), Layout.BYTES);
  }

  @Override
  public BatchWriter create(OutputStream file, long memory, Configuration conf) throws IOException {
    OutputStream out = Compression.compress(file, codec, conf);
    out.write(header);
    return createForMerge(out, memory, conf);
  }

  @Override
  public BatchWriter createForMerge(OutputStream out, long memory, Configuration conf) {
    return new CsvWriter(cells, schema, runWidths, lineEnd, out);
  }

  @Override
  public void merge(List<InputFile> parts, OutputStream file, Configuration conf)
      throws IOException {
    LineFile.merge(header, parts, file, codec, conf);
  }
}
