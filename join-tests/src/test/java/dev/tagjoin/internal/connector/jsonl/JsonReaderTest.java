package dev.tagjoin.internal.connector.jsonl;

import static dev.tagjoin.testing.Scans.CONF;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Scans;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lines are parsed many at a time, so each must still be found, and a bad one placed. */
class JsonReaderTest extends InWorkspace {
  private static final List<String> BREAKS = List.of("\n", "\n", "\n", "\r\n", "\r", "\n \t\n\n");
  private static final List<String> BAD =
      List.of(
          "{\"n\":1", "{\"s\":\"a\\", "[1]", "{\"n\":1}x", "{\"o\":{\"a\":[1,}}", "{\"s\":\"\0\"}");

  @ParameterizedTest
  @ValueSource(longs = {3000, 100_000, Long.MAX_VALUE})
  void eachLineIsARowOrABadOneAtItsOffset(long chunkSize) throws IOException {
    Random random = new Random(chunkSize);
    StringBuilder text = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (int row = 0; row < 12_000; row++) {
      long number = random.nextLong() >> random.nextInt(Long.SIZE);
      String line =
          random.nextInt(400) == 0
              ? BAD.get(random.nextInt(BAD.size()))
              : (row % 7 == 0
                      ? " { \"n\" : %d , \"a rather long name of a field\" : \"\\u0041\" , \"o\" : { \"a\" : [ 1 ] } } "
                      : "{\"n\":%d,\"o\":{\"a\":[1]},\"a rather long name of a field\":\"A\"}")
                  .formatted(number);
      expected.add(
          text.length()
              + (BAD.contains(line) ? " bad " + line.length() : " " + number + " A {\"a\":[1]}"));
      text.append(line).append(BREAKS.get(random.nextInt(BREAKS.size())));
    }
    byte[] bytes = text.toString().replace('\0', 'é').getBytes(StandardCharsets.ISO_8859_1);
    TableFile file = Scans.inspect(Peer.JSONL, work.file("t.jsonl", bytes)).get(0);

    List<String> read = new ArrayList<>();
    for (Chunk chunk : file.chunks(chunkSize)) {
      try (BatchReader reader = file.read(chunk, Scans.all(file, Scan.RangeTest.ANY), CONF)) {
        while (addBatch(reader, file.schema(), read)) {
          assertThat(reader.consumed()).isPositive();
        }
      }
    }
    assertThat(read).isEqualTo(expected);
  }

  private static boolean addBatch(BatchReader reader, TableSchema schema, List<String> rows)
      throws IOException {
    try {
      Batch batch = reader.next();
      for (int row = 0; batch != null && row < batch.size; row++) {
        StringBuilder shown = new StringBuilder().append(reader.bad(row, "", null).position());
        for (int column = 0; column < schema.size(); column++) {
          shown
              .append(' ')
              .append(
                  CellText.of(schema.type(column), batch.columns[column].cell(row, new Slice())));
        }
        rows.add(shown.toString());
      }
      return batch != null;
    } catch (BadRow bad) {
      return rows.add(bad.position() + " bad " + bad.content().length);
    }
  }
}
