package dev.tagjoin.source;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Says which source a record belongs to, where sources share a folder or a file. Use a lambda, a
 * ready-made one or a class of your own, whose fields travel to the tasks.
 *
 * @param <T> the record
 */
@FunctionalInterface
public interface SourceTagger<T> extends Serializable {
  /** The answer for a record of no source, which is a bad row. */
  int UNKNOWN = -1;

  /** Returns the record's tag, from 0, or {@link #UNKNOWN}. */
  int tag(T record, Path file) throws Exception;

  /** Receives the job's configuration once in each task, before any record. */
  default void configure(Configuration conf) {}

  /** Tags a record by the index of the first input, a file, folder or glob, that holds its file. */
  static <T> SourceTagger<T> byInput(Path... inputs) {
    return new FileTagger<>(List.of(inputs), false);
  }

  /**
   * Tags a record by the index of the first glob, such as {@code emp*.csv}, that its file's name
   * fits.
   */
  static <T> SourceTagger<T> byFileName(String... globs) {
    return new FileTagger<>(
        Arrays.stream(globs).map(glob -> new Path(null, null, glob)).toList(), true);
  }

  /**
   * Tags a record by the index in {@code counts} of the number of fields in its {@code toString}.
   * Quotes have no meaning.
   */
  static <T> SourceTagger<T> byFieldCount(char delimiter, int... counts) {
    List<Integer> known = Arrays.stream(counts).boxed().toList();
    checkArgument(
        Set.copyOf(known).size() == counts.length,
        "Sources with the same number of fields cannot be told apart: %s.",
        known);
    return (record, file) ->
        known.indexOf(CharMatcher.is(delimiter).countIn(record.toString()) + 1);
  }
}
