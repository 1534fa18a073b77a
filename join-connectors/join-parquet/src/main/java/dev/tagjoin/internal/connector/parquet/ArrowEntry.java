package dev.tagjoin.internal.connector.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.Words;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Arrow schema that another writer left in a footer, as far as it limits what may follow it.
 * The numbers are those of Arrow's {@code Schema.fbs}.
 */
record ArrowEntry(FlatTable schema) {
  private static final int SCHEMA_NOTES = 2;
  private static final int DICTIONARY = 4;
  private static final int COLUMN_NOTES = 6;
  private static final int INDEX_TYPE = 1;
  private static final int IS_ORDERED = 2;

  private static final int FIXED_LIST = 16;

  static ArrowEntry of(String base64) {
    return new ArrowEntry(ArrowSchema.parse(base64));
  }

  private List<FlatTable> columns() {
    return schema.elements(ArrowSchema.COLUMNS);
  }

  private static Stream<FlatTable> withParts(FlatTable column) {
    return Stream.concat(
        Stream.of(column),
        column.elements(ArrowSchema.CHILDREN).stream().flatMap(ArrowEntry::withParts));
  }

  boolean hasNotesOnColumns() {
    return columns().stream()
        .flatMap(ArrowEntry::withParts)
        .anyMatch(column -> column.length(COLUMN_NOTES) > 0 || column.has(DICTIONARY));
  }

  /** The columns that are categories, or have such a part, unless they list their symbols here. */
  List<String> categorical(boolean onlyOrdered) {
    return columns().stream()
        .filter(
            column ->
                withParts(column)
                    .anyMatch(
                        part ->
                            part.has(DICTIONARY)
                                && (!onlyOrdered
                                    || part.table(DICTIONARY).small(IS_ORDERED, 0) != 0)
                                && symbolsOf(part) == null))
        .map(column -> column.string(ArrowSchema.NAME))
        .toList();
  }

  /** Polars lists an enum's symbols, each after its length in bytes and a semicolon. */
  private static @Nullable Set<String> symbolsOf(FlatTable column) {
    for (FlatTable note : column.elements(COLUMN_NOTES)) {
      if (note.string(0).startsWith("_PL_ENUM_VALUES")) {
        Set<String> symbols = new HashSet<>();
        byte[] list = note.string(1).getBytes(UTF_8);
        for (int at = 0; at < list.length; ) {
          int start = Words.indexOf(list, at, list.length, ';') + 1;
          int length = Integer.parseInt(new String(list, at, start - 1 - at, UTF_8));
          symbols.add(new String(list, start, length, UTF_8));
          at = start + length;
        }
        return symbols;
      }
    }
    return null;
  }

  /** For each stored column, how many categories it can have; zero if it has none. */
  List<Integer> categories() {
    return columns().stream()
        .flatMap(ArrowEntry::withParts)
        .filter(column -> column.length(ArrowSchema.CHILDREN) == 0)
        .map(ArrowEntry::categoriesOf)
        .toList();
  }

  private static int categoriesOf(FlatTable column) {
    if (!column.has(DICTIONARY) || !column.table(DICTIONARY).has(INDEX_TYPE)) {
      return column.has(DICTIONARY) ? Integer.MAX_VALUE : 0;
    }
    FlatTable index = column.table(DICTIONARY).table(INDEX_TYPE);
    int bits = index.number(0) - index.small(1, 0);
    return bits > Short.SIZE ? Integer.MAX_VALUE : 1 << bits;
  }

  /**
   * What it demands of the values of each column, by the column's name.
   *
   * @param readsNulls whether its writer can read a null in place of a list of a fixed length
   */
  Map<String, ValueLimit> limits(boolean readsNulls) {
    Map<String, ValueLimit> limits = new HashMap<>();
    columns()
        .forEach(
            column -> limits.put(column.string(ArrowSchema.NAME), limitOf(column, readsNulls)));
    return limits;
  }

  private static ValueLimit limitOf(FlatTable column, boolean readsNulls) {
    Set<String> symbols = symbolsOf(column);
    if (symbols != null) {
      return new ValueLimit.Symbols(symbols);
    }
    int kind = column.small(ArrowSchema.KIND, 0);
    FlatTable owner = kind == ArrowSchema.MAP ? column.element(ArrowSchema.CHILDREN, 0) : column;
    List<ValueLimit> parts =
        owner.elements(ArrowSchema.CHILDREN).stream()
            .map(part -> limitOf(part, readsNulls))
            .toList();
    if (kind == FIXED_LIST) {
      return new ValueLimit.Parts(parts, column.table(ArrowSchema.TYPE).number(0), readsNulls);
    }
    // The fields of a null struct are null too, while a null list has no elements.
    return kind == ArrowSchema.STRUCT && !parts.stream().allMatch(ValueLimit::takesNull)
        ? new ValueLimit.Parts(parts, ValueLimit.ANY_LENGTH, false)
        : ValueLimit.ofParts(parts);
  }

  /** The schema in Base64, with another value for one of its own entries if it has that. */
  String with(String key, String value) {
    byte[] bytes = schema.bytes();
    for (FlatTable note : schema.elements(SCHEMA_NOTES)) {
      if (note.string(0).equals(key) && !note.string(1).equals(value)) {
        bytes = note.withString(1, value);
        int start = ArrowSchema.startOf(bytes);
        Words.putInt(bytes, start - Integer.BYTES, bytes.length - start);
      }
    }
    return Base64.getEncoder().encodeToString(bytes);
  }
}
