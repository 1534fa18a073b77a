package dev.tagjoin.internal.connector.write;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.step.OutputPlace;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Times;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.result.InvalidJoinException;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A column whose values name a result's folders.
 *
 * @param type {@link Type#TEXT} if nothing declares one, so that {@code 03} may be a number or a
 *     code
 * @param zone the zone of times in the names of folders; null if the user has named none
 */
public record PartitionColumn(String name, Type type, @Nullable ZoneId zone)
    implements Serializable {
  private static final Times TIMES = new Times(null);
  private static final DateTimeFormatter AS_SPARK =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern(" HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  /**
   * Returns how a folder spells the value with this text. A timestamp is spelled as Spark does, but
   * an instant keeps its offset wherever a reader could otherwise take it for another.
   */
  String spell(String text) {
    LocalDateTime time = type.kind() == Type.Kind.TIMESTAMP ? TIMES.parse(text) : null;
    if (time == null) {
      return text;
    }
    if (!type.utc() || zone == null) {
      return AS_SPARK.format(time) + (type.utc() ? "Z" : "");
    }
    ZonedDateTime local = time.atOffset(ZoneOffset.UTC).atZoneSameInstant(zone);
    boolean isSecondOfTwo = !local.equals(local.withEarlierOffsetAtOverlap());
    return AS_SPARK.format(local) + (isSecondOfTwo ? local.getOffset().getId() : "");
  }

  /** See {@link OutputPlace.Layout#sameValues}. */
  public Map<String, String> sameValues(
      Set<String> old, Set<String> written, boolean refusesDoubt) {
    if (type.kind() == Type.Kind.STRING) {
      return Map.of();
    }
    if (zone == null && mixesClocks(old, written)) {
      if (refusesDoubt) {
        throw doubt(
            "has times with an offset and times without one in the folders of %q, counting"
                + " the result's, so it is not known which are the same. Name the zone of those"
                + " without with %s",
            name, Setting.TIME_ZONE);
      }
      return Map.of();
    }
    if (type.kind() != Type.Kind.TEXT) {
      Map<String, String> same =
          spellingsIn(
              Form.of(type).domain() == Domain.TIME ? Form.INSTANT : Form.of(type), old, written);
      for (String spelling : old) {
        // Other engines read more spellings than we do, such as 2026-3-4.
        if (refusesDoubt && !same.containsKey(spelling) && spelling.matches("(?s)\\d.*")) {
          throw doubt(
              "has the partition %q, which is not spelled as the result's type %t is, so"
                  + " it is not known whether this run replaces it. Rename that folder, or make"
                  + " the column a string with %s",
              name + "=" + spelling, type, Setting.TYPES);
        }
      }
      return same;
    }
    if (refusesDoubt) {
      refuseLookAlikes(old, written);
    }
    // Two spellings of one time are never two codes, as 7 and 007 or 1.1 and 1.10 may be.
    return spellingsIn(Form.INSTANT, old, written);
  }

  private static boolean mixesClocks(Set<String> old, Set<String> written) {
    Set<Boolean> before = offsetsIn(old);
    Set<Boolean> own = offsetsIn(written);
    return !before.isEmpty() && !own.isEmpty() && Sets.union(before, own).size() > 1;
  }

  private static Set<Boolean> offsetsIn(Set<String> spellings) {
    return spellings.stream()
        .filter(text -> TIMES.parse(text) != null)
        .map(TIMES::isInstant)
        .collect(Collectors.toSet());
  }

  private void refuseLookAlikes(Set<String> old, Set<String> written) {
    for (Form form : List.of(Form.NUMBER, Form.BOOLEAN)) {
      Map<String, String> kept = spellingsIn(form, Sets.difference(old, written), written);
      for (String own : written) {
        if (kept.containsKey(own) && (form == Form.NUMBER || own.equalsIgnoreCase(kept.get(own)))) {
          throw doubt(
              "has the partition %q, and the result has the text %q, which may or may not"
                  + " be the same value. Say which with %s: as a string it is another partition,"
                  + " and as a %s it replaces that one",
              name + "=" + kept.get(own),
              own,
              Setting.TYPES,
              form == Form.NUMBER ? "number" : "boolean");
        }
      }
    }
  }

  /** Maps each spelling that has an old one's value in this form to the first such old one. */
  private Map<String, String> spellingsIn(Form form, Set<String> old, Set<String> written) {
    Operand text =
        new Operand(
            name,
            Type.TEXT,
            Operand.Origin.TEXT,
            List.of(),
            null,
            requireNonNullElse(zone, ZoneOffset.UTC));
    ValueReader reader = new ValueReader(new ValueRule(text, CommonType.in(form, List.of(text))));
    Map<Slice, String> firstOld = new TreeMap<>(Comparator.nullsFirst(Slice::compareTo));
    Map<String, String> same = new HashMap<>();
    for (String spelling : Sets.union(old, written)) {
      Slice value = reader.valueOf(spelling);
      if (value != null && old.contains(spelling)) {
        firstOld.putIfAbsent(value, spelling);
      }
      Optional.ofNullable(firstOld.get(value)).ifPresent(first -> same.put(spelling, first));
    }
    return same;
  }

  private static InvalidJoinException doubt(String template, Object... values) {
    return Arguments.invalid("The output %s. Nothing was changed.", Message.of(template, values));
  }
}
