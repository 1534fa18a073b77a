package dev.tagjoin.bench.micro;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;

/** A row like those of the narrow workload, of which one in eleven is primary. */
record SampleRow(Text key, Text text, boolean primary) {
  static List<SampleRow> generate(int count) {
    SplittableRandom random = new SplittableRandom(1);
    return IntStream.range(0, count)
        .mapToObj(
            id -> {
              String key = Integer.toString(random.nextInt(1_000_000));
              String text =
                  random.nextInt(10_000_000) + "|" + "x".repeat(random.nextInt(8, 17)) + "|" + key;
              return new SampleRow(new Text(key), new Text(text), random.nextInt(11) == 0);
            })
        .toList();
  }
}
