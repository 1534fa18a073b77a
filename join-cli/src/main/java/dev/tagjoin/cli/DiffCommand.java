package dev.tagjoin.cli;

import dev.tagjoin.FrontEnd;
import dev.tagjoin.Table;
import dev.tagjoin.TableDiff;
import dev.tagjoin.TableJoin;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tagjoin diff}. */
@Command(
    name = "diff",
    description = "Writes the rows in which two tables differ, and says whether they agree.",
    sortOptions = false,
    customSynopsis = "tagjoin diff OLD NEW [--on KEY[=NEW_KEY][,...]] [options]",
    footer = {
      "%nNull keys match. Without --on, whole rows are compared.",
      "Example: tagjoin diff legacy.csv migrated --on id --within total=0.005 --report diff.html",
      "Exit codes: 0 they agree or are within --max-differences, 4 they differ, otherwise as for join."
    })
final class DiffCommand extends TableCommand<TableDiff> {
  private static final String KEY = "Key";
  private static final String COMPARISON = "Comparison";

  @Parameters(index = "0", paramLabel = "OLD", description = "The table as it was; the left input.")
  private String before = "";

  @Parameters(index = "1", paramLabel = "NEW", description = "The table as it is; the right input.")
  private String after = "";

  @Mixin(name = KEY)
  private KeyOptions key = new KeyOptions();

  @Mixin(name = COMPARISON)
  private Own own = new Own();

  private static final class Own {
    @Mixin CompareOptions comparison = new CompareOptions();

    @Option(
        names = "--max-differences",
        paramLabel = "N|P%",
        description =
            "Exit code 0 up to so many differing rows, or that share of the larger table.")
    @Nullable String maxDifferences;

    @Option(
        names = "--suffix",
        paramLabel = "TEXT",
        description = "What is added to the names of NEW's columns (_right).")
    @Nullable String suffix;
  }

  private DiffCommand(Console console) {
    super(console);
  }

  static CommandLine create(Console console) {
    return parserOf(new DiffCommand(console), KEY, COMPARISON);
  }

  @Override
  TableDiff build(InputOptions reading) {
    List<Table> tables =
        List.of(
            reading.table(before, true).key(key.of(0, 2)),
            reading.table(after, false).key(key.of(1, 2)));
    TableDiff join = TableJoin.diff(tables.get(0), tables.get(1));
    key.apply(join);
    own.comparison.apply(join);
    Optional.ofNullable(own.suffix).ifPresent(join::suffix);
    Optional.ofNullable(own.maxDifferences).ifPresent(limit -> limit(join, limit));
    tuning.applyPrimary(join, tables);
    return join;
  }

  private static void limit(TableDiff join, String limit) {
    if (limit.matches("\\d{1,18}")) {
      join.maxDifferences(Long.parseLong(limit));
    } else if (limit.matches("\\d*\\.?\\d+%")) {
      join.maxDifferencesPercent(new BigDecimal(limit.substring(0, limit.length() - 1)));
    } else {
      throw new InvalidJoinException(
          "--max-differences takes a number of rows like 100 or a share like 0.1%, not "
              + FrontEnd.quoted(limit)
              + ".");
    }
  }

  @Override
  int exitCode(JoinReport done) {
    return done.comparison().orElseThrow().isWithinLimit() ? 0 : Main.CHECK_FAILED;
  }
}
