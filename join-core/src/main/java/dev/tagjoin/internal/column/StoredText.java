package dev.tagjoin.internal.column;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TextContent;
import dev.tagjoin.internal.type.Times;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** Guards a table of delimited text against changes whose text would mean something else in it. */
final class StoredText {
  private StoredText() {}

  /**
   * Refuses numbers in another locale's spelling, and times on another zone's clock. Text is stored
   * as it stands, and only the user knows whether it is a value or a code that looks like one.
   */
  static void requireSameMeaning(InputTable changes, int column, Operand stored)
      throws IOException {
    Operand own = changes.operand(column);
    boolean oneLocale = Objects.equals(own.locale(), stored.locale());
    if ((oneLocale && own.sharesZoneWith(stored))
        || (own.isUntyped() && changes.isDeclared(column))) {
      return;
    }
    List<String> values = changes.firstValues(column);
    TextContent content = TextContent.of(own, values);
    if (content == TextContent.NUMBERS && own.isUntyped()) {
      for (String value : values) {
        String meant = own.plainNumber(value);
        if (meant != null && !meant.equals(stored.plainNumber(value))) {
          throw refusal(own, value, "spells numbers otherwise", "decimal(18,2)");
        }
      }
    } else if (content == TextContent.TIMES && !own.sharesZoneWith(stored)) {
      Times times = own.isUntyped() ? own.times() : new Times(null);
      for (String value : values) {
        if (times.parse(value) != null && !times.isInstant(value)) {
          throw refusal(own, value, "has its times in another zone", "instant");
        }
      }
    }
  }

  private static InvalidJoinException refusal(
      Operand column, String value, String why, String type) {
    return Arguments.invalid(
        "The changes have %q in %q, but the table %s. To convert such values, give them a type,"
            + " as with %s. To store them as they stand, use %s.",
        value,
        column.name(),
        why,
        Setting.TYPES.on("right", column.name() + "=" + type),
        Setting.TYPES.on("right", column.name() + "=string"));
  }
}
