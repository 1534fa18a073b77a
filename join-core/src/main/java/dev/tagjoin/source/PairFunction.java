package dev.tagjoin.source;

import java.io.Serializable;

/**
 * Makes one record of a Hadoop key and value. It is shipped to the tasks.
 *
 * @param <K> the key
 * @param <V> the value
 * @param <T> the record
 */
@FunctionalInterface
public interface PairFunction<K, V, T> extends Serializable {
  /** Returns the record for this pair. */
  T apply(K key, V value) throws Exception;
}
