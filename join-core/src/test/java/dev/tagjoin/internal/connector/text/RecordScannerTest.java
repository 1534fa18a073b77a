package dev.tagjoin.internal.connector.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.storage.Compression;
import dev.tagjoin.internal.storage.ForklessFileSystem;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.option.TextDialect;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** Holds the scanner against commons-csv, and against itself at other split sizes. */
class RecordScannerTest {
  private static final Configuration CONF = new Configuration();
  private static final String[] PIECES = {
    "a",
    "bc",
    "0123456789",
    "é",
    "北京",
    " ",
    ",",
    ";",
    "\"",
    "\"\"",
    "\n",
    "\r\n",
    "\r",
    "\",\"",
    "\"\n\""
  };
  private static final String[] BREAKS = {"\n", "\r\n", "\r", "\n\n"};

  @Property(seed = "1", tries = 400)
  void readsWhatCommonsCsvReadsAtAnySplitSize(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    char delimiter = random.nextBoolean() ? ',' : ';';
    StringBuilder text = new StringBuilder();
    for (int rows = random.nextInt(12); rows > 0; rows--) {
      text.append(
          Stream.generate(() -> cell(random, delimiter))
              .limit(1 + random.nextInt(5))
              .collect(Collectors.joining(String.valueOf(delimiter))));
      text.append(rows == 1 && random.nextBoolean() ? "" : BREAKS[random.nextInt(BREAKS.length)]);
    }
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(delimiter).setIgnoreEmptyLines(true).get();

    List<List<String>> expected =
        CSVParser.parse(text.toString(), format).stream().map(CSVRecord::toList).toList();

    assertThat(
            scan((random.nextBoolean() ? "\uFEFF" : "") + text, delimiter, 1 + random.nextInt(80)))
        .isEqualTo(expected);
  }

  @Property(seed = "2", tries = 400)
  void brokenQuotesGiveTheSameRecordsAtAnySplitSize(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String text = noise(random, 60);

    assertThat(scan(text, ',', 1 + random.nextInt(30)))
        .isEqualTo(scan(text, ',', Integer.MAX_VALUE));
  }

  @Property(seed = "5", tries = 200)
  void emptyLinesCountAtAnySplitSizeWhereTheyAreRows(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String text =
        random
            .ints(40, 0, 6)
            .mapToObj(pick -> pick < 4 ? BREAKS[pick] : "a")
            .collect(Collectors.joining());
    int step = 1 + random.nextInt(20);
    assertThat(
            scan(
                text,
                new Dialect(",", random.nextBoolean()).withBlankRows(),
                file -> file.chunks(step, true)))
        .isEqualTo(text.lines().map(List::of).toList());
  }

  @Example
  void readsRecordsLargerThanItsBuffer() throws IOException {
    String lines = "x,y\n".repeat(100_000);

    assertThat(scan("a,\"" + lines + "\"\nb,c", ',', 150_000))
        .containsExactly(List.of("a", lines), List.of("b", "c"));
  }

  // With records of at most 200 bytes, short texts meet every step of the search and moved cuts.
  @Property(seed = "3", tries = 600)
  void everyDialectGivesTheSameRecordsAtAnyCut(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Dialect dialect =
        new Dialect(
            List.of(",", ",", ";;", "é").get(random.nextInt(4)),
            random.nextInt(8) > 0,
            random.nextInt(3) == 0 ? '\\' : Dialect.NO_ESCAPE,
            random.nextInt(3) == 0 ? "a" : "",
            random.nextInt(4) == 0,
            200,
            random.nextBoolean() ? null : TextDialect.values()[random.nextInt(3)],
            random.nextInt(3) == 0,
            seed % 3 == 0);
    List<String> stretches =
        List.of(
            "1,\"\nt\n\"\n", "\"\n", "x\n", "5\",\n", "\"\",\n", "y\\\n\n", "a\\\n", "\\\\\r\n");
    StringBuilder text = new StringBuilder();
    for (int count = random.nextInt(8); count > 0; count--) {
      text.append(noise(random, 12).replace(" ", random.nextBoolean() ? "\\" : " ")).append('\n');
      text.append(stretches.get(random.nextInt(stretches.size())).repeat(random.nextInt(150)));
    }
    int step = 5 + random.nextInt(400);
    Function<TextFile, List<Chunk>> cuts = file -> file.chunks(step, true);

    assertThat(scan(text.toString(), dialect, cuts))
        .isEqualTo(scan(text.toString(), dialect, file -> List.of(TextChunk.whole(file))));
  }

  @Property(seed = "4", tries = 400)
  void bothParsersAgree(@ForAll long seed) throws IOException {
    String text = noise(new Random(seed), 60);
    Dialect unusedEscape =
        new Dialect(",", true, '~', "", false, RecordScanner.MAX_RECORD_BYTES, null, false, false);

    assertThat(scan(text, unusedEscape, file -> file.chunks(50, true)))
        .isEqualTo(scan(text, ',', 50));
  }

  @Example
  void readsLittleMoreThanTheFileAtAnySplitSize() throws IOException {
    int limit = 1 << 19;
    Map<String, Double> most =
        Map.of(
            "7,plain,x\n".repeat(100),
            1.2,
            "\"7\",\"quoted\",\"\"\r\n".repeat(50),
            1.2,
            "7,\"\",x\n".repeat(100),
            1.2,
            "7,5\",x\n".repeat(99) + "8,\"a,b\",y\n",
            1.2,
            "7,\"\nfirst a break\",x\n".repeat(50),
            1.4,
            "7,\"\nboth ends\n\"\n".repeat(50),
            5.0);
    for (Map.Entry<String, Double> rows : most.entrySet()) {
      String text = rows.getKey().repeat(5 * limit / rows.getKey().length());
      long before = bytesRead();
      read(
          text,
          new Dialect(",", true, Dialect.NO_ESCAPE, "", false, limit, null, false, false),
          cursor -> List.of(),
          file -> tasks(file.chunks(1000, true)));
      assertThat((bytesRead() - before) / (double) text.length())
          .as(rows.getKey().substring(0, 30))
          .isBetween(1.0, rows.getValue());
    }
  }

  private static List<Chunk> tasks(List<Chunk> chunks) {
    List<Chunk> tasks = new ArrayList<>();
    for (Chunk chunk : chunks) {
      boolean extend = !tasks.isEmpty() && Iterables.getLast(tasks).isTooShortAlone();
      tasks.add(extend ? requireNonNull(tasks.remove(tasks.size() - 1).extendedBy(chunk)) : chunk);
    }
    return tasks;
  }

  @SuppressWarnings("deprecation") // The newer statistics lack the count of one thread.
  private static long bytesRead() {
    return FileSystem.getStatistics("file", ForklessFileSystem.class)
        .getThreadStatistics()
        .getBytesRead();
  }

  private static String noise(Random random, int most) {
    return random
        .ints(random.nextInt(most), 0, PIECES.length)
        .mapToObj(i -> PIECES[i])
        .collect(Collectors.joining());
  }

  private static String cell(Random random, char delimiter) {
    String value = noise(random, 4);
    boolean quoted =
        random.nextInt(5) == 0
            || value.startsWith("\"")
            || value.matches("(?s).*[\r\n" + delimiter + "].*");
    return quoted ? '"' + value.replace("\"", "\"\"") + '"' : value;
  }

  private static List<List<String>> scan(String text, char delimiter, long splitSize)
      throws IOException {
    return scan(
        text, new Dialect(String.valueOf(delimiter), true), file -> file.chunks(splitSize, true));
  }

  private static List<List<String>> scan(
      String text, Dialect dialect, Function<TextFile, List<Chunk>> cuts) throws IOException {
    return read(text, dialect, RecordScannerTest::fields, cuts);
  }

  private static List<List<String>> read(
      String text,
      Dialect dialect,
      Function<TextCursor, List<String>> fields,
      Function<TextFile, List<Chunk>> cuts)
      throws IOException {
    File file = File.createTempFile("scanner", ".csv");
    try {
      Files.writeString(file.toPath(), text);
      InputFile input = new InputFile(Storage.localPath(file), file.length(), file.lastModified());
      List<List<String>> records = new ArrayList<>();
      for (Chunk chunk :
          cuts.apply(TextFile.of(input, new Compression(CONF), UTF_8).laidOut(dialect, 0))) {
        try (TextCursor cursor = new TextCursor((TextChunk) chunk, CONF)) {
          while (cursor.advance()) {
            records.add(fields.apply(cursor));
          }
        }
      }
      return records;
    } catch (BadRow tooLong) {
      return List.of(List.of(tooLong.reason()));
    } finally {
      Files.delete(file.toPath());
    }
  }

  private static List<String> fields(TextCursor cursor) {
    RecordScanner scanner = cursor.scanner();
    if (cursor.fault() != null) {
      return List.of(scanner.flaw().name(), scanner.record(new Slice()).text());
    }
    scanner.locateFields(scanner.fieldCount());
    return IntStream.range(0, scanner.fieldCount())
        .mapToObj(i -> scanner.field(i, new Slice()).text())
        .toList();
  }
}
