package dev.tagjoin.key;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Varints;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.key.TaggedLayout;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.io.WritableComparable;
import org.jspecify.annotations.Nullable;

/**
 * A map output key: the join key's bytes, a one-byte tag that names the row's source, and an
 * optional sort part. {@link TagOrder#install(Job)} makes a job group by the key alone.
 *
 * <p>On the {@code mapreduce} API a reducer's key shows the tag of the value last read. On the old
 * {@code mapred} API it keeps the tag of the group's first value, so mark the values too.
 */
public final class TaggedKey implements WritableComparable<TaggedKey> {
  private final ByteBuilder stored = new ByteBuilder(32);
  private int tagAt;

  /** Creates an empty key with tag 0. */
  public TaggedKey() {
    stored.writeVarint(0);
    putTag(0);
  }

  /** Sets the key and a tag from 0 to 127, and drops any sort part. */
  public TaggedKey set(KeyWriter key, int tag) {
    return set(key.getBytes(), 0, key.getLength(), tag);
  }

  /** Sets a key of any bytes and a tag from 0 to 127, and drops any sort part. */
  public TaggedKey set(byte[] key, int offset, int length, int tag) {
    checkArgument(tag >= 0 && tag <= TaggedLayout.MAX_TAG, "A tag is from 0 to 127, not %s.", tag);
    stored.clear();
    stored.writeVarint(length);
    stored.write(key, offset, length);
    putTag(tag);
    return this;
  }

  /** Sets what orders the rows of one key and tag. */
  public TaggedKey setSortPart(KeyWriter part) {
    return setSortPart(part.getBytes(), 0, part.getLength());
  }

  /** Sets what orders the rows of one key and tag, as bytes compared unsigned. */
  public TaggedKey setSortPart(byte[] part, int offset, int length) {
    stored.array()[tagAt] = (byte) (tag() | TaggedLayout.HAS_SORT_PART);
    stored.setLength(tagAt + 1);
    stored.writeVarint(length);
    stored.write(part, offset, length);
    return this;
  }

  /** Returns the tag. */
  public int tag() {
    return stored.array()[tagAt] & TaggedLayout.MAX_TAG;
  }

  /**
   * Returns the parts that a {@link KeyWriter} wrote, each a {@code Long}, {@code String}, {@code
   * byte[]}, {@code BigDecimal} or null. A key that was set from other bytes has no parts to read.
   */
  public List<@Nullable Object> parts() {
    Slice key = new Slice();
    key.setCounted(stored.array(), 0);
    return KeyCodec.decode(key);
  }

  /** Returns the length of the serialized form. */
  public int getLength() {
    return stored.length();
  }

  /** Returns the array that starts with the serialized form, valid until the next change. */
  public byte[] getBytes() {
    return stored.array();
  }

  long keyHash() {
    int length = Varints.read(stored.array(), 0);
    return Words.hash(stored.array(), tagAt - length, length);
  }

  private void putTag(int tag) {
    tagAt = stored.length();
    stored.write(tag);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.write(stored.array(), 0, stored.length());
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    stored.clear();
    int length = Varints.read(in);
    stored.writeVarint(length);
    stored.readFrom(in, length + 1);
    tagAt = stored.length() - 1;
    if (stored.array()[tagAt] < 0) {
      int sortLength = Varints.read(in);
      stored.writeVarint(sortLength);
      stored.readFrom(in, sortLength);
    }
  }

  /** Orders by key, then by ascending tag, then by sort part. */
  @Override
  public int compareTo(TaggedKey other) {
    return TaggedLayout.compare(getBytes(), 0, other.getBytes(), 0, IntUnaryOperator.identity());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TaggedKey key && compareTo(key) == 0;
  }

  /** Hashes the key's bytes without the tag, the same in every JVM. */
  @Override
  public int hashCode() {
    return (int) keyHash();
  }

  @Override
  public String toString() {
    return HexFormat.of().formatHex(getBytes(), Varints.size(Varints.read(getBytes(), 0)), tagAt)
        + "#"
        + tag();
  }
}
