package dev.tagjoin.source;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.io.Writable;

/**
 * Turns records into bytes for the shuffle, and back. Each task has its own copy.
 *
 * @param <T> the record
 */
public interface Codec<T> extends Serializable {
  /** Writes a record. */
  void write(T record, DataOutput out) throws IOException;

  /** Reads a record into a new object. */
  T read(DataInput in) throws IOException;

  /** Returns the codec of a Writable class that has a constructor without arguments. */
  static <T extends Writable> Codec<T> writable(Class<T> type) {
    return new WritableCodec<>(type);
  }

  /**
   * Returns the codec of a Java record class, which need not be serializable. A component may be
   * null, a primitive, a string, a record, an enum, a Writable, a list, set, map or optional of
   * these, or anything serializable.
   */
  static <T extends Record> Codec<T> record(Class<T> type) {
    return new JavaRecordCodec<>(type);
  }
}
