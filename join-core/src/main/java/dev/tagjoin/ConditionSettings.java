package dev.tagjoin;

import dev.tagjoin.internal.plan.Criterion;
import dev.tagjoin.internal.plan.Distance;
import java.math.BigDecimal;
import java.time.Duration;

/**
 * Conditions on a left and a right row, beside their keys. All that are given must hold, and a null
 * passes none. With a condition, the tables need no key.
 *
 * @param <S> the builder that the setters return
 */
public sealed interface ConditionSettings<S extends RunSettings<S>> permits TableJoin, TableMatch {
  /**
   * Adds a condition such as {@code sum<=most}: a left column, one of {@code = != < <= > >=}, and a
   * right column. Text is compared by value if it holds numbers or times.
   */
  default S onlyIf(String test) {
    return add(Criterion.Compared.parse(test));
  }

  /** Adds the condition that two columns of numbers are at most this far apart. */
  default S near(String leftColumn, String rightColumn, BigDecimal amount) {
    return add(new Criterion.Near(leftColumn, rightColumn, Distance.of(amount)));
  }

  /** Adds the condition that two columns of dates or times are at most this far apart. */
  default S near(String leftColumn, String rightColumn, Duration span) {
    return add(new Criterion.Near(leftColumn, rightColumn, Distance.of(span)));
  }

  /** Adds the condition that two numbers differ by at most this share of the left one's size. */
  default S nearPercent(String leftColumn, String rightColumn, BigDecimal percent) {
    return add(
        new Criterion.Near(leftColumn, rightColumn, new Distance(percent, Distance.Unit.PERCENT)));
  }

  @SuppressWarnings("unchecked") // Each permitted class is the RunSettings of itself.
  private S add(Criterion test) {
    RunSettings<S> run = (RunSettings<S>) this;
    run.step().settings().add(test.setting(), test);
    return run.self();
  }
}
