package dev.tagjoin.internal.report;

import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * All that a report's file says.
 *
 * @param steps the counts of the steps that finished
 * @param whole null if a check stopped the run before its last row
 */
public record ReportContent(
    ReportMetadata metadata, List<JoinReport> steps, @Nullable JoinReport whole) {
  public static ReportContent of(Run run, JoinReport.Partitions partitions, Configuration conf)
      throws IOException {
    ReportMetadata metadata = ReportMetadata.of(run, partitions, conf);
    if (run.sawEveryRow()) {
      return Report.of(run.request(), run.results(), metadata).findings();
    }
    return new ReportContent(metadata, Report.ofSteps(run.results(), metadata), null);
  }

  /** The counts of the step with this index, if it finished. */
  Optional<JoinReport> step(int index) {
    return index < steps.size() ? Optional.of(steps.get(index)) : Optional.empty();
  }
}
