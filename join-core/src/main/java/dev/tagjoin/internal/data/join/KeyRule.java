package dev.tagjoin.internal.data.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.keys.KeyStyle;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.InvalidJoinException;
import java.io.Serializable;
import java.util.List;

/** How the tables of a join spell equal keys. There is one type for each key column. */
public record KeyRule(List<KeyType> types, boolean trim, boolean ignoreCase, boolean nullsMatch)
    implements Serializable {

  public KeyStyle style() {
    return types.size() == 1 ? KeyStyle.BARE_TEXT : KeyStyle.ENCODED;
  }

  /** The stored bytes of a key that the user typed, with dates in ISO-8601. */
  public byte[] encode(List<String> parts) {
    if (parts.size() != types.size()) {
      throw new InvalidJoinException(
          "The hot key "
              + Display.list(parts)
              + " needs "
              + Display.count(types.size(), "part")
              + ", one for each key column.");
    }
    InputRow row = new InputRow();
    try {
      new KeyReader(this, List.of(), null)
          .read((part, view) -> view.set(Slice.of(parts.get(part).getBytes(UTF_8))), row);
    } catch (IllegalArgumentException e) {
      throw new InvalidJoinException("In " + Setting.HOT_KEY + ", " + e.getMessage());
    }
    return row.key.copy();
  }
}
