package dev.tagjoin.testing;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.Format;
import dev.tagjoin.internal.connector.format.Formats;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BatchBuilder;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads and writes files through their format, below the join. */
public final class Scans {
  public static final Configuration CONF = new Configuration();
  public static final TextOptions OPTIONS = new TextOptions(Settings.NONE);

  private Scans() {}

  public static Format formatOf(Peer peer) {
    return Formats.load(FileFormat.valueOf(peer.name()));
  }

  public static InputFile planned(Path path) throws IOException {
    return InputFile.of(Storage.of(path, CONF).getFileStatus(path));
  }

  public static List<TableFile> inspect(Peer peer, Path... paths) throws IOException {
    List<InputFile> files = new ArrayList<>();
    for (Path path : paths) {
      files.add(planned(path));
    }
    return formatOf(peer).inspect(files, OPTIONS, note -> {}, RunContext.alone(CONF));
  }

  public static Scan all(TableFile file, Scan.RangeTest ranges) {
    return new Scan(IntStream.range(0, file.schema().size()).boxed().toList(), ranges);
  }

  /** Each row as framed cells. */
  public static List<byte[]> rowsOf(TableFile file, long chunkSize) throws IOException {
    List<byte[]> rows = new ArrayList<>();
    for (Chunk chunk : file.chunks(chunkSize)) {
      try (BatchReader reader = file.read(chunk, all(file, Scan.RangeTest.ANY), CONF)) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          if (reader.position() >= 0 && reader.position() != rows.size()) {
            throw new AssertionError("Row " + rows.size() + " is at " + reader.position());
          }
          for (int index = 0; index < batch.size; index++) {
            ByteBuilder row = new ByteBuilder();
            for (Vector column : batch.columns) {
              Cells.putFramed(column.cell(index, new Slice()), row);
            }
            rows.add(row.toByteArray());
          }
        }
      }
    }
    return rows;
  }

  /** Each row as a JSON object. */
  public static List<String> jsonOf(TableFile file, long chunkSize) throws IOException {
    Type row = Type.nested(Type.Kind.STRUCT, file.schema().columns());
    return rowsOf(file, chunkSize).stream()
        .map(cells -> CellText.of(row, Slice.of(cells)))
        .toList();
  }

  /** Writes rows of framed cells. Every other batch has a dictionary in each column. */
  public static void write(List<byte[]> rows, TableSchema schema, BatchWriter writer)
      throws IOException {
    Slice view = new Slice();
    boolean coded = false;
    for (List<byte[]> some : Lists.partition(rows, 300)) {
      BatchBuilder builder = new BatchBuilder(schema.layouts());
      for (byte[] row : some) {
        for (int column = 0, at = 0; column < schema.size(); column++, at = view.end()) {
          builder.column(column).add(Cells.framed(row, at, view));
        }
        builder.endRow();
      }
      Batch batch = builder.build();
      for (int column = 0; coded && column < schema.size(); column++) {
        batch.columns[column] = withDictionary(batch.columns[column], batch.size);
      }
      writer.write(batch);
      coded = !coded;
    }
  }

  private static Vector withDictionary(Vector values, int size) {
    VectorBuilder entries = new VectorBuilder(values.layout());
    DictionaryVector coded = new DictionaryVector().reserve(size);
    for (int row = size - 1; row >= 0; row--) {
      coded.ids[row] = values.isNull(row) ? DictionaryVector.NULL : entries.size();
      if (!values.isNull(row)) {
        entries.add(values.cell(row, new Slice()));
      }
    }
    return coded.use(entries.build(), entries.size());
  }
}
