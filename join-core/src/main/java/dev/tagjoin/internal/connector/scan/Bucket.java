package dev.tagjoin.internal.connector.scan;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The bucket that a file's rows are said to be in.
 *
 * @param number from 0; null for that of nulls
 */
public record Bucket(int count, @Nullable Integer number) implements Serializable {
  /**
   * Returns its number among so many buckets, which divide its count. That of nulls comes after
   * them.
   */
  int among(int fewer) {
    return number == null ? fewer : Math.floorMod(number, fewer);
  }
}
