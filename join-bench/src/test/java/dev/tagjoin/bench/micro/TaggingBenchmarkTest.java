package dev.tagjoin.bench.micro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.bench.run.Runner;
import dev.tagjoin.internal.exchange.shuffle.Payload;
import dev.tagjoin.key.TaggedKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.WritableUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class TaggingBenchmarkTest {
  private static final String SCHEMES = "dev.tagjoin.bench.run.Runner#TAGGING_SCHEMES";
  private static final List<SampleRow> ROWS = SampleRow.generate(TaggingBenchmark.ROWS);

  @ParameterizedTest
  @FieldSource(SCHEMES)
  void everyRowIsWrittenAndReadBackUnderItsTag(Runner scheme) throws Exception {
    TaggingBenchmark benchmark = prepared(scheme);
    int text = textBytes(ROWS.stream());

    assertThat(benchmark.write()).isBetween(text + ROWS.size(), text + 20 * ROWS.size());
    assertThat(benchmark.read()).isEqualTo(textBytes(ROWS.stream().filter(SampleRow::primary)));
  }

  @ParameterizedTest
  @FieldSource(SCHEMES)
  void onlyEqualKeysTieAndOthersHaveAnOrder(Runner scheme) throws Exception {
    ShuffleFormat format = ShuffleFormat.of(scheme);
    Set<Integer> signs = new HashSet<>();
    for (int i = 1; i < 200; i++) {
      byte[] first = WritableUtils.toByteArray(format.keyOf(ROWS.get(i - 1)));
      byte[] second = WritableUtils.toByteArray(format.keyOf(ROWS.get(i)));
      int sign = compare(format, first, second);
      signs.add(sign);

      assertThat(sign == 0).isEqualTo(Arrays.equals(first, second));
      assertThat(compare(format, second, first)).isEqualTo(-sign);
    }
    assertThat(signs).contains(-1, 1);
  }

  @Test
  void sortedWritesEachReducersKeysInOrder() throws Exception {
    DataOutputBuffer out = new DataOutputBuffer();
    new SortedFormat().write(ROWS, out);

    DataInputBuffer in = new DataInputBuffer();
    in.reset(out.getData(), out.getLength());
    List<String> keys = new ArrayList<>();
    Payload row = new Payload();
    while (in.getPosition() < in.getLength()) {
      new TaggedKey().readFields(in);
      row.readFields(in);
      String text =
          new String(row.content().bytes, row.content().offset, row.content().length, UTF_8);
      keys.add(text.substring(text.lastIndexOf('|') + 1));
    }
    assertThat(keys).hasSameSizeAs(ROWS);
    assertThat(
            IntStream.range(1, keys.size()).filter(i -> keys.get(i - 1).compareTo(keys.get(i)) > 0))
        .as("where the second reducer's keys start")
        .hasSize(1);
  }

  private static int compare(ShuffleFormat format, byte[] first, byte[] second) {
    return Integer.signum(
        format.sortComparator().compare(first, 0, first.length, second, 0, second.length));
  }

  private static TaggingBenchmark prepared(Runner scheme) throws Exception {
    TaggingBenchmark benchmark = new TaggingBenchmark();
    benchmark.scheme = scheme.name();
    benchmark.prepare();
    return benchmark;
  }

  private static int textBytes(Stream<SampleRow> rows) {
    return rows.mapToInt(row -> row.text().getLength()).sum();
  }
}
