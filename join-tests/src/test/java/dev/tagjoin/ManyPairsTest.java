package dev.tagjoin;

import static dev.tagjoin.option.JoinType.INNER;
import static dev.tagjoin.option.JoinType.SEMI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.JoinType;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A plan warns of billions of pairs, and only of those that it would really try. */
class ManyPairsTest {
  @TempDir private File folder;
  private Path rows;

  @BeforeEach
  void writeRows() throws IOException {
    File file = new File(folder, "rows.csv");
    Stream<String> lines = IntStream.range(0, 200_000).mapToObj(row -> row + "," + row % 2);
    Files.write(file.toPath(), Stream.concat(Stream.of("n,odd"), lines).toList());
    rows = new Path(file.toURI());
  }

  private String planOf(JoinType type, UnaryOperator<TableJoin> conditions) {
    return conditions
        .apply(TableJoin.of(type, Table.at(rows), Table.at(rows)))
        .writeTo(TableSink.folder(new Path(rows.getParent(), "out")))
        .explain(new Configuration())
        .toString();
  }

  @Test
  void warnsOfConditionsThatLeaveMostPairs() {
    assertThat(planOf(INNER, join -> join.onlyIf("n<n")))
        .containsPattern("about [12]\\d billion pairs");
    assertThat(planOf(INNER, join -> join.onlyIf("n!=n")))
        .containsPattern("about [34]\\d billion pairs");
  }

  @Test
  void takesTheNarrowestConditionWhereverItStands() {
    assertThat(
            planOf(
                INNER,
                join -> join.near("odd", "odd", BigDecimal.ZERO).near("n", "n", BigDecimal.TEN)))
        .doesNotContain("billion");
    assertThat(planOf(INNER, join -> join.onlyIf("odd=odd").onlyIf("n<=n").onlyIf("n>=n")))
        .doesNotContain("billion");
  }

  @Test
  void aSemiJoinStopsAtAFirstPartner() {
    assertThat(planOf(SEMI, join -> join.onlyIf("n<n"))).doesNotContain("billion");
  }
}
