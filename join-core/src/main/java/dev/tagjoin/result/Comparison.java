package dev.tagjoin.result;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison of two sides has found. Later releases may add methods, so do not implement it.
 */
public interface Comparison {
  /**
   * Returns whether no row differs, no column is on one side alone, and no repeated key or skipped
   * row leaves a doubt.
   */
  boolean agrees();

  /**
   * Returns whether the sides {@linkplain #agrees agree} but for at most {@link #maxDifferences}
   * rows. No limit excuses a column on one side alone, or a skipped row.
   */
  boolean isWithinLimit();

  /** Returns how many rows may differ, if a diff was given a limit. A share is rounded down. */
  OptionalLong maxDifferences();

  /** Returns the rows that were added, removed or changed. */
  long differingRows();

  /** Returns the rows that only the right side has. */
  long added();

  /** Returns the rows that only the left side has. */
  long removed();

  /** Returns the pairs of rows that differ. {@link JoinReport#changedColumns} says where. */
  long changed();

  /** Returns the pairs of rows that agree. */
  long equal();

  /**
   * Returns whether a join has paired a row with several others, so that a doubled row could pass.
   * A diff never does.
   */
  boolean hasRepeatedKeys();

  /** Returns whether bad rows were skipped, and so not compared. */
  boolean hasSkippedRows();

  /** Returns the columns that were compared, by the left's names and without the key. */
  List<String> comparedColumns();

  /** Returns the left's columns that the right lacks. */
  List<String> leftOnlyColumns();

  /** Returns the right's columns that the left lacks. */
  List<String> rightOnlyColumns();

  /** Returns the columns that the user left out. */
  List<String> ignoredColumns();

  /** Returns up to five differences for each column. */
  List<Example> examples();

  /** Returns the columns in which pairs differ, in the left's order. */
  List<Column> differingColumns();

  /** A column in which pairs differ. */
  interface Column {
    /** Returns the left's name for it. */
    String name();

    /** Returns the pairs that differ in it. */
    long rows();

    /** Returns what explains some of them, the most frequent first. No pair counts twice. */
    List<Cause> causes();

    /** Returns how far two of its values lie apart at most, if they are numbers or times. */
    Optional<BigDecimal> largestDifference();

    /** Returns whether its values are times or durations, whose difference is in seconds. */
    boolean countsSeconds();

    /** Returns up to five of its differences. */
    List<Example> examples();
  }

  /** What some differences of a column have in common. */
  interface Cause {
    /** The causes that are looked for. Later releases may add some. */
    enum Kind {
      /** Only the spaces around the texts differ. */
      SPACES,
      /** Only the case differs. */
      CASE,
      /** The spaces around the texts differ, and their case. */
      SPACES_AND_CASE,
      /** One value is null, and the other is the empty string. */
      NULL_OR_EMPTY,
      /** One value is null, and the other has only spaces. */
      NULL_OR_SPACES,
      /** Two texts spell the same number or time. */
      SPELLING,
      /** One value is the other rounded or cut to fewer digits, or to a coarser unit of time. */
      ROUNDING,
      /** The values lie one amount apart, or either of two as in a zone with summer time. */
      OFFSET
    }

    /** Returns which cause it is. */
    Kind kind();

    /** Returns the pairs that it explains. */
    long rows();

    /** Returns it in words, such as "always 5 hours later". */
    String description();

    /** Returns the settings that together accept these differences, in the run's vocabulary. */
    List<String> options();

    /** Returns whether the options name a zone with summer time, which is only a likely one. */
    boolean isGuess();
  }

  /** One column of a pair of rows. Long values are cut short. */
  interface Example {
    /** Returns the column's name. */
    String column();

    /** Returns the key as text. */
    String key();

    /** Returns the left value as text, or null. */
    @Nullable String before();

    /** Returns the right value as text, or null. */
    @Nullable String after();

    /** Returns the left value as an instant, if it is a time that was read in a zone. */
    Optional<Instant> beforeInstant();

    /** Returns the right value as an instant, if it is a time that was read in a zone. */
    Optional<Instant> afterInstant();
  }
}
