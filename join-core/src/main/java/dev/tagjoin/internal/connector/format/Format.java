package dev.tagjoin.internal.connector.format;

import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;

/** A kind of table file. Each has a package of its own, which nothing else names. */
public interface Format {
  default Typing typing() {
    return Typing.DECLARED;
  }

  /** Returns whether other engines read its nanoseconds, so that Java's times can keep theirs. */
  default boolean keepsNanos() {
    return false;
  }

  /**
   * Finds the files' columns. It leaves out files that hold neither columns nor rows, and keeps the
   * others' order.
   *
   * @param notes hears what the user should know about how the files are read
   * @throws BadRow if a file is damaged or of another format
   */
  List<TableFile> inspect(
      List<InputFile> files, TextOptions options, Consumer<String> notes, RunContext run)
      throws IOException;

  /**
   * Prepares the files of a table that a run replaces. Their readers then fail at a value that
   * would not be written back as it is stored.
   */
  default UnaryOperator<TableFile> beforeRewrite(List<TableFile> files, Configuration conf)
      throws IOException {
    return UnaryOperator.identity();
  }

  /**
   * Reads how some of its files are stored, for a run that replaces them. They have been through
   * {@link #beforeRewrite}.
   *
   * @throws InvalidJoinException if its writer could not store them so
   */
  StoredForm formOf(StoredForm.Source table, Configuration conf) throws IOException;

  /**
   * Fits the format to a result.
   *
   * @throws InvalidJoinException if it lacks the codec, or cannot hold a column at all
   */
  WriterFactory layout(TableSchema schema, WriteOptions options, Configuration conf);

  /**
   * Fits the format to a lake table's files, which store these ids. Their writers keep {@link
   * FileMetrics}.
   */
  default WriterFactory layout(
      TableSchema schema, FieldIds ids, WriteOptions options, Configuration conf) {
    throw new UnsupportedOperationException();
  }
}
