package dev.tagjoin.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.Vocabulary;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/**
 * Keeps an earlier run's report from speaking for a run that ends without one. It takes that
 * report's place when the run starts, since a run that is killed can write nothing later.
 */
public final class FailureReport {
  private static final String UNFINISHED = "The run has not ended, or was killed.";

  private final Path file;
  private final Configuration conf;
  private final Instant started = Instant.now().truncatedTo(ChronoUnit.MILLIS);

  private FailureReport(Path file, Configuration conf) {
    this.file = file;
    this.conf = conf;
  }

  /** Runs {@code run}, whose report goes to each of these files. */
  public static <T> T around(
      List<Path> files, Vocabulary words, Configuration conf, Supplier<T> run) {
    if (files.isEmpty()) {
      return run.get();
    }
    Path file = files.get(0);
    FailureReport report = new FailureReport(file, conf);
    String unfinished = report.render(UNFINISHED);
    boolean isReplaced = report.replace(report::isEarlierReport, unfinished);
    try {
      return around(files.subList(1, files.size()), words, conf, run);
    } catch (JoinException failure) {
      // A failed check has published a whole report of its own.
      report.replace(
          () -> isReplaced && new String(Storage.read(file, conf), UTF_8).equals(unfinished),
          report.render(failure.getMessage(words)));
      throw failure;
    }
  }

  /** Replaces an earlier report for a run that cannot even start. */
  public static void replaceEarlier(Path file, String error, Configuration conf) {
    FailureReport report = new FailureReport(file, conf);
    report.replace(report::isEarlierReport, report.render(error));
  }

  private boolean isEarlierReport() throws IOException {
    return ReportFiles.isReplaceable(file, conf)
        && Storage.of(file, conf).getFileStatus(file).getLen() > 0;
  }

  private interface Condition {
    boolean holds() throws IOException;
  }

  private boolean replace(Condition condition, String text) {
    try {
      if (condition.holds()) {
        ReportFiles.replace(file, text, conf);
        return true;
      }
    } catch (IOException | JoinException e) {
      // The run itself says why it cannot write its report, and an error here would hide its own.
      LoggerFactory.getLogger(FailureReport.class).debug("Cannot replace {}", file, e);
    }
    return false;
  }

  private String render(String error) {
    return ReportFiles.isJson(file)
        ? JsonReport.ofFailure(error, started)
        : HtmlReport.ofFailure(error, started);
  }
}
