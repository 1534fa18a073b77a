package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.step.Uniqueness;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One side of a step.
 *
 * @param unique null if its keys may repeat
 * @param sorted whether its rows must reach the operator in order within a key
 */
public record SourceSpec(String name, KeyedInput input, @Nullable Uniqueness unique, boolean sorted)
    implements Serializable {

  public SourceSpec(String name, KeyedInput input) {
    this(name, input, null, false);
  }

  public SourceSpec with(@Nullable Uniqueness demand) {
    return new SourceSpec(name, input, demand, sorted);
  }

  /** Returns whether a repeated key fails the run. */
  public boolean mustBeUnique() {
    return unique != null && !unique.isGuess();
  }

  public boolean isGuessedUnique() {
    return unique != null && unique.isGuess();
  }
}
