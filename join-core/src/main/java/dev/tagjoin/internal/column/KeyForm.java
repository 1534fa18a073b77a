package dev.tagjoin.internal.column;

import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.step.Bounds;
import java.io.Serializable;
import java.util.List;

/**
 * How the values that a side is matched by become a row's key and its place on the axis.
 *
 * @param key the domain of each key column
 * @param axisValues how many values follow those of the key: none, a point or two bounds
 */
public record KeyForm(
    List<Domain> key, KeyStyle style, boolean nullsMatch, int axisValues, Bounds bounds)
    implements Serializable {

  /** The words by which a message starts that goes on with a bad value. */
  String role(int index) {
    return index >= key.size() + axisValues
        ? ""
        : index < key.size() ? "the key " : axisValues == 1 ? "the time or point " : "the bound ";
  }
}
