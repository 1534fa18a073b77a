package dev.tagjoin.internal.connector.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.format.WriteOptions;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Writes and reads whole files, with each row as its framed cells in hexadecimal. */
final class TableFiles {
  static final Configuration CONF = new Configuration();

  private TableFiles() {}

  static WriterFactory layout(TableSchema schema, String codec) {
    return new ParquetFormat().layout(schema, new WriteOptions(codec, ",", true, false), CONF);
  }

  /** Batches vary in size, and each column's vector is flat or has a dictionary, at random. */
  static void write(WriterFactory layout, List<String> rows, long memory, File file)
      throws IOException {
    Random random = new Random(rows.size());
    List<Layout> layouts = layout.schema().layouts();
    List<VectorBuilder> table = layouts.stream().map(VectorBuilder::new).toList();
    Slice view = new Slice();
    for (String row : rows) {
      byte[] bytes = HexFormat.of().parseHex(row);
      view.set(bytes, 0, 0);
      table.forEach(column -> column.add(Cells.framed(bytes, view.end(), view)));
    }
    List<Vector> flat = table.stream().map(VectorBuilder::build).toList();
    List<Vector> coded = flat.stream().map(column -> withDictionary(column, rows.size())).toList();
    Batch batch = new Batch(layouts.size());
    try (BatchWriter writer = layout.create(Files.newOutputStream(file.toPath()), memory, CONF)) {
      for (int done = 0; done < rows.size(); done += batch.size) {
        batch.size =
            Math.min(
                rows.size() - done, 1 + random.nextInt(random.nextBoolean() ? 20 : Batch.MAX_ROWS));
        int[] positions = IntStream.range(done, done + batch.size).toArray();
        Arrays.setAll(
            batch.columns,
            i ->
                new Gather()
                    .of((random.nextBoolean() ? flat : coded).get(i), positions, batch.size));
        writer.write(batch);
      }
    }
  }

  private static Vector withDictionary(Vector column, int rows) {
    Map<ByteBuffer, Integer> ids = new HashMap<>();
    VectorBuilder entries = new VectorBuilder(column.layout());
    DictionaryVector coded = new DictionaryVector().reserve(rows);
    for (int row = 0; row < rows; row++) {
      Slice cell = column.cell(row, new Slice());
      coded.ids[row] =
          cell == null
              ? DictionaryVector.NULL
              : ids.computeIfAbsent(
                  ByteBuffer.wrap(cell.copy()),
                  key -> {
                    entries.add(cell);
                    return entries.size() - 1;
                  });
    }
    return coded.use(entries.build(), entries.size());
  }

  static InputFile input(File file) throws IOException {
    Path path = Storage.localPath(file);
    return InputFile.of(Storage.of(path, CONF).getFileStatus(path));
  }

  static TableFile inspect(File file) throws IOException {
    return ParquetFile.inspect(input(file), CONF);
  }

  static Scan everything(TableFile table) {
    return new Scan(IntStream.range(0, table.schema().size()).boxed().toList(), Scan.RangeTest.ANY);
  }

  static List<String> read(File file, long chunkSize) throws IOException {
    return read(file, chunkSize, CONF);
  }

  static List<String> read(File file, long chunkSize, Configuration conf) throws IOException {
    TableFile table = inspect(file);
    List<String> rows = new ArrayList<>();
    Slice view = new Slice();
    for (Chunk chunk : table.chunks(chunkSize)) {
      try (BatchReader reader = table.read(chunk, everything(table), conf)) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          assertThat(reader.position()).isEqualTo(rows.size());
          assertThat(Arrays.stream(batch.columns).map(Vector::layout).toList())
              .isEqualTo(table.schema().layouts());
          for (int row = 0; row < batch.size; row++) {
            ByteBuilder cells = new ByteBuilder();
            for (Vector column : batch.columns) {
              Cells.putFramed(column.cell(row, view), cells);
            }
            rows.add(HexFormat.of().formatHex(cells.toByteArray()));
          }
        }
      }
    }
    return rows;
  }

  /** Each row's cells as text, joined by bars. */
  static List<String> text(File file, Scan.RangeTest ranges) throws IOException {
    TableFile table = inspect(file);
    List<String> rows = new ArrayList<>();
    Scan scan = new Scan(everything(table).columns(), ranges);
    try (BatchReader reader = table.read(table.chunks(Long.MAX_VALUE).get(0), scan, CONF)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        for (int row = 0; row < batch.size; row++) {
          byte[] content = requireNonNull(reader.bad(row, "", null).content());
          rows.add(new String(content, UTF_8).replace('\t', '|'));
        }
      }
    }
    return rows;
  }

  /** The first column of DuckDB's answer. */
  static List<String> duckDb(String statement) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {
      if (sql.execute(statement)) {
        try (ResultSet rows = sql.getResultSet()) {
          while (rows.next()) {
            values.add(rows.getString(1));
          }
        }
      }
    }
    return values;
  }
}
