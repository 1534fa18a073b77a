package dev.tagjoin.cli;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.result.InvalidJoinException;
import java.util.List;
import java.util.Locale;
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
      names = "--expect",
      paramLabel = "SHAPE",
      description =
          "one-to-one, many-to-one or one-to-many: fail on a repeated key. many-to-many: do not warn.")
  private @Nullable String expect;

  @Option(
      names = "--max-unmatched",
      paramLabel = "N",
      description = "Fail if more left rows have no partner.")
  private @Nullable Long maxUnmatched;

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

  void apply(TableJoin join, List<Table> tables) {
    if (expect != null) {
      applyShape(expect.toLowerCase(Locale.ROOT), join, tables);
    }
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
    Optional.ofNullable(maxUnmatched).ifPresent(join::maxUnmatched);
    Optional.ofNullable(maxOutputRows).ifPresent(join::maxOutputRows);
    Optional.ofNullable(rejects).ifPresent(join::rejects);
    Optional.ofNullable(unmatched).ifPresent(join::unmatched);
  }

  private static void applyShape(String shape, TableJoin join, List<Table> tables) {
    if (!shape.matches("(one|many)-to-(one|many)")) {
      throw new InvalidJoinException(
          "--expect takes one-to-one, many-to-one, one-to-many or many-to-many, not '"
              + shape
              + "'.");
    }
    if (shape.startsWith("one")) {
      tables.get(0).unique();
    }
    if (shape.endsWith("one")) {
      tables.stream().skip(1).forEach(Table::unique);
    }
    if (!shape.contains("one")) {
      join.manyToMany();
    }
  }
}
