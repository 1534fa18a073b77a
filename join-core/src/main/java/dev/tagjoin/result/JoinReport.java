package dev.tagjoin.result;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a finished join did. {@code toString} gives a short summary for a terminal. Later releases
 * may add methods, so do not implement this interface or those inside it.
 */
public interface JoinReport {
  /** Returns the plan that ran. */
  JoinPlan plan();

  /** Returns the number of rows written. */
  long outputRows();

  /** Returns the bytes that crossed the shuffle, after any compression. */
  long shuffleBytes();

  /** Returns the bytes of held rows that went to disk. */
  long spilledBytes();

  /** Returns the rows that each reducer received. */
  List<Long> reducerInputRows();

  /** Returns the counts of each source by its name, left first. */
  Map<String, Input> inputs();

  /** Returns up to ten matched keys with the most rows, hottest first. */
  List<KeyCount> hottestKeys();

  /**
   * Returns how many left rows had how many matches. The keys are the lower ends of the classes 0,
   * 1, 2 to 3, 4 to 7 and so on; empty classes are left out. It is empty where a semi or anti join
   * with a condition or intervals has stopped counting, which it may do once a row has over 100
   * partners.
   */
  Map<Long, Long> matchesPerRow();

  /** Returns why sampled keys almost matched, the most frequent cause first. */
  List<NearMiss> nearMisses();

  /** Returns what deserves a look, such as an unplanned many-to-many. */
  List<String> warnings();

  /**
   * Returns a report for each step of a chain, whose first input is the result so far; for any
   * other join, this one. A chain's own report has the hottest keys and the matches of its first
   * step.
   */
  default List<JoinReport> steps() {
    return List.of(this);
  }

  /** Returns the number of Hadoop jobs that ran; for a step, of those that started with it. */
  default int jobs() {
    return plan().jobs();
  }

  /** Returns, for a comparison, how many matched rows differ in each column that ever does. */
  default Map<String, Long> changedColumns() {
    return Map.of();
  }

  /** Returns what a diff, or a join that compares, has found. */
  Optional<Comparison> comparison();

  /** Returns what a run that pairs rows one to one has found. */
  Optional<Reconciliation> reconciliation();

  /** Returns what {@code apply} did to its table. */
  Optional<AppliedChanges> applied();

  /** Returns what became of the output's partitions. All counts are 0 if it has none. */
  Partitions partitions();

  /**
   * Returns the Iceberg snapshot or the Delta version that the run has committed. It is empty for
   * any other output, and if the run had nothing to change.
   */
  default OptionalLong snapshot() {
    return OptionalLong.empty();
  }

  /** Returns the report as JSON. */
  String toJson();

  /** Returns the report as one self-contained HTML page. */
  String toHtml();

  /** The rows of one source: {@code read = rejected + nullKey + matched + unmatched}. */
  interface Input {
    /** Returns the rows read, less those that the source's filter dropped. */
    long read();

    /** Returns the rows that the source's filter dropped. */
    long filtered();

    /** Returns the comment lines that were passed over. They do not count as read. */
    default long comments() {
      return 0;
    }

    /** Returns the rows of separators alone that were passed over. They do not count as read. */
    default long emptyRows() {
      return 0;
    }

    /**
     * Returns the files that were not opened, since none of their rows could have a key of the
     * other side.
     */
    long skippedFiles();

    /** Returns the bytes of those files. */
    long skippedBytes();

    /** Returns the rows of other files that were not read, in row groups without such a key. */
    long skippedRows();

    /** Returns the bad rows that were skipped. */
    long rejected();

    /** Returns the rows that could not match because their key or as-of time is null. */
    long nullKey();

    /** Returns the rows that found a partner. */
    long matched();

    /** Returns the rows that have a key and found no partner. */
    long unmatched();

    /** Returns up to ten keys of unmatched rows. */
    List<String> unmatchedKeys();

    /** Returns the Delta version or the Iceberg snapshot that was read. */
    default OptionalLong snapshot() {
      return OptionalLong.empty();
    }
  }

  /** The {@code column=value} folders of an output, counted at their deepest level. */
  interface Partitions {
    /** Returns those that the output did not have before. */
    long added();

    /** Returns those whose old rows gave way to this run's. */
    long replaced();

    /** Returns those that keep their old rows, whether or not rows were appended to them. */
    long kept();

    /** Returns those that are gone. */
    long removed();
  }

  /** A key with many rows. */
  interface KeyCount {
    /** Returns the key as text. */
    String key();

    /** Returns its number of rows in each source, left first. */
    List<Long> rows();
  }

  /** One way in which keys differ only in spelling. */
  interface NearMiss {
    /** Returns what differs, such as "case" or "leading zeros". */
    String cause();

    /** Returns an example in words. */
    String example();

    /** Returns advice for a person, such as the command-line options that mend it. */
    String remedy();

    /** Returns how many keys of the sample it affects. */
    long sampledKeys();
  }
}
