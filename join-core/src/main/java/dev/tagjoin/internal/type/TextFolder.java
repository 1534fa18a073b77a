package dev.tagjoin.internal.type;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Folding;
import java.text.Normalizer;

/** Takes case, Unicode's forms and surrounding spaces out of text, in one thread. */
final class TextFolder {
  private final boolean ignoresCase;
  private final boolean normalizes;
  private final ByteBuilder out = new ByteBuilder();

  TextFolder(boolean ignoresCase, boolean normalizes) {
    this.ignoresCase = ignoresCase;
    this.normalizes = normalizes;
  }

  /** Moves the view. */
  static Slice trim(Slice text) {
    while (text.length > 0 && isSpace(text.bytes[text.offset])) {
      text.offset++;
      text.length--;
    }
    while (text.length > 0 && isSpace(text.bytes[text.end() - 1])) {
      text.length--;
    }
    if (text.length > 0 && (text.bytes[text.offset] < 0 || text.bytes[text.end() - 1] < 0)) {
      text.set(Slice.of(CharMatcher.whitespace().trimFrom(text.text())));
    }
    return text;
  }

  private static boolean isSpace(byte value) {
    return value == ' ' || (value >= '\t' && value <= '\r');
  }

  /** Points the view at the folded text, until the next call. */
  Slice fold(Slice text) {
    if (!ignoresCase && !normalizes) {
      return text;
    }
    out.clear();
    for (int at = text.offset; at < text.end(); at++) {
      if (text.bytes[at] < 0) {
        String normal = normalize(text.text());
        return text.set(Slice.of(ignoresCase ? normalize(Folding.ofCase(normal)) : normal));
      }
      out.write(ignoresCase ? Ascii.toLowerCase((char) text.bytes[at]) : text.bytes[at]);
    }
    return out.viewIn(text);
  }

  private String normalize(String text) {
    return normalizes ? Normalizer.normalize(text, Normalizer.Form.NFKC) : text;
  }
}
