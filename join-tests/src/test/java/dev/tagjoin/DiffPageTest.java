package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** The page of a diff says what the diff found, and how it was called. */
class DiffPageTest extends InWorkspace {
  private <B extends RunSettings<B> & TableSettings<B>> String page(B join) {
    Path file = work.fresh().suffix(".html");
    report(join.report(file));
    return Workspace.read(file);
  }

  @Test
  void onlyTablesThatAgreeGetTheGreenBadge() {
    assertThat(page(TableJoin.diff(table("k,v\n1,a\n"), table("k,v\n1,a\n"))))
        .contains("badge succeeded");
    for (String other : new String[] {"k,v\n1,b\n", "k,v,w\n1,a,x\n"}) {
      assertThat(page(TableJoin.diff(table("k,v\n1,a\n"), table(other))))
          .contains("badge mismatch")
          .doesNotContain(">succeeded<");
    }
  }

  @Test
  void theVerdictComesFirstAndTheRunLast() {
    String text = "x".repeat(500);
    TableDiff diff =
        TableJoin.diff(
            table("k,<v>,n,note,gone\n1,a,5," + text + "old,\n"),
            table("k,<v>,n,note\n1,a  ,7," + text + "<script>\n").columnType("n", "int"));
    assertThat(page(diff))
        .containsSubsequence(
            "verdict bad",
            "<h1>The tables differ.</h1>",
            "<h2>Schemas",
            "integer(32)",
            "only in old",
            "<h3>&lt;v&gt;",
            "1 differs only by trailing spaces; add <code>trimValues()</code>",
            "<ins>a<span class=\"padding\">··</span></ins>",
            "The largest difference is <b>2</b>",
            "x<span class=\"marked\">&lt;script&gt;</span>",
            "<details class=\"run\"><summary>How it ran",
            "<h2>Inputs")
        .doesNotContain("<script", "<v>", "href");
  }

  @Test
  void whatAnOperationImpliesIsNoOption() {
    assertThat(page(TableJoin.diff(table("k,v\n1,a\n"), table("k,v\n1,b\n")).trim()))
        .contains("trim()")
        .doesNotContain("compare()", "changedOnly()", "indicator()", "nullsMatch()");
    assertThat(page(TableJoin.apply(table("k,v\n1,a\n"), table("k,v\n1,b\n"))))
        .doesNotContain("nullsMatch()");
    assertThat(page(inner("k,v\n1,a\n", "k,v\n1,b\n").compare().nullsMatch()))
        .contains("compare()", "nullsMatch()", "badge succeeded");
  }
}
