package dev.tagjoin.internal.type;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Map;
import java.util.TreeMap;

/** Applies a {@link Conversion} to whole vectors, in one thread. */
public final class VectorCast {
  private final Conversion conversion;
  private final VectorBuilder out;
  private final Slice view = new Slice();
  private final Map<Integer, String> failures = new TreeMap<>();

  public VectorCast(Conversion conversion, Type to) {
    this.conversion = conversion;
    out = new VectorBuilder(to.layout());
  }

  /**
   * Converts a vector. The result holds until the next call, and a value that fails is null in it.
   */
  public Vector apply(Vector from, int count) {
    out.clear();
    failures.clear();
    for (int row = 0; row < count; row++) {
      try {
        if (from.cell(row, view) != null && conversion.apply(view, out.beginCell())) {
          out.endCell();
        } else {
          out.addNull();
        }
      } catch (IllegalArgumentException unfit) {
        failures.put(row, String.valueOf(unfit.getMessage()));
        out.addNull();
      }
    }
    return out.build();
  }

  /** Returns why values of the last vector failed, by their rows in order. */
  public Map<Integer, String> failures() {
    return failures;
  }
}
