package dev.tagjoin.internal.connector;

import static dev.tagjoin.testing.Scans.CONF;
import static dev.tagjoin.testing.Scans.all;
import static dev.tagjoin.testing.Scans.formatOf;
import static dev.tagjoin.testing.Scans.inspect;
import static dev.tagjoin.testing.Scans.planned;
import static dev.tagjoin.testing.Scans.rowsOf;
import static dev.tagjoin.testing.Scans.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.format.WriteOptions;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.testing.Field;
import dev.tagjoin.testing.Field.Sort;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Workspace;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds each format's reader and writer against its peer, below the join. */
class FormatFilesTest extends InWorkspace {
  private static final Field NUMBERED =
      Field.of("", Sort.STRUCT, Field.of("n", Sort.LONG), Field.of("s", Sort.STRING));

  private Path numbered(Peer peer, int count) throws Exception {
    Random random = new Random(count);
    return peer.write(
        NUMBERED,
        IntStream.range(0, count)
            .mapToObj(n -> Map.of("n", BigDecimal.valueOf(n), "s", "s" + random.nextInt(1 << 20)))
            .toList(),
        work.fresh());
  }

  @ParameterizedTest
  @CsvSource({
    "ORC,none",
    "ORC,snappy",
    "ORC,zstd",
    "ORC,lz4",
    "ORC,gzip",
    "AVRO,none",
    "AVRO,snappy",
    "AVRO,zstd",
    "AVRO,deflate",
    "AVRO,bzip2",
    "AVRO,xz",
    "JSONL,none"
  })
  void randomRowsSurviveSplittingWritingAndMerging(Peer peer, String codec) throws Exception {
    Random random = new Random(Long.getLong("seed", 0) + codec.hashCode());
    Field row =
        Field.of(
            "",
            Sort.STRUCT,
            Stream.concat(
                    Stream.of(Field.of("k", Sort.INT)),
                    IntStream.range(0, 12).mapToObj(n -> Field.random("_" + n, 2, random)))
                .toArray(Field[]::new));
    List<Map<String, ?>> rows =
        Stream.<Map<String, ?>>generate(() -> row.drawRow(true, random)).limit(2500).toList();
    TableFile file = inspect(peer, peer.write(row, rows, work.fresh())).get(0);
    WriterFactory layout =
        formatOf(peer).layout(file.schema(), new WriteOptions(codec, ",", true, false), CONF);
    List<byte[]> cells = rowsOf(file, 30_000);
    List<InputFile> parts = new ArrayList<>();
    for (List<byte[]> some :
        List.of(cells.subList(0, 2000), cells.subList(0, 0), cells.subList(2000, cells.size()))) {
      Path part = work.fresh();
      try (BatchWriter writer =
          layout.createForMerge(
              Storage.create(part, CONF), some.size() == 2000 ? 1 << 24 : 1 << 16, CONF)) {
        write(some, file.schema(), writer);
      }
      parts.add(planned(part));
    }
    Path merged = work.fresh();
    layout.merge(parts, Storage.create(merged, CONF), CONF);
    assertThat(
            peer.read(Workspace.local(merged)).stream()
                .map(read -> row.settle(read, peer.isText()))
                .toList())
        .isEqualTo(rows);
    assertThat(rowsOf(inspect(peer, merged).get(0), 10_000)).containsExactlyElementsOf(cells);
  }

  @ParameterizedTest
  @EnumSource(names = {"ORC", "AVRO", "PARQUET", "JSONL"})
  void noCutPassesSilentlyWhereTheFormatCanTell(Peer peer) throws Exception {
    byte[] whole =
        Files.readAllBytes(Workspace.local(numbered(peer, peer.isText() ? 30 : 500)).toPath());
    byte[] end = Arrays.copyOfRange(whole, whole.length - 16, whole.length);
    for (int length = 1;
        length < whole.length;
        length += length < 300 || length > whole.length - 300 ? 1 : 7) {
      // Neither format counts its blocks or lines.
      boolean looksWhole =
          peer == Peer.AVRO
              ? length >= 16 && Arrays.equals(whole, length - 16, length, end, 0, 16)
              : peer == Peer.JSONL && (whole[length - 1] == '}' || whole[length - 1] == '\n');
      Path cut = work.file("cut", Arrays.copyOf(whole, length));
      if (!looksWhole) {
        assertThatThrownBy(
                () -> rowsOf(inspect(peer, cut).get(0), 1000),
                "%d of %d bytes",
                length,
                whole.length)
            .isInstanceOfSatisfying(BadRow.class, bad -> assertThat(bad.file()).endsWith("cut"));
      }
    }
    assertThat(inspect(peer, work.file("empty", ""))).isEmpty();
  }

  @Test
  void aHoleInAnAvroFileIsNoticed() throws Exception {
    byte[] whole = Files.readAllBytes(Workspace.local(numbered(Peer.AVRO, 2000)).toPath());
    for (int at = 400; at < whole.length - 100; at += 97) {
      byte[] holed =
          com.google.common.primitives.Bytes.concat(
              Arrays.copyOf(whole, at), Arrays.copyOfRange(whole, at + 50, whole.length));
      assertThatThrownBy(
              () -> rowsOf(inspect(Peer.AVRO, work.file("holed", holed)).get(0), 1000), "at %d", at)
          .isInstanceOf(BadRow.class);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ORC", "AVRO", "JSONL"})
  void theFirstBatchOfEachWindowTellsTheNumberOfRows(Peer peer) throws Exception {
    TableFile file = inspect(peer, numbered(peer, 30_000)).get(0);
    long rows = 0;
    long consumed = 0;
    for (Chunk window : file.windows(file.file().size() / 16)) {
      try (BatchReader reader = file.read(window, all(file, Scan.RangeTest.ANY), CONF)) {
        Batch first = reader.next();
        rows += first == null ? 0 : first.size;
        consumed += reader.consumed();
      }
    }
    assertThat(rows).isGreaterThan(peer.isText() ? 500 : 1200);
    assertThat(rows * file.file().size() / consumed).isBetween(27_000L, 33_000L);
  }

  @Test
  void orcLeavesRowGroupsUnreadThatStatisticsRuleOut() throws Exception {
    TableFile file = inspect(Peer.ORC, numbered(Peer.ORC, 10_000)).get(0);
    Scan scan =
        all(
            file,
            (column, least, greatest) ->
                column != 0 || (Cells.whole(least) <= 2500 && 2500 <= Cells.whole(greatest)));
    List<Long> read = new ArrayList<>();
    long ruledOut = 0;
    for (Chunk chunk : file.chunks(15_000)) {
      try (BatchReader reader = file.read(chunk, scan, CONF)) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          assertThat(reader.position()).isEqualTo(2000 + read.size());
          Arrays.stream(((LongVector) batch.columns[0]).values, 0, batch.size).forEach(read::add);
        }
        ruledOut += reader.passedOver(PassedOver.RULED_OUT);
      }
    }
    assertThat(read).isEqualTo(LongStream.range(2000, 3000).boxed().toList());
    assertThat(ruledOut).isEqualTo(9000);
  }

  @Test
  void orcTimesDoNotDependOnTheZoneOfWriterOrReader() throws Exception {
    Field row =
        Field.of(
            "", Sort.STRUCT, Field.of("local", Sort.TIMESTAMP), Field.of("instant", Sort.INSTANT));
    List<String> times =
        List.of(
            "1969-12-31T23:59:58.999999999",
            "1969-12-31T23:59:59.000999999",
            "1950-06-01T12:00:00.500",
            "2026-07-01T02:30:00.000000001",
            "9999-12-31T23:59:59.999999");
    TimeZone before = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
      Path path =
          Peer.ORC.write(
              row,
              times.stream()
                  .map(
                      time ->
                          Map.of(
                              "local",
                              LocalDateTime.parse(time),
                              "instant",
                              Instant.parse(time + "Z")))
                  .toList(),
              work.fresh());
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kolkata"));
      TableFile file = inspect(Peer.ORC, path).get(0);
      Type struct = Type.nested(Type.Kind.STRUCT, file.schema().columns());
      assertThat(rowsOf(file, 1 << 20).stream().map(cells -> CellText.of(struct, Slice.of(cells))))
          .isEqualTo(
              times.stream()
                  .map(time -> "{\"local\":\"" + time + "\",\"instant\":\"" + time + "Z\"}")
                  .toList());
    } finally {
      TimeZone.setDefault(before);
    }
  }
}
