package dev.tagjoin.internal.connector.parquet;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * How a table's Parquet files are stored: their codec, their schema as their writer declared it,
 * and the entries of their footers.
 *
 * @param parts the newest first
 */
record ParquetForm(List<Part> parts, Set<String> changed, boolean keepsRows) implements StoredForm {
  /**
   * What one file says of itself.
   *
   * @param codec null if it has no rows
   * @param categories by column, as {@link Categories#read} gives them
   */
  record Part(
      List<SchemaElement> elements,
      List<Field> fields,
      Map<String, @Nullable String> entries,
      @Nullable CompressionCodec codec,
      Map<String, Set<List<String>>> categories) {
    static Part read(InputFile file, Interner<Part> known, Configuration conf) throws IOException {
      try (FSDataInputStream in = file.openRandom(conf)) {
        FileCursor cursor = Footer.cursor(file, in);
        Footer footer = Footer.read(file, cursor);
        Map<String, @Nullable String> entries = footer.entries();
        // Columns may differ in their codec, and the largest speaks for all.
        CompressionCodec codec =
            footer.groups() == 0
                ? null
                : footer.group(0, cursor).chunks().stream()
                    .max(Comparator.comparingLong(chunk -> chunk.storedSize))
                    .map(chunk -> CompressionCodec.findByValue(chunk.codec))
                    .orElse(null);
        List<String> categorical = categorical(entries, !entries.containsKey(KeptEntries.PANDAS));
        Map<String, Set<List<String>>> categories = new HashMap<>();
        for (Field field : footer.fields) {
          if (categorical.contains(field.column().name())) {
            categories.put(
                field.column().name(), Categories.read(field, footer, cursor, Faults.source(in)));
          }
        }
        return known.intern(
            new Part(footer.content.schema, footer.fields, entries, codec, categories));
      }
    }

    List<Column> columns() {
      return fields.stream().map(Field::column).toList();
    }
  }

  /**
   * What new files take over.
   *
   * @param limits by the index of their column
   * @param categories for each stored column, as {@link LeafWriter} takes them
   */
  record Kept(
      List<SchemaElement> elements,
      KeptEntries entries,
      Map<Integer, ValueLimit> limits,
      List<Categories> categories)
      implements Serializable {}

  static ParquetForm of(StoredForm.Source table, Configuration conf) throws IOException {
    Interner<Part> known = Interners.newStrongInterner();
    return new ParquetForm(
        Parallel.map(table.files(), file -> Part.read(file.file(), known, conf)).stream()
            .distinct()
            .toList(),
        table.changed(),
        table.keepsRows());
  }

  /** Returns the codec of the newest part that has rows, or null if none has. */
  @Nullable CompressionCodec codec() {
    return parts.stream().map(Part::codec).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** Refuses what files with these columns could not keep. */
  Kept keep(TableSchema schema) {
    List<SchemaElement> elements = new KeptSchema(parts).of(schema);
    KeptEntries entries = KeptEntries.of(this, schema);
    Map<Integer, ValueLimit> limits = new HashMap<>(ValueLimit.of(elements, entries.entries()));
    String arrow = entries.entries().get(ArrowSchema.KEY);
    List<Integer> counts = arrow == null ? List.of() : ArrowEntry.of(arrow).categories();
    List<Field> fields = SchemaReader.fields(elements);
    boolean countsFit = counts.size() == fields.stream().mapToInt(Field::leafCount).sum();
    List<String> ordered =
        parts.stream().flatMap(part -> categorical(part.entries, true).stream()).toList();
    List<Categories> categories = new ArrayList<>();
    for (int column = 0; column < fields.size(); column++) {
      Field field = fields.get(column);
      List<String> listed = countsFit ? listedCategories(field) : List.of();
      // Arrow reads categories of other types back as plain values.
      if (ordered.contains(field.column().name())
          && (!field.isLeaf() || field.element().type == Type.BYTE_ARRAY)) {
        if (listed.isEmpty()) {
          throw StoredForm.refusal(
              "the categories of its column %q would lose their order, since they are not"
                  + " one short list of strings",
              field.column().name());
        }
        limits.put(column, new ValueLimit.Symbols(Set.copyOf(listed)));
      }
      for (Field leaf : field.leaves()) {
        int most = countsFit ? counts.get(leaf.firstLeaf()) : 0;
        categories.add(most == 0 ? Categories.NONE : new Categories(most, listed));
      }
    }
    limits.keySet().removeIf(column -> !changed.contains(schema.columns().get(column).name()));
    return new Kept(elements, entries, limits, categories);
  }

  private static List<String> categorical(
      Map<String, @Nullable String> entries, boolean onlyOrdered) {
    String arrow = entries.get(ArrowSchema.KEY);
    return arrow == null ? List.of() : ArrowEntry.of(arrow).categorical(onlyOrdered);
  }

  /** The list of categories on which all parts agree, or else none. */
  private List<String> listedCategories(Field column) {
    List<List<String>> lists =
        parts.stream()
            .flatMap(
                part -> part.categories.getOrDefault(column.column().name(), Set.of()).stream())
            .distinct()
            .toList();
    return lists.size() == 1 ? lists.get(0) : List.of();
  }
}
