package dev.tagjoin.internal.buildside;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.storage.Storage;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A Bloom filter of key hashes in which a key's bits share one word, so a test is one memory read.
 */
public final class BloomFilter {
  /** Gives about one false positive in two hundred. */
  public static final int BITS_PER_KEY = 16;

  private final long[] words;

  public BloomFilter(int size) {
    words = new long[size];
  }

  public void add(long hash) {
    words[Words.place(hash, words.length)] |= bits(hash);
  }

  public boolean mayHave(long hash) {
    long bits = bits(hash);
    return (words[Words.place(hash, words.length)] & bits) == bits;
  }

  private static long bits(long hash) {
    return 1L << hash
        | 1L << (hash >>> 6)
        | 1L << (hash >>> 12)
        | 1L << (hash >>> 18)
        | 1L << (hash >>> 24);
  }

  public void write(Path file, Configuration conf) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES);
    bytes.asLongBuffer().put(words);
    Storage.write(file, bytes.array(), conf);
  }

  /** Adds the keys of a stored filter of the same size. */
  public BloomFilter addAll(Path file, Configuration conf) throws IOException {
    try (DataInputStream in = Storage.open(file, conf)) {
      ByteBuffer batch = ByteBuffer.allocate(1 << 16);
      for (int word = 0; word < words.length; ) {
        int length = Math.min(batch.capacity() / Long.BYTES, words.length - word) * Long.BYTES;
        in.readFully(batch.array(), 0, length);
        for (int at = 0; at < length; at += Long.BYTES) {
          words[word++] |= batch.getLong(at);
        }
      }
    }
    return this;
  }
}
