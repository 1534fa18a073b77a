package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.testing.InWorkspace;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The columns of a large JSON table are guessed from a sample. One odd row must still count. */
class JsonGuessTest extends InWorkspace {
  private static final int ROWS = 50_000;
  private static final int ODD_ROW = 26_543;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"n\":7|k,n|26543,7",
        "\"n\":7,\"late\":true|k,n,late|26543,7,true",
        "\"n\":7.5|k,n|26543,7.5",
        "\"n\":\"seven\"|k,n|26543,seven",
        "\"n\":12345678901234567890|k,n|26543,12345678901234567890"
      })
  void anOddRowKeepsItsValues(String fields, String header, String row) {
    String padding = " ".repeat(80);
    Path json =
        work.file(
            "large.jsonl",
            IntStream.range(0, ROWS)
                .mapToObj(
                    key ->
                        "{\"k\":"
                            + key
                            + ","
                            + padding
                            + (key == ODD_ROW ? fields : "\"n\":1")
                            + "}\n")
                .collect(Collectors.joining()));

    assertThat(
            lines(
                TableJoin.of(
                    JoinType.SEMI, Table.at(json).key("k"), table("k\n" + ODD_ROW + "\n"))))
        .containsExactly(header, row);
  }

  @Test
  void aFileMayHoldOneArray() {
    Path json =
        work.file(
            "array.json", "[\n {\"k\": 1, \"v\": \"a]\"},\n {\n  \"k\": 2,\n  \"v\": \"{\"}\n]\n");

    assertThat(lines(TableJoin.of(JoinType.SEMI, Table.at(json).key("k"), table("k\n1\n2\n"))))
        .containsExactly("k,v", "1,a]", "2,{");
  }
}
