package dev.tagjoin.internal.connector.csv;

import static dev.tagjoin.testing.Scans.CONF;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.connector.scan.TextRun;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.text.CellStyle;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Scans;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the rows that come in blocks against the same rows read singly. */
class CsvBatchesTest extends InWorkspace {
  private static final List<String> PLAIN =
      List.of("", "a", "0123456789", "é", "北京", " ", "a rather long value of many words");
  private static final List<String> SPECIAL = List.of(",", "\"\"", "\n", "\r\n", "\r");
  private static final List<String> FLAWS =
      List.of("\"", "\r", "\n", ",", "\n\n", "\n,,\n", "\"x\"y", "\0");

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5, 70})
  void blocksGiveTheSameCellsRunsAndBadRows(int width) throws IOException {
    for (int round = 0; round < Integer.getInteger("rounds", 8); round++) {
      Random random = new Random(round);
      Path path = work.file("t" + round + ".csv", text(width, round, random));
      List<Integer> run =
          round % 2 == 0
              ? IntStream.range(0, width).boxed().toList()
              : random.ints(3, 0, width).boxed().toList();

      // A comment, though no line has it, keeps blocks from being used.
      assertThat(rows(path, "", run, 1 + random.nextInt(4)))
          .as("round %d", round)
          .isEqualTo(rows(path, "~", run, 1));
    }
  }

  // A block is read where it lies until one field has needless quotes, or a quote in its value.
  @ParameterizedTest
  @ValueSource(strings = {"x", "\"x\"", "\"\"\"\"", "\"x\"\"\""})
  void soDoBlocksWithNeededQuotesAndARareOtherField(String rare) throws IOException {
    List<String> usual = List.of("", "a", "0123456789", "\"\"", "\",\"", "\"a\nb\"", "\"a\r\"");
    for (String lineBreak : List.of("\n", "\r\n")) {
      Random random = new Random(1);
      StringBuilder text = new StringBuilder("a,b,c");
      for (int field = 0; field < 600_000; field++) {
        text.append(field % 3 > 0 ? "," : lineBreak)
            .append(
                random.nextInt(9000) == 0
                    ? rare
                    : usual.get(random.nextInt(field % 3 == 1 ? 1 : 0, usual.size())));
      }
      Path path = work.file(text.toString());
      List<Integer> run = lineBreak.length() == 1 ? List.of(0, 1, 2) : List.of(2, 0);

      assertThat(rows(path, "", run, 2)).hasSize(200_000).isEqualTo(rows(path, "~", run, 1));
    }
  }

  private static byte[] text(int width, int round, Random random) {
    StringBuilder text = new StringBuilder(String.join(",", Columns.numbered(width)));
    for (int field = 0; field < 30_000 / width * width; field++) {
      text.append(field % width > 0 ? "," : round % 4 > 1 && random.nextInt(9) > 0 ? "\r\n" : "\n");
      String value =
          PLAIN.get(
              random.nextInt(
                  width < 5 && random.nextInt(3000) > 0 ? 1 : 0, round < 4 ? 4 : PLAIN.size()));
      boolean quoted = round % 3 > 0 && random.nextInt(round % 3 * 20 - 18) == 0;
      text.append(
          quoted
              ? '"'
                  + value
                  + (random.nextBoolean()
                      ? ""
                      : SPECIAL.get(random.nextInt(SPECIAL.size())) + value)
                  + '"'
              : value);
      text.append(
          field > 3000 && random.nextInt(8000) == 0 ? FLAWS.get(random.nextInt(FLAWS.size())) : "");
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = bytes[at] == 0 ? (byte) 0xC3 : bytes[at];
    }
    return bytes;
  }

  private static List<String> rows(Path path, String comment, List<Integer> run, int chunks)
      throws IOException {
    TextOptions options =
        new TextOptions(
            Settings.NONE
                .with(Setting.DELIMITER, ",")
                .with(Setting.SKIP_ROWS, 0)
                .with(Setting.COMMENT, comment));
    TableFile file =
        new CsvFormat()
            .inspect(List.of(Scans.planned(path)), options, note -> {}, RunContext.alone(CONF))
            .get(0);
    List<TextRun> runs = List.of(new TextRun(run, new CsvCells(new CellStyle(",", false))));
    Scan all = Scans.all(file, Scan.RangeTest.ANY);
    Scan scan = new Scan(all.columns(), all.ranges(), new Scan.Text(Set.of(), runs), all.memory());
    List<String> rows = new ArrayList<>();
    for (Chunk chunk : file.chunks(file.file().size() / chunks + 1)) {
      try (BatchReader reader = file.read(chunk, scan, CONF)) {
        while (addBatch(reader, rows)) {
          assertThat(reader.consumed()).isPositive();
        }
      }
    }
    return rows;
  }

  private static boolean addBatch(BatchReader reader, List<String> rows) throws IOException {
    try {
      Batch batch = reader.next();
      for (int row = 0; batch != null && row < batch.size; row++) {
        StringBuilder shown = new StringBuilder(shown(reader.bad(row, "", null)));
        for (Vector column : batch.columns) {
          Slice cell = column.cell(row, new Slice());
          shown.append('|').append(cell == null ? null : cell.text());
        }
        rows.add(shown.toString());
      }
      return batch != null;
    } catch (BadRow bad) {
      return rows.add(shown(bad));
    }
  }

  private static String shown(BadRow bad) {
    return bad.position() + bad.reason() + new String(bad.content(), UTF_8);
  }
}
