package dev.tagjoin.internal.connector.orc;

import static dev.tagjoin.testing.Scans.CONF;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.math.IntMath;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Scans;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collections;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each decoder reads what the library encoded, from the start of every row group. */
class DecoderTest extends InWorkspace {
  private static final int GROUP = 1000;

  private final Random random = new Random(1);

  /** Writes the columns of a struct. {@code filler} sets one row of the first. */
  private Path write(
      String columns, OrcFile.Version version, int rows, ObjIntConsumer<ColumnVector> filler)
      throws IOException {
    Path path = work.fresh();
    TypeDescription row = TypeDescription.fromString("struct<" + columns + ">");
    try (Writer out =
        OrcFile.createWriter(
            path,
            OrcFile.writerOptions(CONF)
                .fileSystem(Storage.of(path, CONF))
                .setSchema(row)
                .version(version)
                .compress(
                    version == OrcFile.Version.V_0_11 ? CompressionKind.ZLIB : CompressionKind.NONE)
                .rowIndexStride(GROUP))) {
      VectorizedRowBatch batch = row.createRowBatch(rows);
      batch.reset();
      for (; batch.size < rows; batch.size++) {
        filler.accept(batch.cols[0], batch.size);
      }
      out.addRowBatch(batch);
    }
    return path;
  }

  /** The values are followed by groups of nulls, in which a read must be able to start too. */
  private <T> void assertReads(
      String type, List<T> values, Function<ColumnVector, ObjIntConsumer<T>> setter)
      throws IOException {
    List<String> expected =
        Stream.concat(
                values.stream().map(String::valueOf),
                Collections.nCopies(2 * GROUP, "null").stream())
            .toList();
    for (OrcFile.Version version :
        List.of(OrcFile.Version.V_0_11, OrcFile.Version.V_0_12, OrcFile.Version.UNSTABLE_PRE_2_0)) {
      Path path =
          write(
              "v:" + type,
              version,
              expected.size(),
              (vector, row) -> {
                vector.noNulls = false;
                vector.isNull[row] = row >= values.size();
                if (row < values.size()) {
                  setter.apply(vector).accept(values.get(row), row);
                }
              });

      assertThat(
              Scans.jsonOf(Scans.inspect(Peer.ORC, path).get(0), 1).stream()
                  .map(row -> row.substring("{\"v\":".length(), row.length() - 1).replace("\"", ""))
                  .toList())
          .as("%s in %s", type, version)
          .isEqualTo(expected);
    }
  }

  private static ObjIntConsumer<Long> longs(ColumnVector vector) {
    return (value, row) -> ((LongColumnVector) vector).vector[row] = value;
  }

  @Test
  void integersRepeatedDirectPatchedAndByDeltas() throws IOException {
    List<Long> values = new ArrayList<>();
    for (int bits = 0; bits < Long.SIZE; bits++) {
      long most = -1L >>> (Long.SIZE - 1 - bits);
      long base = random.nextLong() >> 1 >> random.nextInt(Long.SIZE);
      values.addAll(Collections.nCopies(3 + bits % 12, base));
      random.longs(512).map(value -> value & most).forEach(values::add);
      values.addAll(Collections.nCopies(20, 0L));
      random
          .longs(512)
          .map(value -> (base >> 8) + (value % 40 == 0 ? value & most >>> 2 : value & 7))
          .forEach(values::add);
      values.addAll(Collections.nCopies(20, 0L));
      long sign = bits % 2 * 2 - 1;
      LongStream.iterate(base, value -> value + sign * (1 + (random.nextLong() & most >>> 10)))
          .limit(100)
          .forEach(values::add);
      values.addAll(Collections.nCopies(20, 0L));
    }
    assertReads("bigint", values, DecoderTest::longs);
  }

  @Test
  void bytesAndBits() throws IOException {
    List<Long> values =
        LongStream.range(0, 3500)
            .map(row -> row / 200 % 2 == 0 ? -7 : (byte) random.nextInt())
            .boxed()
            .toList();

    assertReads("tinyint", values, DecoderTest::longs);
    assertReads(
        "boolean",
        values.stream().map(value -> value < 0).toList(),
        vector -> (value, row) -> longs(vector).accept(value ? 1L : 0L, row));
  }

  @ParameterizedTest
  @ValueSource(strings = {"float", "double"})
  void floats(String type) throws IOException {
    assertReads(
        type,
        random.ints(2500, -9999, 9999).mapToObj(number -> number / 4.0).toList(),
        vector -> (value, row) -> ((DoubleColumnVector) vector).vector[row] = value);
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 18, 19, 38})
  void decimals(int digits) throws IOException {
    assertReads(
        "decimal(" + digits + ",3)",
        Stream.generate(
                () ->
                    new BigDecimal(
                        new BigInteger(random.nextInt(3 * digits), random).subtract(BigInteger.TEN),
                        3))
            .limit(2500)
            .toList(),
        vector ->
            (value, row) -> ((DecimalColumnVector) vector).set(row, HiveDecimal.create(value)));
  }

  @ParameterizedTest
  @ValueSource(ints = {20, Integer.MAX_VALUE})
  void stringsWithAndWithoutADictionary(int distinct) throws IOException {
    assertReads(
        "string",
        random.ints(2500, 0, distinct).mapToObj(number -> "é".repeat(number % 3) + number).toList(),
        vector -> (value, row) -> ((BytesColumnVector) vector).setVal(row, value.getBytes(UTF_8)));
  }

  @Test
  void instantsOnBothSidesOf1970() throws IOException {
    assertReads(
        "timestamp with local time zone",
        random
            .longs(2500, -2_000_000_000L, 4_000_000_000L)
            .mapToObj(
                seconds ->
                    Instant.ofEpochSecond(
                        seconds, random.nextInt(1000) * IntMath.pow(10, random.nextInt(7))))
            .toList(),
        vector ->
            (value, row) ->
                ((TimestampColumnVector) vector).set(row, java.sql.Timestamp.from(value)));
  }

  @Test
  void daysOfTheJulianCalendarKeepTheirDate() throws IOException {
    assertReads(
        "date",
        List.of("0001-01-01", "1500-06-15", "1582-10-15"),
        vector ->
            (value, row) -> {
              Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
              LocalDate date = LocalDate.parse(value);
              hybrid.clear();
              hybrid.set(date.getYear(), date.getMonthValue() - 1, date.getDayOfMonth());
              longs(vector).accept(TimeUnit.MILLISECONDS.toDays(hybrid.getTimeInMillis()), row);
            });
  }

  @Test
  void aPartWithoutNamesTakesThoseOfTheOthers() throws IOException {
    ObjIntConsumer<ColumnVector> seven = (vector, row) -> longs(vector).accept(7L, row);
    List<TableFile> parts =
        Scans.inspect(
            Peer.ORC,
            write("_col0:int", OrcFile.Version.V_0_11, 1, seven),
            write("k:int,later:int", OrcFile.Version.V_0_12, 1, seven));

    assertThat(Scans.jsonOf(parts.get(0), 1000)).containsExactly("{\"k\":7}");
  }
}
