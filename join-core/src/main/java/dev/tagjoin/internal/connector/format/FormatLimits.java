package dev.tagjoin.internal.connector.format;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.type.Utf8Text;
import dev.tagjoin.result.InvalidJoinException;

/** What writers say of the types, values and codecs that their format lacks. */
public final class FormatLimits {
  private FormatLimits() {}

  public static InvalidJoinException type(String format, String column, Type type) {
    return Arguments.invalid(
        "%s cannot hold the column %q, since it has no type %t. Leave it out with %s, or"
            + " choose another %s.",
        format, column, type, Setting.SELECT, Setting.OUTPUT_FORMAT);
  }

  public static InvalidJoinException codec(String format, String codec, String known) {
    return Arguments.invalid(
        "%s has no codec %q. %s takes %s.", format, codec, Setting.COMPRESS, known);
  }

  public static UnfitValue value(String column, Type type, Slice cell, String reason) {
    return new UnfitValue(column, Message.of("%q %s", CellText.of(type, cell), reason));
  }

  /** Typed files are not checked when read, so their strings may hold any bytes. */
  public static void requireUtf8(String column, Slice text) throws UnfitValue {
    if (!Utf8Text.isValid(text.bytes, text.offset, text.end())) {
      throw new UnfitValue(column, "a value's bytes are not UTF-8.");
    }
  }
}
