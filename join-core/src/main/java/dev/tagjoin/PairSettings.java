package dev.tagjoin;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.Distance;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;

/**
 * The settings of a result that has left and right rows side by side. A {@link TableJoin} takes
 * those of a comparison after {@link TableJoin#compare}.
 *
 * @param <S> the builder that the setters return
 */
public sealed interface PairSettings<S extends MatchSettings<S>> extends TableSettings<S>
    permits TableJoin, TableDiff {
  /**
   * Names the tables that arrive first, in this order. The others follow from the smallest to the
   * largest. All but the last are held. In a chain's later step, any earlier table stands for the
   * result so far.
   */
  S primary(Table... first);

  /** Keeps every table's own key columns. By default they are merged into the left's. */
  default S keepKeys() {
    run().step().settings().flag(Setting.KEEP_KEYS);
    return run().self();
  }

  /** Sets what is added to a right column's name that is taken. The default is {@code _right}. */
  default S suffix(String text) {
    Arguments.require(!text.isEmpty(), "A suffix cannot be empty.");
    run().step().settings().once(Setting.SUFFIX, text);
    return run().self();
  }

  /** In a comparison, pairs a left column with a right one of another name. */
  default S pair(String leftColumn, String rightColumn) {
    run().projection.put(Setting.PAIR, leftColumn, rightColumn, "partners");
    return run().self();
  }

  /** Leaves these columns of either side out of a comparison. */
  default S ignore(String... columns) {
    Arrays.stream(columns).forEach(column -> run().projection.add(Setting.IGNORE, column));
    return run().self();
  }

  /** Lets a pair of rows agree in a column of numbers if the values are at most this far apart. */
  default S within(String column, BigDecimal amount) {
    return within(column, Distance.of(amount));
  }

  /** Lets a pair of rows agree in a column of times if they are at most this far apart. */
  default S within(String column, Duration span) {
    return within(column, Distance.of(span));
  }

  private S within(String column, Distance distance) {
    Arguments.require(distance.amount().signum() >= 0, Setting.WITHIN + " cannot be negative.");
    run().projection.put(Setting.WITHIN, column, distance, "amounts");
    return run().self();
  }

  /** Lets a pair agree in a column of numbers up to this share of the left value's size. */
  default S withinPercent(String column, BigDecimal percent) {
    return within(column, new Distance(percent, Distance.Unit.PERCENT));
  }

  /** Lets compared strings agree whatever spaces surround them, as {@link #trim} does for keys. */
  default S trimValues() {
    run().projection.flag(Setting.TRIM_VALUES);
    return run().self();
  }

  /** Lets compared strings agree whatever their case, as {@link #ignoreCase} does for keys. */
  default S ignoreValueCase() {
    run().projection.flag(Setting.IGNORE_VALUE_CASE);
    return run().self();
  }

  @SuppressWarnings("unchecked") // Each permitted class is the RunSettings of itself.
  private RunSettings<S> run() {
    return (RunSettings<S>) this;
  }
}
