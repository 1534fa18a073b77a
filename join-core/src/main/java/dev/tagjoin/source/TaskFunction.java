package dev.tagjoin.source;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A function that is shipped to the tasks. A lambda may capture only serializable values.
 *
 * @param <T> the argument
 * @param <R> the result
 */
@FunctionalInterface
public interface TaskFunction<T, R extends @Nullable Object> extends Serializable {
  /** Returns the result for {@code value}. */
  R apply(T value) throws Exception;
}
