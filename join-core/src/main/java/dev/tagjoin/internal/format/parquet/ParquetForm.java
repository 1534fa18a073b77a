package dev.tagjoin.internal.format.parquet;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.tagjoin.internal.files.InputFile;
import dev.tagjoin.internal.files.Parallel;
import dev.tagjoin.internal.scan.StoredForm;
import dev.tagjoin.internal.types.Column;
import dev.tagjoin.internal.types.TableSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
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
   */
  record Part(
      List<SchemaElement> elements,
      List<Field> fields,
      Map<String, @Nullable String> entries,
      @Nullable CompressionCodec codec) {
    static Part read(InputFile file, Interner<Part> known, Configuration conf) throws IOException {
      try (FSDataInputStream in = file.openRandom(conf)) {
        FileCursor cursor = Footer.cursor(file, in);
        Footer footer = Footer.read(file, cursor);
        Map<String, @Nullable String> entries = new LinkedHashMap<>();
        for (KeyValue entry :
            requireNonNullElse(footer.content.key_value_metadata, List.<KeyValue>of())) {
          entries.put(entry.key, entry.value);
        }
        // Columns may differ in their codec, and the largest speaks for all.
        CompressionCodec codec =
            footer.groups() == 0
                ? null
                : footer.group(0, cursor).chunks().stream()
                    .max(Comparator.comparingLong(chunk -> chunk.storedSize))
                    .map(chunk -> CompressionCodec.findByValue(chunk.codec))
                    .orElse(null);
        return known.intern(new Part(footer.content.schema, footer.fields, entries, codec));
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
      List<Integer> categories)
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

  /** Null if no part has rows. */
  @Nullable CompressionCodec codec() {
    return parts.stream().map(Part::codec).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** Refuses what files with these columns could not keep. */
  Kept keep(TableSchema schema) {
    List<SchemaElement> elements = new KeptSchema(parts).of(schema);
    KeptEntries entries = KeptEntries.of(this, schema);
    Map<Integer, ValueLimit> limits =
        new HashMap<>(ValueLimit.of(SchemaReader.fields(elements), entries.entries()));
    limits.keySet().removeIf(column -> !changed.contains(schema.columns().get(column).name()));
    String arrow = entries.entries().get(ArrowSchema.KEY);
    List<Integer> categories = arrow == null ? List.of() : ArrowEntry.of(arrow).categories();
    int leaves = new SchemaWriter(schema, elements).leaves.size();
    return new Kept(
        elements,
        entries,
        limits,
        categories.size() == leaves ? categories : Collections.nCopies(leaves, 0));
  }
}
