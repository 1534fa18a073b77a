package dev.tagjoin.internal.engine.tally;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.bytes.Words;
import java.text.Normalizer;
import java.time.Month;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;

/**
 * A hash that ignores case, Unicode's forms, spaces, punctuation, leading zeros and the order of
 * numbers, so that the spellings of one key or date share it. Null tokens get the smallest value.
 */
public final class LooseHash {
  /** How people and programs spell a missing value, in lower case. */
  public static final Set<String> NULL_TOKENS =
      Set.of("null", "\\n", "na", "n/a", "#n/a", "nan", "none", "nil", "-", "?");

  private static final long[] NULL_WORDS =
      NULL_TOKENS.stream()
          .map(token -> token.getBytes(UTF_8))
          .mapToLong(token -> Words.head(token, 0, token.length) | 0x20202020)
          .toArray();

  private static final long[] MONTHS =
      Arrays.stream(Month.values())
          .mapToLong(month -> month.name().substring(0, 3).toLowerCase(Locale.ROOT).hashCode())
          .toArray();

  private LooseHash() {}

  public static long of(Slice key) {
    return of(key, true);
  }

  private static long of(Slice key, boolean mayBeComposed) {
    byte[] bytes = key.bytes;
    long letters = 0;
    long numbers = 0;
    long number = 0;
    for (int at = key.offset, end = key.end(); at < end; at++) {
      int value = bytes[at];
      if (value >= '0' && value <= '9') {
        number = number * 10 + (value - '0');
        continue;
      }
      numbers += ofNumber(number);
      number = 0;
      if ((value | 0x20) >= 'a' && (value | 0x20) <= 'z') {
        letters = letters * 31 + (value | 0x20);
      } else if (value < 0 && mayBeComposed && Utf8.isWellFormed(bytes, key.offset, key.length)) {
        return of(Slice.of(plainLetters(key.text()).getBytes(UTF_8)), false);
      } else if (value < 0) {
        letters = letters * 31 + value;
      }
    }
    numbers += ofNumber(number);
    if (numbers == 0 && isNullToken(key)) {
      return Long.MIN_VALUE;
    }
    int month = letters == 0 ? 0 : Longs.indexOf(MONTHS, letters) + 1;
    return Words.mix(numbers + (month == 0 ? letters : ofNumber(month)));
  }

  // Taken apart, with one case, and without accents or other signs.
  private static String plainLetters(String text) {
    StringBuilder plain = new StringBuilder();
    Normalizer.normalize(text, Normalizer.Form.NFKD)
        .toUpperCase(Locale.ROOT)
        .codePoints()
        .filter(c -> c < 0x80 || Character.isLetterOrDigit(c))
        .map(Character::toLowerCase)
        .forEach(plain::appendCodePoint);
    return plain.toString();
  }

  // Eight digits that could be a date count as its three numbers.
  private static long ofNumber(long number) {
    return number < 19_000_000 || number >= 22_000_000
        ? Words.mix(number)
        : Words.mix(number / 10_000) + Words.mix(number / 100 % 100) + Words.mix(number % 100);
  }

  private static boolean isNullToken(Slice key) {
    return key.length <= 4
        && Longs.contains(NULL_WORDS, Words.head(key.bytes, key.offset, key.length) | 0x20202020);
  }
}
