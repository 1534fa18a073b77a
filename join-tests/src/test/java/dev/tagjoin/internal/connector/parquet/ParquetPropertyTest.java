package dev.tagjoin.internal.connector.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Type.Kind;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables go through our writer, another program's reader and writer, and our reader. */
class ParquetPropertyTest {
  private static final List<String> CODECS =
      List.of("snappy", "gzip", "zstd", "lz4_raw", "uncompressed");

  /** Those that DuckDB writes back as it read them. */
  private static final List<Type> COMMON =
      List.of(
          Type.STRING,
          Type.JSON,
          Type.BOOLEAN,
          Type.LONG,
          Type.DOUBLE,
          Type.DATE,
          Type.of(Kind.FLOAT),
          Type.of(Kind.BINARY),
          Type.of(Kind.UUID),
          Type.of(Kind.INTERVAL),
          Type.sized(Kind.INTEGER, 8),
          Type.sized(Kind.INTEGER, 32),
          Type.sized(Kind.UNSIGNED, 16),
          Type.sized(Kind.UNSIGNED, 32),
          Type.sized(Kind.UNSIGNED, 64),
          Type.decimal(9, 2),
          Type.decimal(18, 0),
          Type.decimal(21, 4),
          Type.decimal(38, 10),
          Type.time(Kind.TIME, 6, false),
          Type.time(Kind.TIMESTAMP, 6, true),
          Type.time(Kind.TIMESTAMP, 9, false));

  private static final List<Type> OTHERS =
      List.of(
          Type.of(Kind.HALF),
          Type.sized(Kind.BINARY, 5),
          Type.decimal(70, 1),
          Type.time(Kind.TIME, 3, true),
          Type.time(Kind.TIME, 9, false),
          Type.time(Kind.TIMESTAMP, 3, false),
          new Type(Kind.TIMESTAMP, 96, 9, true, List.of()));

  @TempDir File folder;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("cases", 20))
        .map(seed -> Words.mix(seed + 1000 * Long.getLong("seed", 1)));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheLibrary(long seed) throws IOException {
    Random random = new Random(seed);
    List<Type> types = Stream.concat(COMMON.stream(), OTHERS.stream()).toList();
    RandomTable table = new RandomTable(random, types, 1 + random.nextInt(4000));
    File ours = write(table, random);
    File theirs = new File(folder, "theirs");
    try (ParquetFileReader footer = ParquetFileReader.open(new LocalInputFile(ours.toPath()));
        ParquetReader<Group> reader =
            ParquetReader.builder(new GroupReadSupport(), new Path(ours.getPath()))
                .withConf(TableFiles.CONF)
                .usePageChecksumVerification()
                .build();
        ParquetWriter<Group> writer =
            ExampleParquetWriter.builder(new LocalOutputFile(theirs.toPath()))
                .withType(footer.getFileMetaData().getSchema())
                .withWriterVersion(WriterVersion.values()[random.nextInt(2)])
                .withDictionaryEncoding(random.nextBoolean())
                .withByteStreamSplitEncoding(random.nextBoolean())
                .withDictionaryPageSize(2000)
                .withPageSize(200 + random.nextInt(5000))
                .withRowGroupSize(50_000L)
                .withCompressionCodec(CompressionCodecName.fromConf(codec(random)))
                .build()) {
      for (Group row = reader.read(); row != null; row = reader.read()) {
        writer.write(row);
      }
    }
    assertThat(TableFiles.inspect(theirs).schema()).isEqualTo(table.schema);
    assertSameRows(theirs, table, random);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithDuckDb(long seed) throws IOException, SQLException {
    Random random = new Random(seed);
    int rows = seed % 8 == 0 ? 80_000 : 1 + random.nextInt(5000);
    RandomTable table = new RandomTable(random, COMMON, rows);
    File theirs = new File(folder, "theirs");
    TableFiles.duckDb(
        "COPY (FROM '%s') TO '%s' (FORMAT parquet, COMPRESSION %s, PARQUET_VERSION V%d)"
            .formatted(write(table, random), theirs, codec(random), 1 + random.nextInt(2)));
    assertSameRows(theirs, table, random);
  }

  /** Merges two parts and an empty one. */
  private File write(RandomTable table, Random random) throws IOException {
    WriterFactory layout = TableFiles.layout(table.schema, codec(random));
    List<InputFile> parts = new ArrayList<>();
    int cut = random.nextInt(table.rows.size() / 8 + 1);
    for (List<String> rows :
        List.of(
            table.rows.subList(0, cut),
            List.<String>of(),
            table.rows.subList(cut, table.rows.size()))) {
      File part = new File(folder, "part" + parts.size());
      TableFiles.write(layout, rows, random.nextBoolean() ? 0 : 1 << 26, part);
      parts.add(TableFiles.input(part));
    }
    File file = new File(folder, "ours.parquet");
    layout.merge(parts, Files.newOutputStream(file.toPath()), TableFiles.CONF);
    assertSameRows(file, table, random);
    return file;
  }

  private static String codec(Random random) {
    return CODECS.get(random.nextInt(CODECS.size()));
  }

  private static void assertSameRows(File file, RandomTable table, Random random)
      throws IOException {
    List<String> rows = TableFiles.read(file, file.length() / (1 + random.nextInt(7)));
    assertThat(rows.size()).isEqualTo(table.rows.size());
    assertThat(Arrays.mismatch(rows.toArray(), table.rows.toArray()))
        .as("the first wrong row of %s", table.schema)
        .isNegative();
  }
}
