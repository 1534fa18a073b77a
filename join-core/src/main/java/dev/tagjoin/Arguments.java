package dev.tagjoin;

import dev.tagjoin.internal.base.shipping.Shipping;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.result.InvalidJoinException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Refuses a builder's argument at once. */
final class Arguments {
  private Arguments() {}

  static void require(boolean condition, String message) {
    if (!condition) {
      throw new InvalidJoinException(message);
    }
  }

  static long atLeast(long least, long value, Object option) {
    require(value >= least, option + " must be at least " + least + ", not " + value + ".");
    return value;
  }

  static byte delimiter(char value) {
    require(
        value > 0 && value < 0x80 && value != '"' && value != '\n' && value != '\r',
        "A delimiter is one ASCII character other than a quote or a line break, not "
            + Display.quoted(String.valueOf(value))
            + ".");
    return (byte) value;
  }

  static BigDecimal tolerance(BigDecimal value) {
    require(value.signum() >= 0, Setting.TOLERANCE + " cannot be negative.");
    return value;
  }

  static void shippable(String role, @Nullable Object value) {
    String obstacle = value == null ? null : Shipping.obstacle(role, value);
    if (obstacle != null) {
      throw new InvalidJoinException(obstacle);
    }
  }
}
