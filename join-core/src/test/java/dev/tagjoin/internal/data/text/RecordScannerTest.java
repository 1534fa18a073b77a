package dev.tagjoin.internal.data.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.data.files.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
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
import org.apache.hadoop.fs.FSDataInputStream;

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

  @Example
  void readsRecordsLargerThanItsBuffer() throws IOException {
    String lines = "x,y\n".repeat(100_000);

    assertThat(scan("a,\"" + lines + "\"\nb,c", ',', 150_000))
        .containsExactly(List.of("a", lines), List.of("b", "c"));
  }

  @Example
  void inchMarksSendNoSplitBackToTheStart() throws IOException {
    File file = File.createTempFile("inches", ".csv");
    Files.writeString(file.toPath(), "7,12\",x\n".repeat(50_000));
    TextFile text = stored(file, ',');

    try (FSDataInputStream in = Storage.open(text.path(), CONF)) {
      assertThat(new RecordStart(text, in).before(new TextChunk(text, 300_001, 400_000, true)))
          .isEqualTo(300_008);
    } finally {
      Files.delete(file.toPath());
    }
  }

  private static TextFile stored(File file, char delimiter) {
    return new TextFile(
        Storage.localPath(file),
        file.length(),
        null,
        "UTF-8",
        new Dialect((byte) delimiter, true),
        0,
        List.of());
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
    File file = File.createTempFile("scanner", ".csv");
    try {
      Files.writeString(file.toPath(), text);
      TextFile stored = stored(file, delimiter);
      List<List<String>> records = new ArrayList<>();
      for (Chunk chunk : new TextListing(List.of(), List.of(stored)).chunks(splitSize)) {
        try (TextCursor cursor = new TextCursor((TextChunk) chunk, CONF)) {
          while (cursor.advance()) {
            records.add(fields(cursor));
          }
        }
      }
      return records;
    } finally {
      Files.delete(file.toPath());
    }
  }

  private static List<String> fields(TextCursor cursor) {
    RecordScanner scanner = cursor.scanner();
    if (cursor.fault() != null) {
      return List.of(cursor.fault(), scanner.record(new Slice()).text());
    }
    scanner.locateFields(scanner.fieldCount());
    return IntStream.range(0, scanner.fieldCount())
        .mapToObj(i -> scanner.field(i, new Slice()).text())
        .toList();
  }
}
