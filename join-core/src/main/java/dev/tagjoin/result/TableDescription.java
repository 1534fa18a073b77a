package dev.tagjoin.result;

import dev.tagjoin.option.FileFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a look at a table shows. {@code toString} gives it for a terminal. Later releases may add
 * methods, so do not implement it.
 */
public interface TableDescription {
  /** Returns the format of its files, or null for a table that has no files. */
  @Nullable FileFormat format();

  /** Returns {@code iceberg} or {@code delta}; empty for plain files. */
  Optional<String> tableFormat();

  /** Returns the Delta version or the Iceberg snapshot that was looked at. */
  OptionalLong snapshot();

  /** Returns the bytes that they take. */
  long bytes();

  /** Returns their number. */
  int files();

  /** Returns the columns that name its folders, or a lake table's partition fields. */
  List<String> partitionColumns();

  /** Returns how many partitions it has; 0 if it has no such columns. */
  long partitionCount();

  /** Returns its columns, in order. */
  List<Column> columns();

  /** Returns up to five rows, with each value as text or null. */
  List<List<@Nullable String>> firstRows();

  /** Returns what is worth knowing about how it is read. */
  List<String> notes();

  /** Returns it for a terminal, with these words for the settings that its notes name. */
  String toString(Vocabulary words);

  /** Returns the description as JSON. */
  String toJson();

  /** A column of a table. */
  interface Column {
    /** Returns its name. */
    String name();

    /**
     * Returns its type, as {@code Table.type} spells it where it can. That of delimited text is
     * {@code text}.
     */
    String type();

    /** Returns, for text, the type that a sample of its values has; empty if there is none. */
    String likelyType();
  }
}
