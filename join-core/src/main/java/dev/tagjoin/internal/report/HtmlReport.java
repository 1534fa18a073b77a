package dev.tagjoin.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.samskivert.mustache.Mustache;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Map;

/** The report as one page without scripts or links. The template escapes every value. */
final class HtmlReport {
  static final String GENERATOR = "<meta name=\"generator\" content=\"tagjoin\">";

  private HtmlReport() {}

  static String of(ReportContent findings) {
    JoinReport whole = findings.whole();
    if (whole != null && findings.metadata().operation() == Operation.COMPARE) {
      return fill("diff.mustache", DiffPage.of(findings, whole));
    }
    if (whole != null && whole.reconciliation().isPresent()) {
      return fill("match.mustache", MatchPage.of(findings, whole.reconciliation().get()));
    }
    return fill("report.mustache", Page.of(findings));
  }

  static String ofFailure(String error, Instant started) {
    return fill(
        "failure.mustache", Map.of("title", "No result", "error", error, "started", started));
  }

  private static String fill(String template, Object values) {
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .withLoader(name -> new StringReader(resource(name)))
        .compile(new StringReader(resource(template)))
        .execute(values);
  }

  private static String resource(String name) {
    try {
      return Resources.toString(Resources.getResource(HtmlReport.class, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
