package dev.tagjoin.internal.planner;

import dev.tagjoin.internal.connector.split.Bucketing;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.Guesses;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.option.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.OptionalInt;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a step's inputs are stored in buckets that already bring equal keys together.
 */
final class StoredBuckets {
  private final JoinSpec join;
  private final List<Request.Input> inputs;
  private final @Nullable String misplacedRow;
  private List<Bucketing> found = List.of();
  private String key = "";
  private @Nullable String obstacle;

  StoredBuckets(Request.Step step, Guesses guesses) {
    misplacedRow = guesses.misplacedRow();
    join = step.join();
    inputs = step.inputs();
    obstacle =
        join.link() != null
            ? "the result so far is not stored in buckets"
            : join.needs().rowOrder() == Needs.RowOrder.NUMBERED
                ? join.needs().subject() + " reads its inputs in their own order"
                : misplacedRow != null
                    ? "a first run found a row in the wrong bucket"
                    : guesses.allows(Guess.BUCKETS)
                        ? search()
                        : "the sink could not take rows back if one lay in the wrong bucket";
  }

  private @Nullable String search() {
    List<String> reasons = new ArrayList<>();
    for (int part = 0; part < inputs.get(0).key().size(); part++) {
      String reason = tryPart(part);
      if (reason == null) {
        return null;
      }
      reasons.add(reason);
    }
    return reasons.isEmpty() ? "the join has no key columns" : String.join(", and ", reasons);
  }

  private @Nullable String tryPart(int part) {
    List<Bucketing> all = new ArrayList<>();
    for (int source = 0; source < join.size(); source++) {
      List<String> names = inputs.get(source).key();
      OptionalInt column =
          part < names.size()
              ? join.sources().get(source).input().storedKey(part)
              : OptionalInt.empty();
      if (column.isEmpty()) {
        return "the key of " + join.name(source) + " is not matched as it is stored";
      }
      Bucketing own = inputs.get(source).listing().bucketing(column.getAsInt());
      if (own == null || !own.coversAll()) {
        return join.name(source)
            + (own == null ? " is not bucketed by " : " has files from before it was bucketed by ")
            + Display.quoted(names.get(part));
      }
      if (source > 0 && !own.hash().equals(all.get(0).hash())) {
        return Message.of(
            "%s hashes %s and %s %s",
            join.name(0), all.get(0).hash(), join.name(source), own.hash());
      }
      all.add(own);
    }
    NavigableSet<Integer> counts = countsOf(all);
    for (int count : counts) {
      if (count % counts.first() != 0) {
        return counts.first() + " buckets do not divide " + count;
      }
    }
    found = all;
    key = inputs.get(0).key().get(part);
    return null;
  }

  private static NavigableSet<Integer> countsOf(List<Bucketing> all) {
    return all.stream()
        .flatMap(each -> each.counts().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Returns why the stored buckets cannot be used; null if they can. */
  @Nullable String reasonAgainst(Strategy asked, @Nullable String wishForShuffle) {
    if (obstacle != null || asked == Strategy.BUCKETED) {
      return obstacle;
    }
    return asked == Strategy.AUTO ? wishForShuffle : "another strategy is asked for";
  }

  /** Returns whether a user could expect buckets here. */
  boolean areOfInterest() {
    return inputs.stream().anyMatch(input -> input.listing().snapshot() != null);
  }

  /** Returns what is wrong with the inputs' buckets, which the user should mend. */
  Stream<String> warnings() {
    return Stream.ofNullable(misplacedRow)
        .filter(unused -> join.link() == null)
        .map(found -> found + " The join ran again without buckets.");
  }

  Listing listing(int source) {
    return found.get(source).listing().apply(countsOf(found).first());
  }

  String description() {
    return Message.of(
        "the inputs are stored in %s of %q",
        Display.count(countsOf(found).first(), "common bucket"), key);
  }
}
