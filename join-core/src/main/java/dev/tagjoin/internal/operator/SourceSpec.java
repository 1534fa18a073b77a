package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.operator.io.KeyedInput;
import java.io.Serializable;

/**
 * One side of a join.
 *
 * @param required whether every output row needs a row of this source
 * @param unique whether a repeated key fails the join
 * @param sorted whether its rows must reach the matcher in order within a key
 */
public record SourceSpec(
    String name, KeyedInput format, boolean required, boolean unique, boolean sorted)
    implements Serializable {
  public SourceSpec withUnique(boolean isUnique) {
    return new SourceSpec(name, format, required, isUnique, sorted);
  }
}
