package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.Closed;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.testing.InWorkspace;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What many-to-one means along an axis. */
class DimensionVersionsTest extends InWorkspace {
  private static final String VERSIONS = "k,lo,hi\na,0,10\na,10,20\n";

  @ParameterizedTest
  @CsvSource({"BROADCAST,INNER", "PACKED,SEMI", "SORTED,ANTI"})
  void aLeftRowMayHaveOnePartner(Strategy strategy, JoinType type) {
    Function<String, TableJoin> join =
        points ->
            TableJoin.of(type, table("k,t\n" + points), table(VERSIONS).unique())
                .between("t", "lo", "hi")
                .strategy(strategy);
    assertThat(report(join.apply("a,5\na,15\n")).inputs().get("left").matched()).isEqualTo(2);
    assertThat(report(join.apply("a,10\n").closed(Closed.LOW)).inputs().get("left").matched())
        .isEqualTo(1);
    assertThatThrownBy(() -> report(join.apply("a,5\na,10\n")))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContaining("closed(LOW)");
  }

  @Test
  void onlyAChosenTimeMustNotRepeat() {
    Function<String, TableJoin> join =
        times ->
            TableJoin.of(
                    JoinType.INNER, table("k,t\n" + times), table("k,t\na,1\na,1\na,5\n").unique())
                .asOf("t", "t", Direction.BACKWARD);
    assertThat(report(join.apply("a,6\n")).outputRows()).isEqualTo(1);
    assertThatThrownBy(() -> report(join.apply("a,4\n")))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContaining("share the chosen time");
  }

  @Test
  void theSummaryPointsToClosedOnlyForASharedBound() {
    assertThat(report(inner("k,t\na,10\n", VERSIONS).between("t", "lo", "hi")).warnings())
        .singleElement()
        .asString()
        .contains("closed(LOW)");
    assertThat(
            report(inner("k,t\na,7\n", VERSIONS + "a,5,8\n").between("t", "lo", "hi")).warnings())
        .isEmpty();
  }
}
