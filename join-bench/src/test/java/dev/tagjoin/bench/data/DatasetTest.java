package dev.tagjoin.bench.data;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetTest {
  @TempDir Path folder;

  @Test
  void rowsAreShuffledTheSameWayEveryTime() throws IOException {
    Dataset first = Dataset.in(folder.resolve("a"), Workload.NARROW, 0.001);
    Dataset second = Dataset.in(folder.resolve("b"), Workload.NARROW, 0.001);

    assertThat(second.left()).hasSameBinaryContentAs(first.left());
    assertThat(Files.readAllLines(first.left()).subList(0, 10))
        .anyMatch(row -> row.indexOf('|') == 4);
    assertThat(first.contents().joined().rows()).isEqualTo(10_000);
  }

  @Test
  void onePercentOfTheSelectiveRowsMatch() throws IOException {
    assertThat(Dataset.in(folder, Workload.SELECTIVE, 0.01).contents().joined().rows())
        .isBetween(900L, 1100L);
  }

  @ParameterizedTest
  @CsvSource({"HOT, 0.47, 0.53", "SKEWED, 0.09, 0.12", "NARROW, 0, 0.001"})
  void theHottestKeyHasItsShare(Workload workload, double least, double most) throws IOException {
    List<String> rows = Files.readAllLines(Dataset.in(folder, workload, 0.01).left());
    Map<String, Long> counts =
        rows.stream().collect(groupingBy(row -> row.substring(row.lastIndexOf('|')), counting()));

    assertThat((double) Collections.max(counts.values()) / rows.size()).isBetween(least, most);
  }

  @Test
  void aDigestIgnoresOrderButNotContent() throws IOException {
    assertThat(digest("a\nb\n")).isEqualTo(digest("b\na\n")).isNotEqualTo(digest("a\nc\n"));
    assertThat(digest("a\na\n")).isNotEqualTo(digest("b\nb\n"));
  }

  private Digest digest(String rows) throws IOException {
    Files.writeString(folder.resolve("part-0"), rows);
    return Digest.ofFolder(folder);
  }
}
