package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.UnfitValue;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an output that a run replaces: those that pass all tests.
 *
 * @param zone that of times without one; null for the default
 */
public record RowRange(List<Filter> tests, @Nullable ZoneId zone) {
  /** Returns the range of a run with these settings, or null if it has none. */
  public static @Nullable RowRange of(Settings run) {
    List<Filter> tests = run.list(Setting.OVERWRITE_WHERE, Filter.class);
    return tests.isEmpty() ? null : new RowRange(tests, run.get(Setting.TIME_ZONE, ZoneId.class));
  }

  /** Returns the query that reads the output's rows in this range. */
  public TableQuery query() {
    return new TableQuery(
        "the output",
        new TableOptions(List.of(), Settings.NONE.withAll(Setting.WHERE, tests)),
        List.of(),
        new TableQuery.Shared(List.of(), Map.of(), List.of(), zone, List.of()));
  }

  /** Returns the rows in this range of a table that declares its types, or refuses a test. */
  public InputTable within(TableSchema columns, TableListing parts, RunContext run)
      throws IOException {
    TableContents contents =
        new TableContents(
            null,
            Typing.DECLARED,
            columns,
            columns.size(),
            parts,
            Map.of(),
            Map.of(),
            List.of(),
            null);
    return new TableInspector(query(), contents).inspect(run);
  }

  public List<String> mentions() {
    return tests.stream().map(Setting.OVERWRITE_WHERE::to).toList();
  }

  /** Returns the error for a new row whose value, or null, fails one of the tests. */
  public static UnfitValue outside(Filter test, @Nullable String value) {
    return new UnfitValue(
        test.column(),
        Message.of(
            "a new row has %s there, which does not pass %s, so a rerun would add that row again."
                + " Nothing was changed. Leave such rows out with %s, or widen the range.",
            value == null ? "null" : Display.quoted(value),
            Setting.OVERWRITE_WHERE.to(test),
            Setting.WHERE));
  }
}
