package dev.tagjoin.internal.hash;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.LongVector;

/**
 * A way in which a key's bytes can stand for a whole number that is not negative. A form has just
 * one spelling for each number, so two keys in it are equal exactly if their numbers are.
 */
enum NumberForm {
  /** Decimal digits without a leading zero, as text has them. */
  DIGITS {
    @Override
    void parse(byte[] bytes, int[] starts, int[] lengths, int count, long[] into) {
      for (int row = 0; row < count; row++) {
        int start = starts[row];
        int length = lengths[row];
        if (length == 0 || length > MAX_DIGITS || (length > 1 && bytes[start] == '0')) {
          into[row] = NO_NUMBER;
        } else {
          into[row] =
              length <= Long.BYTES ? word(bytes, start, length) : digits(bytes, start, length);
        }
      }
    }
  },

  /** The key that an extractor writes for one int or long. */
  KEY_PART {
    @Override
    void parse(byte[] bytes, int[] starts, int[] lengths, int count, long[] into) {
      for (int row = 0; row < count; row++) {
        into[row] = KeyCodec.naturalOr(bytes, starts[row], lengths[row], NO_NUMBER);
      }
    }
  };

  /** Stands for bytes that are no number in the form at hand. */
  static final long NO_NUMBER = -1;

  private static final int MAX_DIGITS = 18;
  private static final long ZEROS = Words.repeat('0');

  /** Reads keys as numbers. */
  LongVector parse(BytesVector keys, int count, LongVector into) {
    parse(keys.bytes, keys.starts, keys.lengths, count, into.reserve(count).values);
    return into;
  }

  abstract void parse(byte[] bytes, int[] starts, int[] lengths, int count, long[] into);

  // Up to eight digits are read at once: pairs of them are added up, then fours, then both halves.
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
}
