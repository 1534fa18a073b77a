package dev.tagjoin.internal.report;

import static dev.tagjoin.internal.message.Setting.EMPTY_AS_NULL;
import static dev.tagjoin.internal.message.Setting.IGNORE_VALUE_CASE;
import static dev.tagjoin.internal.message.Setting.TRIM_VALUES;

import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.tally.ColumnDifferences;
import dev.tagjoin.internal.tally.Gaps;
import dev.tagjoin.internal.type.TextDifference;
import dev.tagjoin.result.Comparison;
import dev.tagjoin.result.Comparison.Cause.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns the counts of a column into causes, each with the options that accept it.
 *
 * @param pairs all that were compared
 * @param words spells mentions of settings
 */
record Causes(ColumnDifferences counts, TimeZones zones, long pairs, UnaryOperator<String> words) {
  private static final BigDecimal HOUR = BigDecimal.valueOf(TimeZones.HOUR);

  private record Found(
      Kind kind, long rows, String description, List<String> options, boolean isGuess)
      implements Comparison.Cause {}

  /** Returns a cause in words, followed by its options. */
  static String inWords(Comparison.Cause cause) {
    return cause.description() + "; " + verb(cause) + " " + String.join(" ", cause.options());
  }

  // A margin may have to replace one that the column has, so it is not said to be added.
  static String verb(Comparison.Cause cause) {
    return switch (cause.kind()) {
      case SPELLING, ROUNDING, OFFSET -> cause.isGuess() ? "try" : "use";
      default -> "add";
    };
  }

  List<Comparison.Cause> find() {
    List<Comparison.Cause> found = new ArrayList<>(ofTexts());
    Gaps gaps = counts.gaps();
    if (gaps != null) {
      found.addAll(ofGaps(gaps));
    }
    return found.stream()
        .filter(cause -> cause.rows() > 0)
        .sorted(Comparator.comparingLong(Comparison.Cause::rows).reversed())
        .toList();
  }

  private List<Found> ofGaps(Gaps gaps) {
    Found offset = offset(gaps);
    long rounded = gaps.roundings().pairs();
    // A pair may show both an offset and a rounding, so only the more frequent is named.
    if (rounded > (offset == null ? 0 : offset.rows())) {
      // A rounding that dropped only zeros has left the same value in another spelling.
      String margin = within(gaps.roundings().bound(), gaps);
      return List.of(cause(Kind.ROUNDING, rounded + gaps.equal(), "only by rounding", margin));
    }
    String how = "only in how the " + (gaps.areSeconds() ? "time" : "number") + " is spelled";
    Found spelling = cause(Kind.SPELLING, gaps.equal(), how, within(BigDecimal.ZERO, gaps));
    return offset == null ? List.of(spelling) : List.of(offset, spelling);
  }

  private List<Found> ofTexts() {
    long leading = counts.rows(TextDifference.SPACES);
    return List.of(
        cause(
            Kind.SPACES,
            leading + counts.rows(TextDifference.TRAILING_SPACES),
            leading == 0 ? "only by trailing spaces" : "only by surrounding spaces",
            TRIM_VALUES),
        cause(Kind.CASE, counts.rows(TextDifference.CASE), "only by case", IGNORE_VALUE_CASE),
        cause(
            Kind.SPACES_AND_CASE,
            counts.rows(TextDifference.SPACES_AND_CASE),
            "only by spaces and case",
            TRIM_VALUES,
            IGNORE_VALUE_CASE),
        cause(
            Kind.NULL_OR_EMPTY,
            counts.rows(TextDifference.NULL_OR_EMPTY),
            "only as null against empty",
            EMPTY_AS_NULL),
        cause(
            Kind.NULL_OR_SPACES,
            counts.rows(TextDifference.NULL_OR_SPACES),
            "only as null against spaces",
            TRIM_VALUES,
            EMPTY_AS_NULL));
  }

  private Found cause(Kind kind, long rows, String how, Object... mentions) {
    return new Found(
        kind,
        rows,
        share(rows) + (rows == 1 ? " differs " : " differ ") + how,
        spell(Arrays.asList(mentions)),
        false);
  }

  private String share(long rows) {
    return rows < counts.rows()
        ? Message.of("%d of %d", rows, counts.rows())
        : (rows == 1 ? "" : "all ") + Display.number(rows);
  }

  private List<String> spell(List<?> mentions) {
    return mentions.stream().map(Object::toString).map(words).toList();
  }

  private String within(BigDecimal amount, Gaps gaps) {
    return Setting.WITHIN.to(counts.name() + "=" + Amounts.asMargin(amount, gaps.areSeconds()));
  }

  /** Returns the offset of at least two pairs, and of nine in ten whose values differ. */
  private @Nullable Found offset(Gaps gaps) {
    Map<BigDecimal, Long> offsets = gaps.offsets().counts();
    if (offsets.isEmpty()) {
      return null;
    }
    BigDecimal usual = Collections.max(offsets.entrySet(), Map.Entry.comparingByValue()).getKey();
    long rows = offsets.getOrDefault(usual, 0L);
    Domain domain = zones.reading().form().domain();
    boolean mayBeZone =
        gaps.areSeconds() && usual.scale() <= 0 && (domain == Domain.TIME || domain == Domain.TEXT);
    long least = Math.max(2, ((gaps.pairs() - gaps.equal()) * 9 + 9) / 10);
    if (mayBeZone) {
      long below = offsets.getOrDefault(usual.subtract(HOUR), 0L);
      long above = offsets.getOrDefault(usual.add(HOUR), 0L);
      long other = Math.max(below, above);
      if (other > 0 && rows + other >= least) {
        Found summer = summerTime(below > above ? usual.subtract(HOUR) : usual, rows + other, gaps);
        if (summer != null) {
          return summer;
        }
      }
    }
    return rows < least ? null : constant(usual, rows, gaps, mayBeZone);
  }

  private Found constant(BigDecimal offset, long rows, Gaps gaps, boolean mayBeZone) {
    List<String> zone = List.of();
    boolean isGuess = false;
    if (mayBeZone
        && counts.rows() < pairs
        && 4 * rows >= pairs
        && offset.abs().compareTo(HOUR) == 0) {
      // If some pairs agree and the others are an hour off, a zone with summer time may explain
      // both.
      zone = zones.undoingWithSummerTime(Math.min(0, offset.longValue()));
      isGuess = !zone.isEmpty();
    } else if (mayBeZone && 2 * rows >= pairs) {
      // A zone moves every time, so it is no remedy where most pairs agree.
      zone = zones.undoing(offset.longValue());
    }
    return new Found(
        Kind.OFFSET,
        rows,
        often(rows) + Amounts.inWords(offset.abs(), gaps.areSeconds()) + direction(offset, gaps),
        spell(zone.isEmpty() ? List.of(within(offset.abs(), gaps)) : zone),
        isGuess);
  }

  /** Returns the cause of an offset and the one that is an hour greater, if a zone could be it. */
  private @Nullable Found summerTime(BigDecimal lower, long rows, Gaps gaps) {
    BigDecimal higher = lower.add(HOUR);
    BigDecimal near = lower.abs().min(higher.abs());
    BigDecimal far = lower.abs().max(higher.abs());
    if (!TimeZones.isOffsetOfZone(far.longValue()) || lower.signum() != higher.signum()) {
      return null;
    }
    List<String> zone = zones.undoingWithSummerTime(lower.longValue());
    boolean isGuess = !zone.isEmpty() && 2 * rows >= pairs;
    return new Found(
        Kind.OFFSET,
        rows,
        Message.of(
            "%s%s or %s%s, as in a zone with summer time",
            often(rows),
            Amounts.inWords(near, true),
            Amounts.inWords(far, true),
            direction(lower, gaps)),
        spell(isGuess ? zone : List.of(within(far, gaps))),
        isGuess);
  }

  private String often(long rows) {
    return rows == counts.rows() ? "always " : share(rows) + " are ";
  }

  private String direction(BigDecimal offset, Gaps gaps) {
    if (!gaps.areSeconds() || zones.reading().form().domain() == Domain.DURATION) {
      return offset.signum() > 0 ? " more" : " less";
    }
    return offset.signum() > 0 ? " later" : " earlier";
  }
}
