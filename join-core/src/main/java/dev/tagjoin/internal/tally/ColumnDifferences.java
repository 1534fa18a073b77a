package dev.tagjoin.internal.tally;

import dev.tagjoin.internal.type.TextDifference;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the pairs of one compared column differ. The sum does not depend on how work was split. */
public final class ColumnDifferences implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int EXAMPLES = 5;

  /**
   * The two values of a pair.
   *
   * @param rank mostly a hash of the key. The lowest are kept.
   */
  public record Example(long rank, String key, Value before, Value after) implements Serializable {
    /**
     * Examples that spaces, case or an empty text explain get ranks from this value up, so they are
     * kept last.
     */
    public static final long EXPLAINED = 1L << 62;

    public boolean isExplained() {
      return rank >= EXPLAINED;
    }
  }

  /**
   * One value of an example.
   *
   * @param text null for a null
   * @param time its seconds since 1970 in UTC, if it reads as an instant
   */
  public record Value(@Nullable String text, @Nullable BigDecimal time) implements Serializable {}

  private final String name;
  private final long[] texts = new long[TextDifference.values().length];
  private long rows;
  private List<Example> examples = List.of();
  private long highestRank = Long.MAX_VALUE;
  // Most columns never differ, so these are made when they are first needed.
  private @Nullable Gaps numbers;
  private @Nullable Gaps times;

  ColumnDifferences(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  /** Counts a pair that differs, with what alone tells its texts apart if there is such a thing. */
  @SuppressWarnings("EnumOrdinal")
  public void count(@Nullable TextDifference cause) {
    rows++;
    if (cause != null) {
      texts[cause.ordinal()]++;
    }
  }

  public long rows() {
    return rows;
  }

  @SuppressWarnings("EnumOrdinal")
  public long rows(TextDifference cause) {
    return texts[cause.ordinal()];
  }

  /** Returns the gaps between the values that are numbers. */
  public Gaps numbers() {
    if (numbers == null) {
      numbers = new Gaps(false);
    }
    return numbers;
  }

  /** Returns the gaps between the values that count seconds. */
  public Gaps times() {
    if (times == null) {
      times = new Gaps(true);
    }
    return times;
  }

  /** Returns the gaps of what the column mostly holds, or null if that has none. */
  public @Nullable Gaps gaps() {
    long ofNumbers = numbers == null ? 0 : numbers.pairs();
    long ofTimes = times == null ? 0 : times.pairs();
    return ofNumbers > ofTimes ? numbers : ofTimes > 0 ? times : null;
  }

  public List<Example> examples() {
    return examples;
  }

  /** Returns whether an example of this rank might be kept. */
  public boolean wants(long rank) {
    return rank <= highestRank;
  }

  public void offer(Example example) {
    examples =
        Stream.concat(examples.stream(), Stream.of(example))
            .sorted(Comparator.comparingLong(Example::rank).thenComparing(Example::toString))
            .limit(EXAMPLES)
            .toList();
    if (examples.size() == EXAMPLES) {
      highestRank = examples.get(EXAMPLES - 1).rank();
    }
  }

  void add(ColumnDifferences other) {
    rows += other.rows;
    Arrays.setAll(texts, cause -> texts[cause] + other.texts[cause]);
    other.examples.forEach(this::offer);
    if (other.numbers != null) {
      numbers().add(other.numbers);
    }
    if (other.times != null) {
      times().add(other.times);
    }
  }
}
