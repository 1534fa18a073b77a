package dev.tagjoin.internal.connector.scan;

import com.google.common.primitives.Bytes;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Layout;

/** Iceberg's buckets: the 32-bit x86 Murmur3 of a value, with the seed 0. */
public final class BucketHash {
  private static final int MICROS = 6;
  private static final long NANOS_PER_MICRO = 1000;

  private BucketHash() {}

  public static int bucket(Type type, Slice cell, int count) {
    return (hash(type, cell) & Integer.MAX_VALUE) % count;
  }

  private static int hash(Type type, Slice cell) {
    if (type.kind() == Type.Kind.DECIMAL) {
      byte[] bigEndian = cell.copy();
      Bytes.reverse(bigEndian);
      return hashBytes(bigEndian, 0, bigEndian.length);
    }
    if (type.layout() == Layout.BYTES) {
      return hashBytes(cell.bytes, cell.offset, cell.length);
    }
    long value = Cells.whole(cell);
    return hashLong(type.scale() > MICROS ? Math.floorDiv(value, NANOS_PER_MICRO) : value);
  }

  // The hash is coded here, since Guava's makes an object for each key, and has another name in the
  // Guava that a cluster may bring.
  private static int hashBytes(byte[] bytes, int offset, int length) {
    int tail = length % Integer.BYTES;
    int end = offset + length - tail;
    int hash = 0;
    for (int at = offset; at < end; at += Integer.BYTES) {
      hash = mix(hash, Words.intAt(bytes, at));
    }
    return finish(hash ^ scramble((int) Words.head(bytes, end, tail)), length);
  }

  private static int hashLong(long value) {
    return finish(mix(mix(0, (int) value), (int) (value >>> Integer.SIZE)), Long.BYTES);
  }

  private static int scramble(int word) {
    return Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593;
  }

  private static int mix(int hash, int word) {
    return Integer.rotateLeft(hash ^ scramble(word), 13) * 5 + 0xe6546b64;
  }

  private static int finish(int mixed, int length) {
    int hash = mixed ^ length;
    hash = (hash ^ hash >>> 16) * 0x85ebca6b;
    hash = (hash ^ hash >>> 13) * 0xc2b2ae35;
    return hash ^ hash >>> 16;
  }

  /** Returns a name that is equal for two types whose equal values hash alike. */
  static String nameOf(Type type) {
    return switch (type.kind()) {
      case INTEGER -> "a whole number";
      case DECIMAL -> "a decimal of scale " + type.scale();
      default -> type.toString();
    };
  }
}
