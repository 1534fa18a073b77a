package dev.tagjoin.internal.step;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.option.Closed;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What the bounds of a join's intervals mean.
 *
 * @param openEnds whether a null bound means no limit; otherwise its row matches nothing
 */
public record Bounds(Closed closed, boolean openEnds) implements Serializable {
  /**
   * Writes a row's low bound so that it belongs to the interval; false if the row can match
   * nothing.
   */
  public boolean putLow(@Nullable Slice ordinal, ByteBuilder out) {
    return put(
        ordinal,
        Double.NEGATIVE_INFINITY,
        closed == Closed.BOTH || closed == Closed.LOW ? Ordinals.EXACT : Ordinals.JUST_ABOVE,
        out);
  }

  /** Writes a row's high bound so that it belongs to the interval; false if it matches nothing. */
  public boolean putHigh(@Nullable Slice ordinal, ByteBuilder out) {
    return put(
        ordinal,
        Double.POSITIVE_INFINITY,
        closed == Closed.BOTH || closed == Closed.HIGH ? Ordinals.EXACT : Ordinals.JUST_BELOW,
        out);
  }

  private boolean put(@Nullable Slice ordinal, double noLimit, int end, ByteBuilder out) {
    out.clear();
    if (ordinal == null) {
      Ordinals.putNonFinite(noLimit, out);
      return openEnds;
    }
    out.write(ordinal.bytes, ordinal.offset, ordinal.length - 1);
    out.write(end);
    return true;
  }
}
