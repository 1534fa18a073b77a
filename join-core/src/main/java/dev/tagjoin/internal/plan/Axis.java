package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.message.Setting;
import java.util.List;
import java.util.stream.Stream;

/** The columns that place the rows of a step on an axis of numbers, times or addresses. */
public record Axis(List<String> left, List<String> right, Kind kind) {
  /** Stands for the axis of a join on keys alone, which has none. */
  public static final Axis NONE = new Axis(List.of(), List.of(), Kind.VALUES);

  /** What the user's words say of the values. */
  public enum Kind {
    VALUES,
    /** The tolerance is a span of time. */
    TIMES,
    /** Each right column is a CIDR block. */
    NETWORKS
  }

  public boolean isEmpty() {
    return left.isEmpty();
  }

  /** Returns the left's columns for side 0, and else the right's. */
  public List<String> columnsOf(int side) {
    return side == 0 ? left : right;
  }

  public static Axis of(Node.Keyed step) {
    Axis axis =
        Stream.of(Setting.AS_OF, Setting.BETWEEN, Setting.OVERLAPS)
            .filter(step::has)
            .map(setting -> step.settings().get(setting, Axis.class, NONE))
            .findFirst()
            .orElse(NONE);
    Distance tolerance = step.settings().get(Setting.TOLERANCE, Distance.class);
    return tolerance != null && tolerance.unit() == Distance.Unit.SECONDS
        ? new Axis(axis.left, axis.right, Kind.TIMES)
        : axis;
  }

  @Override
  public String toString() {
    return String.join(",", left) + "=" + String.join(",", right.stream().distinct().toList());
  }
}
