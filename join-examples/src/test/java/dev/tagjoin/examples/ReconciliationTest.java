package dev.tagjoin.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReconciliationTest {
  private final Workspace files;

  ReconciliationTest(@TempDir java.nio.file.Path folder) {
    files = new Workspace(folder);
  }

  @Test
  void writesTheMatchesTheLeftoversAndTheReport() throws IOException {
    Path payments =
        files.write("payments.csv", "invoice,paid", "007,10.00", "8,5.50", "9,1.00", "n/a,2.00");
    Path invoices = files.write("invoices.csv", "number;due", "7;10.00", "8;6.00", "10;3.00");
    JoinReport report = Reconciliation.run(payments, invoices, files.path("out"));

    assertThat(files.lines("out/paid.csv"))
        .startsWith("invoice,paid,due")
        .containsExactlyInAnyOrder("invoice,paid,due", "007,10.00,10.00", "8,5.50,6.00");
    assertThat(files.lines("out/unmatched/left")).containsOnly("invoice,paid", "9,1.00");
    assertThat(files.lines("out/unmatched/right")).containsOnly("number,due", "10,3.00");
    assertThat(files.lines("out/rejects")).anyMatch(line -> line.contains("n/a,2.00"));
    assertThat(files.root().resolve("out/report.html")).content(UTF_8).isEqualTo(report.toHtml());
    JoinReport.Input left = report.inputs().get("left");
    assertThat(List.of(left.read(), left.rejected(), left.matched(), left.unmatched()))
        .containsExactly(4L, 1L, 2L, 1L);
  }

  @Test
  void failsOnARepeatedInvoice() throws IOException {
    Path payments = files.write("payments.csv", "invoice,paid", "77,1");
    Path invoices = files.write("invoices.csv", "number,due", "77,1", "077,2");

    assertThatExceptionOfType(CheckFailedException.class)
        .isThrownBy(() -> Reconciliation.run(payments, invoices, files.path("out")))
        .withMessageContaining("77");
    assertThat(files.root().resolve("out/paid.csv")).doesNotExist();
  }

  @Test
  void failsOnTooManyUnknownPayments() throws IOException {
    Path payments = files.write("payments.csv", "invoice,paid", "1,1", "2,1", "3,1");
    Path invoices = files.write("invoices.csv", "number,due", "1,1");

    assertThatExceptionOfType(CheckFailedException.class)
        .isThrownBy(() -> Reconciliation.run(payments, invoices, files.path("out")));
    assertThat(files.root().resolve("out/paid.csv")).doesNotExist();
  }

  @Test
  void comparesAndMergesTwoVersions(@TempDir java.nio.file.Path own) throws IOException {
    Workspace versions = new Workspace(own);
    Map<String, Long> changed =
        Reconciliation.compareAndMerge(
            versions.write("old.csv", "id,sum", "1,5", "2,6"),
            versions.write("new.csv", "id,sum", "1,5", "2,7", "3,8"),
            versions.path("out"));

    assertThat(changed).isEqualTo(Map.of("sum", 1L));
    assertThat(versions.lines("out/changes.csv"))
        .containsExactlyInAnyOrder("id,sum,sum_new,_changed", "2,6,7,sum", "3,,8,");
    assertThat(versions.lines("out/merged.csv"))
        .containsExactlyInAnyOrder("id,sum", "1,5", "2,7", "3,8");
  }
}
