package dev.tagjoin.source;

import java.io.Serializable;

/**
 * Makes an object wherever it is needed, on the client and in each task. A constructor reference
 * will do.
 *
 * @param <T> the object
 */
@FunctionalInterface
public interface TaskSupplier<T> extends Serializable {
  /** Returns a new object. */
  T get();
}
