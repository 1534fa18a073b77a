package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import dev.tagjoin.option.JoinType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the rows of a key.
 *
 * @param required for each source, whether every row of the result needs a row of it
 * @param condition narrows the candidates that the search finds; null if all are partners
 */
public record JoinOperator(
    JoinType type, List<Boolean> required, Search search, @Nullable PairCondition condition)
    implements Operator {

  /** Returns whether every row of such a join's result needs a row of the source. */
  public static boolean isRequired(JoinType type, int source) {
    return switch (type) {
      case LEFT -> source == 0;
      case RIGHT -> source == 1;
      case FULL -> false;
      default -> true;
    };
  }

  public Yield yields() {
    return Yield.of(type);
  }

  /** Returns whether rows of one key can differ in having a partner. */
  public boolean isPairwise() {
    return condition != null || search != Search.Among.ALL;
  }

  int requiredBits() {
    int bits = 0;
    for (int source = 0; source < required.size(); source++) {
      bits |= required.get(source) ? 1 << source : 0;
    }
    return bits;
  }

  /** Returns the bits of the sources whose rows are written when they have no partner. */
  public int keptAlone() {
    if (yields() != Yield.COMBINATIONS) {
      return yields() == Yield.UNMATCHED_LEFT_ROWS ? 1 : 0;
    }
    int bits = requiredBits();
    return bits == 0 ? (1 << required.size()) - 1 : Integer.bitCount(bits) == 1 ? bits : 0;
  }

  @Override
  public Needs needs(List<SourceSpec> sources) {
    boolean choosesOne = search.choosesOne();
    Spreading.Axis axis =
        !search.hasAxis()
            ? null
            : new Spreading.Axis(
                !(choosesOne && sources.get(1).mustBeUnique()),
                search instanceof Search.AsOf asOf ? asOf.direction() : null,
                yields() == Yield.COMBINATIONS,
                condition != null
                    || (search == Search.Among.NARROWED && yields() == Yield.COMBINATIONS));
    return new Needs(
        "the join",
        Needs.Delivery.PROBED,
        rowOrder(),
        choosesOne ? 0b10 : 0,
        choosesOne ? new Needs.Arrival(List.of(1, 0), ", to choose from") : null,
        // A left row must meet all the right rows that it chooses from, so those are never dealt.
        new Spreading.Dealt(choosesOne ? 0b01 : -1, axis),
        keptAlone() | (yields() == Yield.MATCHED_LEFT_ROWS ? 1 : 0),
        yields() == Yield.COMBINATIONS ? ~requiredBits() : 0);
  }

  private Needs.RowOrder rowOrder() {
    if (search == Search.Among.ALL) {
      return condition == null ? Needs.RowOrder.NONE : Needs.RowOrder.ANY;
    }
    return search.hasIntervals() ? Needs.RowOrder.INTERVALS : Needs.RowOrder.RANKED;
  }

  @Override
  public Matcher start(PlannedStep step, MatchOutput output) {
    return isPairwise()
        ? new PairMatcher(this, step, output)
        : new KeyMatcher(step, output, yields(), requiredBits(), keptAlone());
  }
}
