package dev.tagjoin.internal.connector.text;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.Words;
import java.util.Arrays;

/**
 * Finds where the fields of RFC 4180 text end, 64 bytes at a time. It marks the bytes of each kind
 * as the bits of a long, so it takes no branch for a field or a record.
 */
final class FieldFinder {
  static final int STEP = Long.SIZE;

  private static final long LOW_SEVEN = ~Words.HIGH_BITS;
  private static final long LF = Words.repeat('\n');
  private static final long CR = Words.repeat('\r');
  private static final long QUOTE = Words.repeat('"');

  /** Moves the top bits of a word's bytes into its highest byte. */
  private static final long GATHER = 0x0002040810204081L;

  /** The offset before the text, and then that of each delimiter and line feed outside quotes. */
  int[] ends = new int[2 * STEP];

  int count;
  boolean hasQuotes;
  boolean hasReturns;

  /** Whether a field holds what needs its quotes. */
  boolean hasSpecial;

  /** Says whether a field has quotes that it does not need. */
  boolean hasNeedlessQuotes;

  /** Says whether a field's value holds a quote. */
  boolean hasInnerQuotes;

  private final long delimiters;

  /** Has a bit for each byte, which is set at the end of a field that needs its quotes. */
  private long[] special = {};

  private int from;
  private long seen;
  private long flaws;

  // What the last byte before a step was, or lay in. Each is 0 or 1.
  private long afterEnd;
  private long afterOpen;
  private long afterClose;
  private long afterReturn;
  private long inQuotes;
  private long inSpecial;

  FieldFinder(byte delimiter) {
    delimiters = Words.repeat(delimiter);
  }

  /**
   * Goes on from the start of a record until it has {@code most} ends, or less than a step is left.
   * Returns false if a quote or a carriage return stands where RFC 4180 has none.
   */
  boolean find(byte[] bytes, int start, int limit, int most) {
    from = start;
    ends[0] = start - 1;
    count = 0;
    hasQuotes = hasReturns = hasSpecial = hasNeedlessQuotes = hasInnerQuotes = false;
    seen = flaws = afterOpen = afterClose = afterReturn = inQuotes = inSpecial = 0;
    afterEnd = 1;
    special = Longs.ensureCapacity(special, (limit - start) / STEP, 0);
    for (int at = start; at <= limit - STEP && count < most && flaws == 0; at += STEP) {
      note(endsIn(bytes, at), at);
    }
    return flaws == 0;
  }

  boolean isAscii() {
    return (seen & Words.HIGH_BITS) == 0;
  }

  /** 1 if the field that ends at this offset needs its quotes, and else 0. */
  int isSpecial(int end) {
    return (int) (special[(end - from) / STEP] >>> (end - from)) & 1;
  }

  private long endsIn(byte[] bytes, int at) {
    long found = 0;
    long noQuote = -1;
    long noReturn = -1;
    long all = 0;
    for (int offset = 0; offset < STEP; offset += Long.BYTES) {
      long word = Words.longAt(bytes, at + offset);
      long low = word & LOW_SEVEN;
      found |= bitsOf(word | (differs(low, delimiters) & differs(low, LF))) << offset;
      noQuote &= word | differs(low, QUOTE);
      noReturn &= word | differs(low, CR);
      all |= word;
    }
    seen |= all;
    long quotes = (~noQuote & Words.HIGH_BITS) == 0 ? 0 : marks(bytes, at, QUOTE);
    long returns = (~noReturn & Words.HIGH_BITS) == 0 ? 0 : marks(bytes, at, CR);
    special[(at - from) / STEP] = 0;
    if ((quotes | returns | afterClose | afterReturn | inQuotes | inSpecial) != 0) {
      found = outsideQuotes(found, quotes, returns, bytes, at);
    }
    afterEnd = found >>> (STEP - 1);
    return found;
  }

  private long outsideQuotes(long candidates, long quotes, long returns, byte[] bytes, int at) {
    long inside = runningParity(quotes) ^ -inQuotes;
    long found = candidates & ~inside;
    long opens = quotes & inside;
    long closes = quotes & ~inside;
    long bareReturns = returns & ~inside;
    long closed = closes << 1 | afterClose;
    flaws |= opens & ~(found << 1 | afterEnd | closed);
    flaws |= closed & ~(found | opens | bareReturns);
    if ((bareReturns | afterReturn) != 0) {
      flaws |= (bareReturns << 1 | afterReturn) & ~marks(bytes, at, LF);
      hasReturns = true;
    }
    long innerQuotes = opens & closed;
    long specials = ((candidates | returns) & inside) | innerQuotes;
    // The empty string needs its quotes too, since a bare field is null.
    long needs = specials | (closes & (opens << 1 | afterOpen));
    // In the sum, each bit that needs quotes is carried up to the end of its field.
    long sum = ~found + needs + inSpecial;
    special[(at - from) / STEP] = sum & found;
    inSpecial = ((~found & needs) | ((~found | needs) & ~sum)) >>> (STEP - 1);
    inQuotes = inside >>> (STEP - 1);
    afterOpen = opens >>> (STEP - 1);
    afterClose = closes >>> (STEP - 1);
    afterReturn = bareReturns >>> (STEP - 1);
    hasQuotes |= quotes != 0;
    hasSpecial |= specials != 0;
    hasInnerQuotes |= innerQuotes != 0;
    // A field's quotes are needless if the sum carries nothing past its closing quote.
    hasNeedlessQuotes |= (closed & ~opens & (sum ^ found)) != 0;
    return found;
  }

  /** Each bit says whether an odd number are set up to it. */
  private static long runningParity(long bits) {
    long parity = bits ^ bits << 1;
    parity ^= parity << 2;
    parity ^= parity << 4;
    parity ^= parity << 8;
    parity ^= parity << 16;
    return parity ^ parity << 32;
  }

  private static long marks(byte[] bytes, int at, long pattern) {
    long found = 0;
    for (int offset = 0; offset < STEP; offset += Long.BYTES) {
      long word = Words.longAt(bytes, at + offset);
      found |= bitsOf(word | differs(word & LOW_SEVEN, pattern)) << offset;
    }
    return found;
  }

  /** Sets the top bit of each byte that is not the pattern's. Neither may have a top bit. */
  private static long differs(long word, long pattern) {
    return (word ^ pattern) + LOW_SEVEN;
  }

  /** Returns a bit for each byte that lacks its top bit. */
  private static long bitsOf(long flags) {
    return ((~flags & Words.HIGH_BITS) * GATHER) >>> (Long.SIZE - Byte.SIZE);
  }

  // It writes past the last end rather than count each, since the count is hard to predict.
  private void note(long found, int at) {
    if (count + 2 * STEP > ends.length) {
      ends = Arrays.copyOf(ends, 2 * ends.length);
    }
    int[] out = ends;
    int next = count + 1;
    count += Long.bitCount(found);
    for (long left = found; left != 0; next += 4) {
      out[next] = at + Long.numberOfTrailingZeros(left);
      left &= left - 1;
      out[next + 1] = at + Long.numberOfTrailingZeros(left);
      left &= left - 1;
      out[next + 2] = at + Long.numberOfTrailingZeros(left);
      left &= left - 1;
      out[next + 3] = at + Long.numberOfTrailingZeros(left);
      left &= left - 1;
    }
  }
}
