package dev.tagjoin;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.keys.Seconds;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.base.spec.PairCondition;
import dev.tagjoin.internal.base.spec.Request;
import dev.tagjoin.internal.data.objects.TypedOutput;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Joins typed records on a key. Start with the kind of join, then {@link #select} what to write and
 * {@link #run} it. The first source is the left one.
 */
public final class Join extends JoinSettings<Join> {
  private final JoinType type;
  private final List<Source<?>> sources = new ArrayList<>();
  private final List<Boolean> required = new ArrayList<>();
  private List<Integer> primary = List.of();
  private MatchRule.Pick pick = MatchRule.Pick.ALL;
  private @Nullable TaskFunction<Row, Boolean> condition;
  private @Nullable Direction direction;
  private @Nullable BigDecimal tolerance;
  private @Nullable Selection<?> selection;

  private Join(JoinType type) {
    this.type = type;
  }

  /** Starts a join of any type. */
  public static Join of(JoinType type, Source<?> left, Source<?> right) {
    return new Join(type)
        .add(left, MatchRule.isRequired(type, 0))
        .add(right, MatchRule.isRequired(type, 1));
  }

  /** Starts a join that keeps matching rows only. */
  public static Join inner(Source<?> left, Source<?> right) {
    return of(JoinType.INNER, left, right);
  }

  /** Starts a join that also keeps left rows without a partner. */
  public static Join left(Source<?> left, Source<?> right) {
    return of(JoinType.LEFT, left, right);
  }

  /** Starts a join that also keeps right rows without a partner. */
  public static Join right(Source<?> left, Source<?> right) {
    return of(JoinType.RIGHT, left, right);
  }

  /** Starts a join that keeps the rows of both sides. */
  public static Join full(Source<?> left, Source<?> right) {
    return of(JoinType.FULL, left, right);
  }

  /** Starts a join that gives each left row with a partner, once and without the partner. */
  public static Join semi(Source<?> left, Source<?> right) {
    return of(JoinType.SEMI, left, right);
  }

  /** Starts a join that gives each left row without a partner. */
  public static Join anti(Source<?> left, Source<?> right) {
    return of(JoinType.ANTI, left, right);
  }

  /** Starts a cogroup, which hands a function all rows of each key. The last source streams. */
  public static Cogroup cogroup(Source<?> first, Source<?>... others) {
    return new Cogroup(Lists.asList(first, others));
  }

  /** Adds a source on the same key that every output row must have. */
  public Join require(Source<?> source) {
    return add(source, true);
  }

  /** Adds a source on the same key that an output row may lack. */
  public Join optional(Source<?> source) {
    return add(source, false);
  }

  private Join add(Source<?> source, boolean isRequired) {
    TypedInputs.append(source, sources);
    required.add(isRequired);
    return this;
  }

  /**
   * Makes two rows of a key partners only if they also meet this condition, as SQL's {@code ON}
   * does: an outer join keeps a row that no partner satisfies. For two sources.
   */
  public Join on(TaskFunction<Row, Boolean> pairCondition) {
    Arguments.require(condition == null, "A join has one condition. Combine them with &&.");
    condition = pairCondition;
    return this;
  }

  /**
   * Gives each left row only its first partner, in the right's {@link Source#sortedBy} or input
   * order.
   */
  public Join firstMatch() {
    return pick(MatchRule.Pick.FIRST);
  }

  /**
   * Gives each left row only its last partner, in the right's {@link Source#sortedBy} or input
   * order.
   */
  public Join lastMatch() {
    return pick(MatchRule.Pick.LAST);
  }

  private Join pick(MatchRule.Pick choice) {
    Arguments.require(
        pick == MatchRule.Pick.ALL || pick == choice,
        "A join takes the first match or the last, not both.");
    pick = choice;
    return this;
  }

  /**
   * Gives each left row the one right row of its key that is closest in time. Both sources name
   * their time, a number or an instant, with {@link Source#sortedBy}. A null time matches nothing.
   */
  public Join asOf(Direction choice) {
    direction = choice;
    return this;
  }

  /** Sets the farthest that an as-of partner may be, inclusive. The default is no limit. */
  public Join tolerance(BigDecimal distance) {
    tolerance = Arguments.tolerance(distance);
    return this;
  }

  /** Sets the tolerance for times from {@link KeyExtractor#ofInstant}. */
  public Join tolerance(Duration distance) {
    return tolerance(Seconds.of(distance));
  }

  /**
   * Names the sources that arrive first, in this order. The others follow from the smallest to the
   * largest. All but the last are held.
   */
  public Join primary(Source<?>... first) {
    primary = Arrays.stream(first).map(sources::indexOf).distinct().toList();
    Arguments.require(!primary.contains(-1), "A primary source must have been added to the join.");
    return this;
  }

  /** Says what to write for each row. Go on with {@link Selection#writeTo}. */
  public <R> Selection<R> select(TaskFunction<Row, ? extends R> function) {
    return new Selection<>(this, function);
  }

  @Override
  Join self() {
    return this;
  }

  @Override
  Request request(Configuration conf) throws IOException, InterruptedException {
    checkShape();
    TypedInputs inputs = new TypedInputs(this, conf);
    for (int index = 0; index < sources.size(); index++) {
      inputs.open(sources.get(index), required.get(index), direction != null);
    }
    Arguments.shippable("the condition", condition);
    PairCondition pairs = condition == null ? null : pairCondition(condition, inputs.decoders());
    return requireNonNull(selection)
        .request(
            inputs, new MatchRule(MatchRule.Yield.of(type), pick, pairs, direction, tolerance));
  }

  private static PairCondition pairCondition(TaskFunction<Row, Boolean> test, Decoders decoders) {
    return (left, right) -> test.apply(decoders.row(new Slice[] {left, right}));
  }

  private void checkShape() {
    Arguments.require(selection != null, "The join has no output. Call select(...).writeTo(...).");
    boolean pairwise = condition != null || pick != MatchRule.Pick.ALL;
    Arguments.require(
        sources.size() == 2
            || (!pairwise
                && direction == null
                && MatchRule.Yield.of(type) == MatchRule.Yield.COMBINATIONS),
        "A semi, anti or as-of join, a condition and a first or last match all take exactly two sources.");
    Arguments.require(direction != null || tolerance == null, "A tolerance needs asOf(...).");
    Arguments.require(
        direction == null || !pairwise,
        "An as-of join chooses by time alone: it takes no condition and no first or last match.");
    for (Source<?> source : sources) {
      Arguments.require(
          direction == null || source.isSorted(),
          "An as-of join needs the time of " + source.name() + ". Call sortedBy(...) on it.");
    }
  }

  /**
   * A join that knows what to write, and needs to know where.
   *
   * @param <R> the output record
   */
  public static final class Selection<R> {
    private final Join join;
    private final TaskFunction<Row, ? extends R> function;
    private @Nullable Sink<? super R> sink;

    private Selection(Join join, TaskFunction<Row, ? extends R> function) {
      this.join = join;
      this.function = function;
    }

    /** Sets the sink and returns the join. */
    public Join writeTo(Sink<? super R> target) {
      sink = target;
      join.selection = this;
      return join;
    }

    private Request request(TypedInputs inputs, MatchRule rule) throws IOException {
      Arguments.shippable("the select function", function);
      return inputs.<R>request(
          rule, join.primary, requireNonNull(sink), new Selector<R>(function, inputs.decoders()));
    }
  }

  private record Selector<R>(TaskFunction<Row, ? extends R> function, Decoders decoders)
      implements TypedOutput.Producer<R> {
    @Override
    public R select(@Nullable Slice[] rows) throws Exception {
      return function.apply(decoders.row(rows));
    }
  }
}
