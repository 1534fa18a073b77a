package dev.tagjoin.internal.key;

import dev.tagjoin.internal.bytes.Slice;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a join's keys are stored, so that they can be shown. */
public enum KeyStyle {
  /** One text as it stands in the row, which saves storing it twice. */
  BARE_TEXT,
  /** The join has no key, so every row's is empty. */
  NONE,
  /** Parts as {@link KeyCodec} writes them. */
  ENCODED,
  /** The key is one whole number, which batches and lookups hold as a long. */
  WHOLE;

  /** Each part as text; null is empty. */
  public List<String> parts(Slice key) {
    if (this == BARE_TEXT || this == NONE) {
      return List.of(key.text());
    }
    return KeyCodec.decode(key).stream().map(KeyStyle::text).toList();
  }

  public String show(Slice key) {
    List<String> parts = parts(key);
    return parts.size() == 1 ? parts.get(0) : "(" + String.join(", ", parts) + ")";
  }

  private static String text(@Nullable Object part) {
    if (part instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    if (part instanceof BigDecimal number && Math.abs(number.scale()) < 100) {
      return number.toPlainString();
    }
    return part == null ? "" : part.toString();
  }
}
