package dev.tagjoin.internal.step;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an operator asks of the exchange that brings its rows together. The planner and the
 * exchanges know an operator by this alone.
 *
 * @param subject what a plan calls the operator, such as "a cogroup"
 * @param placed the bits of the sources whose rows need their place in the input to settle a tie
 * @param arrival null if any source may be the build side
 * @param writtenAlone the bits of the sources whose rows may be written with no partner beside them
 * @param optional the bits of the sources that a written combination of the others may lack
 */
public record Needs(
    String subject,
    Delivery delivery,
    RowOrder rowOrder,
    int placed,
    @Nullable Arrival arrival,
    Spreading spreading,
    int writtenAlone,
    int optional)
    implements Serializable {

  /** How the rows of a key must reach the operator. */
  public enum Delivery {
    /** The build side is held, and the probe side passes it in batches of any keys. */
    PROBED,
    /** All of a key's rows are held in one place, so there is no probe side. */
    WHOLE_KEYS,
    /**
     * Keys are held whole as in {@link #WHOLE_KEYS}. But a row of the last source whose key no
     * other source has may stay in its mapper, as an unmatched one.
     */
    WHOLE_MATCHED_KEYS,
    /** Keys come one after another, and the last source's rows of each stream. */
    KEY_BY_KEY
  }

  /** How the operator tells the rows of one key apart. */
  public enum RowOrder {
    /** It does not: all rows of a key have partners, or none has. */
    NONE,
    /** It tries every pair of rows, in any order. */
    ANY,
    /** It needs the build rows ranked by their order. */
    RANKED,
    /** It needs the build rows ranked as intervals. */
    INTERVALS,
    /**
     * It ranks the rows itself, by numbers that they get as their input is read. So each input must
     * be read in one pass, and in its own order.
     */
    NUMBERED
  }

  /**
   * The one order in which the sources may arrive. The last is the probe side.
   *
   * @param purpose ends a sentence about the build side, as in ", to choose from"; may be empty
   */
  public record Arrival(List<Integer> sources, String purpose) implements Serializable {}

  /**
   * Returns whether rows of one key can fare differently, so that each is shuffled with its order.
   */
  public boolean isPairwise() {
    return rowOrder != RowOrder.NONE;
  }

  /** Returns true if the last source streams past the others, and false if all are held. */
  public boolean hasProbeSide() {
    return delivery == Delivery.PROBED || delivery == Delivery.KEY_BY_KEY;
  }

  public boolean isRanked() {
    return rowOrder == RowOrder.RANKED || rowOrder == RowOrder.INTERVALS;
  }

  /** Returns whether rows have a place on an axis of numbers or times. */
  public boolean hasAxis() {
    return spreading instanceof Spreading.Dealt dealt && dealt.axis() != null;
  }

  public boolean needsPlace(int source) {
    return (placed >> source & 1) != 0;
  }

  public boolean writesAlone(int source) {
    return (writtenAlone >> source & 1) != 0;
  }

  /**
   * Returns whether rows of the other sources may be written for a key that this source lacks. With
   * -1 for a source, it tells whether any source's rows may be written alone.
   */
  public boolean writesWithout(int source) {
    int own = source < 0 ? 0 : 1 << source;
    return ((writtenAlone & ~own) | (optional & own)) != 0;
  }
}
