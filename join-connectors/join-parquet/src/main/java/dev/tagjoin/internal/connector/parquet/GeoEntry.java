package dev.tagjoin.internal.connector.parquet;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.Sets;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.type.JsonParts;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * GeoParquet's entry in a footer, which says how shapes are stored and what they have in common.
 */
final class GeoEntry {
  static final String KEY = "geo";
  private static final String COLUMNS = "columns";
  private static final String TYPES = "geometry_types";
  private static final String BOX = "bbox";
  private static final String COVERING = "covering";
  private static final List<String> OF_ROWS = List.of(TYPES, BOX, COVERING, "orientation");

  private GeoEntry() {}

  /** The newest part's entry, loosened until it holds for any rows of the table and its changes. */
  static String of(ParquetForm form) {
    List<String> entries =
        form.parts().stream()
            .map(part -> part.entries().get(KEY))
            .filter(Objects::nonNull)
            .toList();
    Map<String, String> entry = JsonParts.members(entries.get(0));
    Map<String, String> columns = columnsOf(entries.get(0));
    boolean isLoosened = false;
    for (Map.Entry<String, String> column : columns.entrySet()) {
      Map<String, String> own = JsonParts.members(column.getValue());
      for (ParquetForm.Part part : form.parts()) {
        widen(
            own,
            JsonParts.members(columnsOf(part.entries().get(KEY)).get(column.getKey())),
            column.getKey());
      }
      if (form.changed().contains(column.getKey())) {
        loosen(own, form.changed());
      }
      isLoosened |= !own.equals(JsonParts.members(column.getValue()));
      column.setValue(JsonParts.object(own));
    }
    entry.put(COLUMNS, JsonParts.object(columns));
    return isLoosened ? JsonParts.object(entry) : entries.get(0);
  }

  private static Map<String, String> columnsOf(@Nullable String entry) {
    return JsonParts.members(JsonParts.members(entry).get(COLUMNS));
  }

  /** Whether an entry says that a column holds well-known binary. */
  static boolean isWkb(@Nullable String entry, String column) {
    return "\"WKB\"".equals(JsonParts.members(columnsOf(entry).get(column)).get("encoding"));
  }

  /**
   * New shapes may be anywhere and of any kind. A column of boxes holds if it changes with them.
   */
  private static void loosen(Map<String, String> column, Set<String> changed) {
    List<String> path =
        JsonParts.elements(
            JsonParts.members(JsonParts.members(column.get(COVERING)).get(BOX)).get("xmin"));
    boolean isCovered = !path.isEmpty() && changed.contains(JsonParts.unquote(path.get(0)));
    column.keySet().removeIf(key -> OF_ROWS.contains(key) && !(key.equals(COVERING) && isCovered));
    column.put(TYPES, "[]");
  }

  private static void widen(Map<String, String> own, Map<String, String> other, String column) {
    for (String key : List.copyOf(Sets.union(own.keySet(), other.keySet()))) {
      if (withoutSpaces(own.get(key)).equals(withoutSpaces(other.get(key)))) {
        continue;
      }
      List<String> ours = JsonParts.elements(own.get(key));
      List<String> theirs = JsonParts.elements(other.get(key));
      if (key.equals(TYPES)) {
        Set<String> both = new LinkedHashSet<>(ours);
        both.addAll(theirs);
        own.put(key, ours.isEmpty() || theirs.isEmpty() ? "[]" : JsonParts.array(both));
      } else if (OF_ROWS.contains(key)) {
        own.compute(key, (unused, old) -> key.equals(BOX) ? around(ours, theirs) : null);
      } else if (!other.isEmpty()) {
        throw StoredForm.refusal("its parts differ in the %q of the shapes in %q", key, column);
      }
    }
  }

  private static String withoutSpaces(@Nullable String json) {
    return CharMatcher.whitespace().removeFrom(Strings.nullToEmpty(json));
  }

  /** The box around two others; null if one is unknown or crosses the date line. */
  private static @Nullable String around(List<String> one, List<String> other) {
    if (one.isEmpty()
        || one.size() != other.size()
        || !Stream.concat(one.stream(), other.stream()).allMatch(JsonParts::isNumber)) {
      return null;
    }
    Comparator<String> order = Comparator.comparingDouble(Double::parseDouble);
    int axes = one.size() / 2;
    if (order.compare(one.get(0), one.get(axes)) > 0
        || order.compare(other.get(0), other.get(axes)) > 0) {
      return null;
    }
    return JsonParts.array(
        IntStream.range(0, one.size())
            .mapToObj(
                at ->
                    Collections.min(
                        List.of(one.get(at), other.get(at)), at < axes ? order : order.reversed()))
            .toList());
  }
}
