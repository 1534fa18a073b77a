package dev.tagjoin.internal.connector.parquet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.JsonParts;
import dev.tagjoin.internal.type.TableSchema;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The entries that a footer takes over from the files that it replaces. Where those differ, the
 * newest wins. What an entry says of the rows stays only while it is true.
 *
 * @param keepsSchema whether an old file has the very same columns, so that what its writer said of
 *     them holds
 * @param keepsRows whether the new files have the rows of the old
 */
record KeptEntries(Map<String, @Nullable String> entries, boolean keepsSchema, boolean keepsRows)
    implements Serializable {
  static final String AVRO = "parquet.avro.schema";
  static final String PANDAS = "pandas";
  private static final String INDEXES = "index_columns";

  /** Each of these is a writer's own copy of the whole schema. */
  private static final List<String> SCHEMAS =
      List.of(SparkSchema.KEY, ArrowSchema.KEY, AVRO, "avro.schema", "iceberg.schema");

  static KeptEntries of(ParquetForm form, TableSchema schema) {
    List<ParquetForm.Part> alike =
        form.parts().stream().filter(part -> part.columns().equals(schema.columns())).toList();
    Map<String, @Nullable String> entries = new LinkedHashMap<>();
    for (ParquetForm.Part part : Iterables.concat(alike.stream().limit(1).toList(), form.parts())) {
      part.entries()
          .forEach(
              (key, value) -> {
                if (!SCHEMAS.contains(key) || part.columns().equals(schema.columns())) {
                  entries.putIfAbsent(key, value);
                } else if (alike.isEmpty() && value != null && saysMoreThanTypes(key, value)) {
                  throw StoredForm.refusal(
                      "none of its parts has all columns in their present types, so the entry"
                          + " %q of their footers cannot be kept",
                      key);
                }
              });
      requireKeepable(part);
    }
    for (ParquetForm.Part part : Lists.reverse(form.parts())) {
      entries.putAll(
          Maps.filterKeys(part.entries(), key -> !SCHEMAS.contains(key) && !key.equals(PANDAS)));
    }
    if (entries.get(GeoEntry.KEY) != null) {
      replace(entries, GeoEntry.KEY, GeoEntry.of(form));
    }
    return new KeptEntries(entries, !alike.isEmpty(), form.keepsRows() && form.parts().size() == 1);
  }

  private static boolean saysMoreThanTypes(String key, String value) {
    return switch (key) {
      case SparkSchema.KEY -> value.contains("\"metadata\":{\"") || value.contains(":\"variant\"");
      case ArrowSchema.KEY -> ArrowEntry.of(value).hasNotesOnColumns();
      default -> true;
    };
  }

  private static void requireKeepable(ParquetForm.Part part) {
    part.entries()
        .forEach(
            (key, value) -> {
              // Thrift's reader puts this character for bytes that are not UTF-8.
              if ((key + value).contains("\uFFFD")) {
                throw StoredForm.refusal(
                    "the entry " + Display.quoted(key) + " of its footer is not text");
              }
            });
    for (String index :
        JsonParts.elements(JsonParts.members(part.entries().get(PANDAS)).get(INDEXES))) {
      String name = JsonParts.members(index).getOrDefault("name", "null");
      if (!name.equals("null")) {
        throw StoredForm.refusal(
            "pandas has stored its index %q as a range and not as a column, so the rows"
                + " would lose it (to_parquet(index=True) stores it as one)",
            JsonParts.unquote(name));
      }
    }
  }

  /** The entries of a file of so many rows. {@code own} are those that a new table's would have. */
  Map<String, @Nullable String> forFile(Map<String, @Nullable String> own, long rows) {
    Map<String, @Nullable String> all = new LinkedHashMap<>(entries);
    WriterCalendar.correct(all, own);
    if (!keepsSchema) {
      all.putAll(Maps.filterKeys(own, SCHEMAS::contains));
    }
    Map<String, String> pandas = JsonParts.members(all.get(PANDAS));
    List<String> indexes = JsonParts.elements(pandas.get(INDEXES));
    if (indexes.size() == 1
        && JsonParts.isObject(indexes.get(0))
        && !holds(JsonParts.members(indexes.get(0)), rows)) {
      pandas.put(
          INDEXES,
          "[{\"kind\":\"range\",\"name\":null,\"start\":0,\"stop\":" + rows + ",\"step\":1}]");
      replace(all, PANDAS, JsonParts.object(pandas));
    }
    return all;
  }

  /** Whether a range of pandas still labels the rows. One that only counts them needs no order. */
  private boolean holds(Map<String, String> range, long rows) {
    Long start = Longs.tryParse(range.getOrDefault("start", ""));
    Long stop = Longs.tryParse(range.getOrDefault("stop", ""));
    return start != null
        && stop != null
        && "1".equals(range.get("step"))
        && stop - start == rows
        && (start == 0 || keepsRows);
  }

  /** Arrow's schema repeats the other entries, and its readers take them from there. */
  private static void replace(Map<String, @Nullable String> entries, String key, String value) {
    entries.put(key, value);
    entries.computeIfPresent(
        ArrowSchema.KEY, (unused, arrow) -> ArrowEntry.of(arrow).with(key, value));
  }
}
