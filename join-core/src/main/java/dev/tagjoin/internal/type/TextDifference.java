package dev.tagjoin.internal.type;

import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Folding;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What alone tells two unequal texts apart. The answer is that of a {@link ValueReader} with the
 * matching leniency, but it copies nothing and stops at the first letter that differs.
 */
public enum TextDifference {
  TRAILING_SPACES,
  /** Spaces at the start, and perhaps at the end too. */
  SPACES,
  CASE,
  SPACES_AND_CASE,
  NULL_OR_EMPTY,
  /** One is null and the other has only spaces, where an empty text is not null. */
  NULL_OR_SPACES;

  /** Stands for a character whose case only the whole text can fold, such as ß. */
  private static final char SPECIAL = '\uffff';

  /** Remembers how characters fold, with 0 for unknown. Threads that race write the same value. */
  private static final class Folds {
    static final char[] KNOWN = new char[Character.MAX_VALUE + 1];
  }

  /** Returns null if the texts differ in more than this. It moves both views. */
  public static @Nullable TextDifference of(
      @Nullable Slice one, @Nullable Slice other, boolean emptyIsNull) {
    if (one == null || other == null) {
      Slice text = one == null ? other : one;
      return text == null ? null : againstNull(text, emptyIsNull);
    }
    int start = one.offset;
    int end = one.end();
    int otherStart = other.offset;
    int otherEnd = other.end();
    trim(one);
    trim(other);
    int shared =
        Arrays.mismatch(one.bytes, one.offset, one.end(), other.bytes, other.offset, other.end());
    boolean isSame = shared < 0;
    if (!isSame && !areSameButForCase(one, other, shared)) {
      return null;
    }
    boolean startsAlike =
        (one.offset == start && other.offset == otherStart)
            || Arrays.equals(one.bytes, start, one.offset, other.bytes, otherStart, other.offset);
    if (isSame) {
      return startsAlike ? TRAILING_SPACES : SPACES;
    }
    return startsAlike
            && Arrays.equals(one.bytes, one.end(), end, other.bytes, other.end(), otherEnd)
        ? CASE
        : SPACES_AND_CASE;
  }

  private static @Nullable TextDifference againstNull(Slice text, boolean emptyIsNull) {
    if (text.length == 0) {
      return NULL_OR_EMPTY;
    }
    trim(text);
    return text.length > 0 ? null : emptyIsNull ? TRAILING_SPACES : NULL_OR_SPACES;
  }

  private static void trim(Slice text) {
    while (text.length > 0 && text.bytes[text.end() - 1] == ' ') {
      text.length--;
    }
    // Bytes beyond ASCII are negative, so they pass this test as the other spaces do.
    while (text.length > 0 && text.bytes[text.end() - 1] <= ' ') {
      int last = text.end() - 1;
      while (last > text.offset && (text.bytes[last] & 0xC0) == 0x80) {
        last--;
      }
      if (!isSpace(charAt(text, last)) || last + sizeAt(text, last) != text.end()) {
        break;
      }
      text.length = last - text.offset;
    }
    while (text.length > 0
        && text.bytes[text.offset] <= ' '
        && isSpace(charAt(text, text.offset))) {
      int size = sizeAt(text, text.offset);
      text.offset += size;
      text.length -= size;
    }
  }

  private static boolean isSpace(char letter) {
    return letter == ' '
        || ((letter < ' ' || letter >= 0x80) && CharMatcher.whitespace().matches(letter));
  }

  /** {@code shared} counts the first bytes that are known to be equal. */
  private static boolean areSameButForCase(Slice one, Slice other, int shared) {
    int at = one.offset + shared;
    while (at > one.offset && at < one.end() && (one.bytes[at] & 0xC0) == 0x80) {
      at--;
    }
    int otherAt = other.offset + at - one.offset;
    while (at < one.end() && otherAt < other.end()) {
      int next = one.bytes[at];
      int otherNext = other.bytes[otherAt];
      if ((next | otherNext) >= 0) {
        int lower = next | 0x20;
        if (next != otherNext && (lower != (otherNext | 0x20) || lower < 'a' || lower > 'z')) {
          return false;
        }
        at++;
        otherAt++;
        continue;
      }
      int size = sizeAt(one, at);
      int otherSize = sizeAt(other, otherAt);
      if (!Arrays.equals(one.bytes, at, at + size, other.bytes, otherAt, otherAt + otherSize)) {
        char folded = fold(charAt(one, at));
        char otherFolded = fold(charAt(other, otherAt));
        if (folded == SPECIAL || otherFolded == SPECIAL) {
          return Folding.ofCase(one.text()).equals(Folding.ofCase(other.text()));
        }
        if (folded != otherFolded) {
          return false;
        }
      }
      at += size;
      otherAt += otherSize;
    }
    return at == one.end() && otherAt == other.end();
  }

  private static char fold(char letter) {
    if (Folds.KNOWN[letter] == 0) {
      String folded = Folding.ofCase(String.valueOf(letter));
      Folds.KNOWN[letter] = folded.length() == 1 ? folded.charAt(0) : SPECIAL;
    }
    return Folds.KNOWN[letter];
  }

  /** Returns the bytes of the character that starts here, as far as the text has them. */
  private static int sizeAt(Slice text, int at) {
    int first = text.bytes[at] & 0xFF;
    return Math.min(first < 0xC0 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4, text.end() - at);
  }

  /** Returns the character that starts here, or {@link #SPECIAL} if no one {@code char} has it. */
  private static char charAt(Slice text, int at) {
    int first = text.bytes[at];
    if (first >= 0) {
      return (char) first;
    }
    int size = sizeAt(text, at);
    if (size == 2 && (first & 0xE0) == 0xC0) {
      return (char) ((first & 0x1F) << 6 | (text.bytes[at + 1] & 0x3F));
    }
    return size == 3 && (first & 0xF0) == 0xE0
        ? (char)
            ((first & 0x0F) << 12 | (text.bytes[at + 1] & 0x3F) << 6 | (text.bytes[at + 2] & 0x3F))
        : SPECIAL;
  }
}
