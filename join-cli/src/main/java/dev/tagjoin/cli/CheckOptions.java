package dev.tagjoin.cli;

import dev.tagjoin.MatchSettings;
import dev.tagjoin.RunSettings;
import dev.tagjoin.result.InvalidJoinException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that hold the data to what the user expects. */
final class CheckOptions {
  enum BadRows {
    FAIL,
    SKIP
  }

  @Option(
      names = "--max-output-rows",
      paramLabel = "N",
      description = "Fail, early, if the result has more rows.")
  private @Nullable Long maxOutputRows;

  @Option(names = "--bad-rows", paramLabel = "WHAT", description = "fail or skip (fail).")
  private @Nullable BadRows badRows;

  @Option(names = "--max-bad-rows", paramLabel = "N", description = "Skip at most this many.")
  private @Nullable Long maxBadRows;

  @Option(
      names = "--rejects",
      paramLabel = "FOLDER",
      converter = Converters.ToPath.class,
      description = "Skip bad rows and keep them here, with position and reason.")
  private @Nullable Path rejects;

  @Option(
      names = "--unmatched",
      paramLabel = "FOLDER",
      converter = Converters.ToPath.class,
      description = "Write each input's rows without a partner here.")
  private @Nullable Path unmatched;

  void apply(RunSettings<?> join) {
    if (badRows == BadRows.FAIL && maxBadRows != null) {
      throw new InvalidJoinException(
          "--max-bad-rows limits the skipped rows, but --bad-rows fail skips none.");
    }
    if (maxBadRows != null) {
      join.skipBadRows(maxBadRows);
    } else if (badRows == BadRows.SKIP) {
      join.skipBadRows();
    } else if (badRows == BadRows.FAIL) {
      join.skipBadRows(0);
    }

    Optional.ofNullable(maxOutputRows).ifPresent(join::maxOutputRows);
    Optional.ofNullable(rejects).ifPresent(join::rejects);
    if (unmatched != null && join instanceof MatchSettings<?> matching) {
      matching.unmatched(unmatched);
    }
  }
}
