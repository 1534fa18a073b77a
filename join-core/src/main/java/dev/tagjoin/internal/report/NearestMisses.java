package dev.tagjoin.internal.report;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.Criterion;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.plan.Reach;
import dev.tagjoin.internal.plan.Rules;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.tally.Pairs;
import dev.tagjoin.internal.type.Numbers;
import dev.tagjoin.result.Reconciliation;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds, for a leftover of a match, the other side's leftover that fails a rule by the least. */
final class NearestMisses {
  /** Two amounts that should be equal are no miss if they differ by more than this share. */
  private static final double MOST_SHARE = 0.1;

  /** A difference of one part in so many weighs as much as twice a rule's distance. */
  private static final double SHARE_WEIGHT = 100;

  /** A failed comparison has no size, and weighs as much as twice a rule's distance. */
  private static final double COMPARISON_WEIGHT = 2;

  private final List<List<Demand>> rules = new ArrayList<>();
  private final String numbersAsKeys;
  private final List<List<Pairs.Leftover>> rows;
  private final List<List<List<@Nullable Value>>> values = new ArrayList<>();

  /** One part of a rule, with the index of its values among a leftover's. */
  private record Demand(Rules.Part part, int index) {}

  /**
   * A value as it is compared.
   *
   * @param least the least value that it reaches under a distance; else the value itself
   * @param greatest the greatest such value
   * @param number the number that it is or spells, if any
   * @param letters a text's letters and digits in lower case
   */
  private record Value(
      Slice bytes, Slice least, Slice greatest, @Nullable BigDecimal number, String letters) {}

  private record Found(int rule, String reason, List<@Nullable String> values)
      implements Reconciliation.Miss {}

  NearestMisses(Rules bound, Pairs kept, Checks words) {
    numbersAsKeys = words.spell(Setting.KEY_TYPES.to("number"));
    List<Rules.Part> parts = new ArrayList<>();
    for (Rules.Rule rule : bound.all()) {
      List<Demand> demands = new ArrayList<>();
      for (Rules.Part part : rule.parts()) {
        demands.add(new Demand(part, parts.size()));
        parts.add(part);
      }
      rules.add(demands);
    }
    rows = List.of(kept.leftovers(0), kept.leftovers(1));
    rows.forEach(side -> values.add(side.stream().map(row -> valuesOf(row, parts)).toList()));
  }

  private static List<@Nullable Value> valuesOf(Pairs.Leftover row, List<Rules.Part> parts) {
    List<@Nullable Value> all = new ArrayList<>();
    for (ByteKey stored : row.values()) {
      all.add(stored == null ? null : valueOf(stored.slice(), parts.get(all.size())));
    }
    return all;
  }

  private static Value valueOf(Slice bytes, Rules.Part part) {
    if (part.domain() == Domain.TEXT) {
      String text = bytes.text();
      String letters = CharMatcher.forPredicate(Character::isLetterOrDigit).retainFrom(text);
      return new Value(
          bytes, bytes, bytes, Numbers.parse(text.strip()), letters.toLowerCase(Locale.ROOT));
    }
    BigDecimal number =
        Ordinals.decode(bytes.bytes, bytes.offset) instanceof BigDecimal finite ? finite : null;
    if (!(part.test() instanceof Criterion.Near near)) {
      return new Value(bytes, bytes, bytes, number, "");
    }
    ByteBuilder least = new ByteBuilder(0);
    ByteBuilder greatest = new ByteBuilder(0);
    new Reach(near.distance()).putBounds(bytes, least, greatest);
    return new Value(bytes, least.viewIn(new Slice()), greatest.viewIn(new Slice()), number, "");
  }

  /** Returns the nearest miss of the leftover with this index among those of a side. */
  Optional<Reconciliation.Miss> of(int source, int row) {
    List<@Nullable Value> own = values.get(source).get(row);
    Reconciliation.Miss best = null;
    double least = Double.POSITIVE_INFINITY;
    for (int rule = 0; rule < rules.size(); rule++) {
      List<Demand> demands = rules.get(rule);
      for (int other = 0; other < rows.get(1 - source).size(); other++) {
        List<@Nullable Value> others = values.get(1 - source).get(other);
        List<@Nullable Value> lefts = source == 0 ? own : others;
        List<@Nullable Value> rights = source == 0 ? others : own;
        Demand failed = onlyFailure(demands, lefts, rights);
        if (failed != null) {
          Value left = requireNonNull(lefts.get(failed.index));
          Value right = requireNonNull(rights.get(failed.index));
          double weight = weigh(failed, left, right, demands.size() > 1);
          if (weight < least) {
            least = weight;
            best =
                new Found(
                    rule + 1, reason(failed, left, right), rows.get(1 - source).get(other).shown());
          }
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** Returns the one demand that a pair fails; null if it fails more, or lacks a value. */
  private static @Nullable Demand onlyFailure(
      List<Demand> demands, List<@Nullable Value> lefts, List<@Nullable Value> rights) {
    Demand failed = null;
    for (Demand demand : demands) {
      Value left = lefts.get(demand.index);
      Value right = rights.get(demand.index);
      if (left == null || right == null) {
        return null;
      }
      if (!passes(demand, left, right.bytes)) {
        if (failed != null) {
          return null;
        }
        failed = demand;
      }
    }
    return failed;
  }

  private static boolean passes(Demand demand, Value left, Slice right) {
    return demand.part.test() instanceof Criterion.Compared compared
        ? compared.operator().admits(left.bytes.compareTo(right))
        : left.least.compareTo(right) <= 0 && right.compareTo(left.greatest) <= 0;
  }

  /**
   * Returns how badly a pair fails, as a multiple of what a rule allows; infinity if it is no miss.
   * Where nothing else speaks for the pair, a key that differs in more than its spelling is none.
   */
  private static double weigh(Demand demand, Value left, Value right, boolean passesOthers) {
    Criterion test = demand.part.test();
    if (test instanceof Criterion.Compared) {
      return passesOthers ? COMPARISON_WEIGHT : Double.POSITIVE_INFINITY;
    }
    if (differOnlyInSpelling(left, right)) {
      return 0;
    }
    if (left.number == null || right.number == null) {
      return Double.POSITIVE_INFINITY;
    }
    double gap = Math.abs(left.number.doubleValue() - right.number.doubleValue());
    double size = Math.abs(left.number.doubleValue());
    if (test instanceof Criterion.Near near && near.distance().amount().signum() > 0) {
      double amount = near.distance().amount().doubleValue();
      return gap / (near.distance().unit() == Distance.Unit.PERCENT ? size * amount / 100 : amount);
    }
    if (demand.part.domain().countsSeconds()) {
      return passesOthers ? 1 + gap / Duration.ofDays(1).toSeconds() : Double.POSITIVE_INFINITY;
    }
    return passesOthers && gap <= MOST_SHARE * size
        ? 1 + SHARE_WEIGHT * gap / size
        : Double.POSITIVE_INFINITY;
  }

  private static boolean differOnlyInSpelling(Value left, Value right) {
    if (left.number != null && right.number != null) {
      return left.number.compareTo(right.number) == 0;
    }
    return !left.letters.isEmpty() && left.letters.equals(right.letters);
  }

  private String reason(Demand demand, Value left, Value right) {
    Criterion test = demand.part.test();
    if (test instanceof Criterion.Compared) {
      return test + " does not hold";
    }
    if (differOnlyInSpelling(left, right)) {
      return test.left()
          + " differs only in its spelling"
          + (left.number == null ? "" : "; try " + numbersAsKeys);
    }
    BigDecimal gap = requireNonNull(left.number).subtract(requireNonNull(right.number)).abs();
    String apart =
        new Distance(
                gap,
                demand.part.domain().countsSeconds() ? Distance.Unit.SECONDS : Distance.Unit.PLAIN)
            .withUnit();
    return test instanceof Criterion.Near near
        ? test.left()
            + " is "
            + apart
            + " apart, and "
            + near.distance().withUnit()
            + " is the limit"
        : test.left() + " differs by " + apart;
  }
}
