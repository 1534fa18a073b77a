package dev.tagjoin.cli;

import static dev.tagjoin.cli.Flags.when;
import static dev.tagjoin.cli.KeyOptions.columnOf;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.primitives.Booleans;
import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.option.Closed;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.InvalidJoinException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of one step: which rows are partners, and what is expected of them. */
final class StepOptions {
  @Mixin private KeyOptions key = new KeyOptions();

  @Mixin private ConditionOptions conditions = new ConditionOptions();

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "inner, left, right, full, semi or anti (inner).")
  JoinType type = JoinType.INNER;

  @Option(names = "--nulls-match", description = "Null keys match each other.")
  private boolean nullsMatch;

  @Option(
      names = "--as-of",
      paramLabel = "COL[=RIGHT_COL]",
      description = "Take the one right row that is closest in this number or time.")
  private @Nullable String asOf;

  @Option(
      names = "--direction",
      paramLabel = "WAY",
      description = "backward, forward or nearest (backward).")
  private @Nullable Direction direction;

  @Option(
      names = "--tolerance",
      paramLabel = "DISTANCE",
      converter = Converters.ToTolerance.class,
      description = "The farthest as-of partner: a number, or a span like 30s, 5m or 7d.")
  private @Nullable Consumer<TableJoin> tolerance;

  @Option(names = "--strict", description = "With --as-of: an equal time does not count.")
  private boolean strict;

  @Option(
      names = "--between",
      paramLabel = "POINT=LOW,HIGH",
      description =
          "The left's point lies in the right's interval; or IP=NETWORK, for CIDR blocks.")
  private @Nullable String between;

  @Option(
      names = "--overlaps",
      paramLabel = "LOW,HIGH=LOW,HIGH",
      description = "The left's interval and the right's share a point.")
  private @Nullable String overlaps;

  @Option(
      names = "--closed",
      paramLabel = "BOUNDS",
      description = "The bounds that belong to an interval: both, low, high or none (both).")
  private @Nullable Closed closed;

  @Option(names = "--open-ends", description = "An empty bound means no limit.")
  private boolean openEnds;

  @Option(
      names = "--expect",
      paramLabel = "SHAPE",
      description =
          "one-to-one, many-to-one or one-to-many: fail on a repeated key. many-to-many: do not"
              + " warn.")
  private @Nullable String expect;

  @Option(
      names = "--max-unmatched",
      paramLabel = "N",
      description = "Fail if more left rows have no partner.")
  private @Nullable Long maxUnmatched;

  @Option(names = "--keep-keys", description = "Keep the right's key columns.")
  private boolean keepKeys;

  @Option(
      names = "--suffix",
      paramLabel = "TEXT",
      description = "What is added to a right column's name that is taken (_right).")
  private @Nullable String suffix;

  @Option(
      names = "--hot-key",
      paramLabel = "KEY",
      description = "Spread this key over the reducers; commas part a composite one. Repeatable.")
  private List<String> hotKeys = new ArrayList<>();

  @Option(
      names = ChainArguments.THEN,
      paramLabel = "INPUT",
      description = "Start a step that joins the result so far with this input.")
  @Nullable String then;

  /** The key columns of one input. */
  String[] keysOf(int input, int inputs) {
    if (key.width() == 0
        && conditions.isEmpty()
        && asOf == null
        && between == null
        && overlaps == null) {
      throw new InvalidJoinException(
          "Name the key "
              + (then == null ? "" : "of each step ")
              + "with --on, as in --on id or --on id=customer_id.");
    }
    return key.of(input, inputs);
  }

  /** Applies the options to the join's last step. */
  void apply(TableJoin join) {
    if (Booleans.countTrue(asOf != null, between != null, overlaps != null) > 1) {
      throw new InvalidJoinException("A step takes only one of --as-of, --between and --overlaps.");
    }
    when(nullsMatch, join::nullsMatch);

    when(strict, join::strict);
    when(openEnds, join::openEnds);
    when(keepKeys, join::keepKeys);
    key.apply(join);
    conditions.apply(join);
    if (asOf != null) {
      join.asOf(
          columnOf("--as-of", asOf, 0, 2),
          columnOf("--as-of", asOf, 1, 2),
          requireNonNullElse(direction, Direction.BACKWARD));
    } else if (direction != null) {
      throw new InvalidJoinException("--direction needs --as-of.");
    }
    if (between != null && between.matches("[^=,]+=[^=,]+")) {
      join.inNetwork(columnOf("--between", between, 0, 2), columnOf("--between", between, 1, 2));
    } else if (between != null) {
      String[] columns = columns("--between", between, "POINT=LOW,HIGH");
      join.between(columns[0], columns[1], columns[2]);
    }
    if (overlaps != null) {
      String[] columns =
          columns(
              "--overlaps",
              overlaps.contains("=") ? overlaps : overlaps + "=" + overlaps,
              "LOW,HIGH=LOW,HIGH");
      join.overlaps(columns[0], columns[1], columns[2], columns[3]);
    }
    Optional.ofNullable(tolerance).ifPresent(setter -> setter.accept(join));
    Optional.ofNullable(closed).ifPresent(join::closed);
    Optional.ofNullable(suffix).ifPresent(join::suffix);
    Optional.ofNullable(maxUnmatched).ifPresent(join::maxUnmatched);
    when(shape().startsWith("one"), join::uniqueLeft);
    when(shape().equals("many-to-many"), join::manyToMany);
    hotKeys.forEach(
        hot ->
            join.hotKey(
                Splitter.on(',').limit(Math.max(1, key.width())).splitToList(hot).toArray()));
  }

  private static String[] columns(String option, String value, String form) {
    if (!value.matches(form.replaceAll("[A-Z]+", "[^=,]+"))) {
      throw new InvalidJoinException(option + " takes " + form + ", not '" + value + "'.");
    }
    return value.split("[=,]", -1);
  }

  /** Says what is expected of a table that the step adds, before the join takes it. */
  void expectOf(Table right) {
    when(shape().endsWith("one"), right::unique);
  }

  /** Empty if nothing is expected. */
  private String shape() {
    String shape = Strings.nullToEmpty(expect).toLowerCase(Locale.ROOT);
    if (expect != null && !shape.matches("(one|many)-to-(one|many)")) {
      throw new InvalidJoinException(
          "--expect takes one-to-one, many-to-one, one-to-many or many-to-many, not '"
              + shape
              + "'.");
    }
    return shape;
  }
}
