package dev.tagjoin.internal.tally;

import com.google.common.collect.ImmutableMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** What a writer has found in comparing rows or in applying changes. Those of all tasks add up. */
public final class Changes implements Serializable {
  private static final long serialVersionUID = 1;

  /** What is counted. */
  public enum Kind {
    /** A row that a change inserted. */
    ADDED,
    /** A row that a change deleted. */
    REMOVED,
    /** A pair that differs, or a row that a change replaced. */
    CHANGED,
    /** A pair that agrees, or a row that no change touched. */
    UNTOUCHED,
    /** A change that is older than its row. */
    STALE,

    /** A version that a change ended. */
    CLOSED,

    /** A key that was closed because a whole table lacks it. */
    MISSING,

    /** A change that was spliced in before its key's last stored bound. */
    LATE
  }

  private final long[] rows = new long[Kind.values().length];
  private final List<ColumnDifferences> columns = new ArrayList<>();

  @SuppressWarnings("EnumOrdinal")
  public void count(Kind kind, long more) {
    rows[kind.ordinal()] += more;
  }

  @SuppressWarnings("EnumOrdinal")
  public long rows(Kind kind) {
    return rows[kind.ordinal()];
  }

  /** Returns the counts of a compared column. The first calls must come in the columns' order. */
  public ColumnDifferences column(int index, String name) {
    if (index == columns.size()) {
      columns.add(new ColumnDifferences(name));
    }
    return columns.get(index);
  }

  /** Returns the counts of all compared columns, in their order. */
  public List<ColumnDifferences> columns() {
    return List.copyOf(columns);
  }

  /** Returns how many pairs differ in each column in which any do. Namesakes count together. */
  public Map<String, Long> rowsByColumn() {
    return columns.stream()
        .filter(column -> column.rows() > 0)
        .collect(
            ImmutableMap.toImmutableMap(
                ColumnDifferences::name, ColumnDifferences::rows, Long::sum));
  }

  public void add(Changes other) {
    Arrays.setAll(rows, kind -> rows[kind] + other.rows[kind]);
    for (int index = 0; index < other.columns.size(); index++) {
      column(index, other.columns.get(index).name()).add(other.columns.get(index));
    }
  }
}
