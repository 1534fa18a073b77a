package dev.tagjoin.internal.hash;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;

/**
 * Text keys that are all numbers in their shortest spelling, as ids mostly are, in a table of whole
 * numbers. Any other text, such as {@code 007}, equals none of them.
 */
final class DigitKeyTable implements KeyTable {
  /** Stands for text that is no number in its shortest spelling. */
  static final long NO_NUMBER = -1;

  private static final int MAX_DIGITS = 18;
  private static final long ZEROS = Words.repeat('0');

  private final KeyTable wholes;
  private final LongVector added = new LongVector(Layout.WHOLE);

  DigitKeyTable(KeyTable wholes) {
    this.wholes = wholes;
  }

  /** Reads keys as numbers. */
  static LongVector parse(BytesVector keys, int count, LongVector into) {
    long[] values = into.reserve(count).values;
    byte[] bytes = keys.bytes;
    for (int row = 0; row < count; row++) {
      int start = keys.starts[row];
      int length = keys.lengths[row];
      if (length == 0 || length > MAX_DIGITS || (length > 1 && bytes[start] == '0')) {
        values[row] = NO_NUMBER;
      } else {
        values[row] =
            length <= Long.BYTES ? word(bytes, start, length) : digits(bytes, start, length);
      }
    }
    return into;
  }

  // Up to eight digits at once: pairs of them are added up, then fours, and then both halves.
  private static long word(byte[] bytes, int start, int length) {
    long digits = (Words.head(bytes, start, length) ^ ZEROS) << (Long.SIZE - Byte.SIZE * length);
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    boolean allDigits = (((digits + Words.repeat(0x76)) | digits) & Words.HIGH_BITS) == 0;
    return allDigits ? (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL : NO_NUMBER;
  }

  private static long digits(byte[] bytes, int start, int length) {
    int split = length - Long.BYTES;
    long high = split <= Long.BYTES ? word(bytes, start, split) : digits(bytes, start, split);
    long low = word(bytes, start + split, Long.BYTES);
    return high == NO_NUMBER || low == NO_NUMBER ? NO_NUMBER : high * 100_000_000 + low;
  }

  @Override
  public void add(Vector keys, int count, int[] numbers) {
    wholes.add(parse((BytesVector) keys, count, added), count, numbers);
  }

  @Override
  public Finder finder() {
    Finder finder = wholes.finder();
    LongVector parsed = new LongVector(Layout.WHOLE);
    return (keys, count, numbers) ->
        finder.find(parse((BytesVector) keys, count, parsed), count, numbers);
  }

  @Override
  public int size() {
    return wholes.size();
  }

  @Override
  public long memory() {
    return wholes.memory();
  }

  @Override
  public boolean renumber() {
    return wholes.renumber();
  }
}
