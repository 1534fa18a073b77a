package dev.tagjoin.internal.column;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.ColumnSurvey;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Times;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;

/** Guards a table of delimited text against changes whose text would mean something else in it. */
final class StoredText {
  private StoredText() {}

  /**
   * Refuses a column of the changes if any of its values would be another number or time in the
   * table. Text is stored as it stands, and only the user knows whether it is a value or a code
   * that looks like one.
   */
  static void requireSameMeaning(InputTable changes, int column, Operand stored)
      throws IOException {
    Operand own = changes.operand(column);
    boolean isOneSpelling =
        Objects.equals(own.locale(), stored.locale())
            && (stored.dateFormat() == null || stored.dateFormat().equals(own.dateFormat()))
            && own.sharesZoneWith(stored);
    boolean hasOtherClock =
        own.type().kind() == Type.Kind.TIMESTAMP
            && !own.type().utc()
            && !own.sharesZoneWith(stored);
    if (own.isUntyped() ? isOneSpelling || changes.isDeclared(column) : !hasOtherClock) {
      return;
    }
    ColumnSurvey.Probe probe =
        () -> {
          Meanings meanings = new Meanings(own, stored);
          return (cell, found) -> {
            String value = cell == null ? "" : CellText.of(own.type(), cell).strip();
            if (meanings.differAsNumbers(value) || meanings.differAsTimes(value)) {
              found.add(value);
            }
          };
        };
    Set<String> found = ColumnSurvey.find(changes, column, probe, some -> !some.isEmpty());
    if (!found.isEmpty()) {
      String value = Collections.min(found);
      if (new Meanings(own, stored).differAsNumbers(value)) {
        throw refusal(own, value, "spells numbers otherwise", "decimal(18,2)");
      }
      throw own.sharesZoneWith(stored) || !value.contains(":")
          ? refusal(own, value, "spells dates otherwise", "date")
          : refusal(own, value, "has its times in another zone", "instant");
    }
  }

  /** Reads a text as the changes and as the table would, in one thread. */
  private record Meanings(Operand own, Operand stored, Times ownTimes, Times storedTimes) {
    Meanings(Operand own, Operand stored) {
      this(own, stored, own.isUntyped() ? own.times() : new Times(null), stored.times());
    }

    boolean differAsNumbers(String value) {
      String meant = Objects.equals(own.locale(), stored.locale()) ? null : own.plainNumber(value);
      return meant != null && !meant.equals(stored.plainNumber(value));
    }

    boolean differAsTimes(String value) {
      boolean changesZone = !own.sharesZoneWith(stored) && value.contains(":");
      boolean changesFormat =
          stored.dateFormat() != null && !stored.dateFormat().equals(own.dateFormat());
      LocalDateTime meant = changesZone || changesFormat ? ownTimes.parse(value) : null;
      if (meant == null) {
        return false;
      }
      LocalDateTime read = storedTimes.parse(value);
      return (changesZone && !ownTimes.isInstant(value)) || (read != null && !read.equals(meant));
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
