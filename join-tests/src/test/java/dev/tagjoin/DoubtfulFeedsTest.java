package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.InWorkspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes that could be read in two ways are read in the only right one, or refused. */
class DoubtfulFeedsTest extends InWorkspace {
  private TableApply onto(String content, Table changes) {
    return TableJoin.apply(table(content), changes);
  }

  private Table json(String... lines) {
    return Table.at(work.file(work.fresh().getName() + ".jsonl", String.join("\n", lines)))
        .key("k");
  }

  @ParameterizedTest
  @CsvSource({
    "30APR2026:10:00:00, 01MAY2026:10:00:00",
    "12/2025, 01/2026",
    "Q4-2025, Q1-2026",
    "Dec2025, Apr2026"
  })
  void datesWhoseBytesAreInAnotherOrderAreRefused(String older, String newer) {
    Table changes = table("k,v,t\n1,older," + older + "\n1,newer," + newer + "\n");

    assertThatThrownBy(() -> text(onto("k,v\n", changes).orderChangesBy("t")))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("dateFormat");
  }

  @ParameterizedTest
  @CsvSource({"00001E50, 00002000", "00001999, 0000199A", "0099, 0100", "0999, 01000"})
  void paddedPositionsMayBeHexadecimal(String older, String newer) {
    Table changes = table("k,v,t\n1,newer," + newer + "\n1,older," + older + "\n");

    assertThat(lines(onto("k,v\n", changes).orderChangesBy("t"))).containsExactly("k,v", "1,newer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"__deleted\":\"true\"", "\"action\":\"delete\""})
  void deletesUnderAnotherNameBlankNoRow(String mark) {
    Table changes = json("{\"k\":1," + mark + "}", "{\"k\":2,\"v\":\"b\"}");

    assertThatThrownBy(() -> text(onto("k,v\n1,a\n", changes).deleteWhere("op=X")))
        .hasMessageContaining("looks as if it marks the deletes");
  }

  @Test
  void anotherFlagDoesNotStopADayWithoutDeletes() {
    Table changes = json("{\"k\":1,\"v\":\"b\",\"snapshot\":true}");

    assertThat(lines(onto("k,v\n1,a\n", changes).deleteWhere("gone=true")))
        .containsExactly("k,v", "1,b");
  }

  @Test
  void aCodeOfOneLetterIsNoColumnOfTheOtherCase() {
    assertThat(lines(onto("k,d\n1,a\n", table("k,d,op\n1,a,D\n")).deleteWhere("op=D")))
        .containsExactly("k,d");
  }

  @Test
  void aColumnWithoutNullsIsNotBlankedByPartialUpdates() {
    Table changes = json("{\"k\":1,\"v\":\"b\"}");

    assertThatThrownBy(() -> text(onto("k,v,note\n1,a,x\n", changes)))
        .hasMessageContaining("keepOnNull");
  }
}
