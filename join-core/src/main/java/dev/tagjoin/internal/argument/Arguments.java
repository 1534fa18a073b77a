package dev.tagjoin.internal.argument;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.result.InvalidJoinException;
import org.jspecify.annotations.Nullable;

/** Refuses a call that cannot work, before any job runs. */
public final class Arguments {
  private Arguments() {}

  public static void require(boolean condition, String message) {
    if (!condition) {
      throw new InvalidJoinException(message);
    }
  }

  /** Refuses the call unless the condition holds, with a {@linkplain Message template's} words. */
  public static void require(boolean condition, String template, @Nullable Object... values) {
    if (!condition) {
      throw invalid(template, values);
    }
  }

  /** Returns a refusal with a {@linkplain Message template's} words. */
  public static InvalidJoinException invalid(String template, @Nullable Object... values) {
    return new InvalidJoinException(Message.of(template, values));
  }

  public static long atLeast(long least, long value, Object option) {
    require(value >= least, option + " must be at least " + least + ", not " + value + ".");
    return value;
  }

  public static String delimiter(String value) {
    require(
        !value.isEmpty()
            && CharMatcher.anyOf("\"\n\r\0\uFEFF").matchesNoneOf(value)
            && UTF_8.newEncoder().canEncode(value),
        "A delimiter is one or more characters other than quotes and line breaks, not "
            + Display.quoted(value)
            + ".");
    return value;
  }

  public static void shippable(String role, @Nullable Object value) {
    String obstacle = value == null ? null : Shipping.obstacle(role, value);
    if (obstacle != null) {
      throw new InvalidJoinException(obstacle);
    }
  }
}
