package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.InWorkspace;
import java.io.IOException;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

/** The summary, the JSON and the page of a match. */
class MatchReportTest extends InWorkspace {
  @Test
  void tellsPairsByRuleTiesAndLeftovers() throws IOException {
    Table bank = table("id,k,sum\nb1,a,10\nb2,x,20\n<b3>,c,35\n");
    Table ledger = table("id,k,sum\nl1,a,10\nl2,y,21\nl3,z,19\nl4,c,30\n");
    JoinReport report =
        report(
            TableJoin.match(bank, ledger)
                .near("sum", "sum", BigDecimal.ZERO)
                .orElse()
                .near("sum", "sum", BigDecimal.ONE));

    assertThat(report.reconciliation().orElseThrow().pairs()).isEqualTo(2);
    assertThat(report.toString())
        .containsSubsequence(
            "Pairs: 2, with 1 tie.",
            "  rule 1 (",
            "): 1\n  rule 2 (near(",
            "): 1, with 1 tie",
            "Left over: 1 left row and 2 right rows.",
            "  left ('<b3>', 'c', '35') misses right ('l4', 'c', '30') by rule ");
    JsonNode json = new ObjectMapper().readTree(report.toJson());
    assertThat(json.path("command").asText()).isEqualTo("match");
    assertThat(json.at("/reconciliation/rules/1/ties").asLong()).isEqualTo(1);
    assertThat(json.at("/reconciliation/leftovers/right/count").asLong()).isEqualTo(2);
    assertThat(json.at("/reconciliation/leftovers/left/first/0/nearest_miss/values/0").asText())
        .isEqualTo("l4");
    assertThat(report.toHtml())
        .containsSubsequence(
            "verdict doubtful",
            "Pairs by rule",
            "In 1 pair,",
            "left, 1 row",
            "&lt;b3&gt;",
            "Nearest miss",
            "l4",
            "right, 2 rows",
            "<summary>How it ran")
        .doesNotContain("<b3>", "were searched");
  }

  @Test
  void saysWhenOnlyTheFirstLeftoversWereSearched() {
    JoinReport report = report(TableJoin.match(table("k\nnone\n"), table(rows(3_000, row -> row))));
    assertThat(report.toHtml())
        .contains("Only the first 2,048 of the other side", "These are the first 50.");
  }
}
