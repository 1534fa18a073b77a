package dev.tagjoin.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.tagjoin.TableJoin;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.InvalidJoinException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which rows are partners. */
final class MatchOptions {
  @Option(
      names = "--on",
      paramLabel = "KEY[=RIGHT_KEY]",
      split = ",",
      description = "The key columns, by name or by number from 1. Required.")
  private List<String> keys = new ArrayList<>();

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "inner, left, right, full, semi or anti (inner).")
  JoinType type = JoinType.INNER;

  @Option(names = "--nulls-match", description = "Null keys match each other.")
  private boolean nullsMatch;

  @Option(names = "--trim", description = "Ignore spaces around keys.")
  private boolean trim;

  @Option(names = "--ignore-case", description = "Ignore the case of keys.")
  private boolean ignoreCase;

  @Option(
      names = "--key-types",
      paramLabel = "TYPE",
      split = ",",
      description = "text, number or date, for each key column or for all (text).")
  private List<KeyType> keyTypes = new ArrayList<>();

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
  private @Nullable BigDecimal tolerance;

  /** The key columns of one input. */
  String[] keysOf(int input, int inputs) {
    if (keys.isEmpty()) {
      throw new InvalidJoinException(
          "Name the key with --on, as in --on id or --on id=customer_id.");
    }
    return keys.stream().map(key -> columnOf("--on", key, input, inputs)).toArray(String[]::new);
  }

  private static String columnOf(String option, String names, int input, int inputs) {
    List<String> sides = Splitter.on('=').splitToList(names);
    if (sides.size() > 2 && sides.size() != inputs) {
      throw new InvalidJoinException(
          option
              + " "
              + names
              + " names "
              + sides.size()
              + " columns for "
              + inputs
              + " inputs. For a name with = or a comma, give the column's number.");
    }
    return sides.get(Math.min(input, sides.size() - 1));
  }

  void apply(TableJoin join) {
    if (nullsMatch) {
      join.nullsMatch();
    }
    if (trim) {
      join.trim();
    }
    if (ignoreCase) {
      join.ignoreCase();
    }
    if (!keyTypes.isEmpty()) {
      join.keyTypes(keyTypes.toArray(KeyType[]::new));
    }
    if (asOf != null) {
      join.asOf(
          columnOf("--as-of", asOf, 0, 2),
          columnOf("--as-of", asOf, 1, 2),
          requireNonNullElse(direction, Direction.BACKWARD));
    } else if (direction != null) {
      throw new InvalidJoinException("--direction needs --as-of.");
    }
    Optional.ofNullable(tolerance).ifPresent(join::tolerance);
  }
}
