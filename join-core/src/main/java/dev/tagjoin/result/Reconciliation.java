package dev.tagjoin.result;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a run that pairs rows one to one has found. */
public interface Reconciliation {
  /** Returns the rules in their order. The first has the number 1. */
  List<Rule> rules();

  /** Returns the number of pairs that all rules made. */
  long pairs();

  /** Returns the number of pairs in which a row had another free candidate that was as close. */
  long ties();

  /** Returns the left rows that no rule paired. */
  Leftovers left();

  /** Returns the right rows that no rule paired. */
  Leftovers right();

  /** One rule and what it did. */
  interface Rule {
    /** Returns the settings that make up the rule, in the words of the run's vocabulary. */
    List<String> options();

    /** Returns the number of pairs that it made. */
    long pairs();

    /** Returns how many of its pairs are ties. */
    long ties();
  }

  /** The rows of one side that no rule paired. */
  interface Leftovers {
    /** Returns their number. */
    long count();

    /** Returns the names of the columns that are shown: the first, and those that rules use. */
    List<String> columns();

    /** Returns up to 50 of them, from the start of the input and in its order. */
    List<Leftover> first();

    /**
     * Returns how many of them, from the start of the input, were tried as nearest misses of the
     * other side's rows. That is all of them, up to 2,048.
     */
    long searched();
  }

  /** A row that no rule paired. */
  interface Leftover {
    /** Returns its values as text, one for each of the {@link Leftovers#columns}. */
    List<@Nullable String> values();

    /**
     * Returns the other side's leftover that came closest to being its partner, if any is close.
     */
    Optional<Miss> nearestMiss();
  }

  /** A leftover of the other side that fails a rule in just one respect. */
  interface Miss {
    /** Returns the number of that rule. */
    int rule();

    /** Returns what fails, such as "day is 5d apart, and 3d is the limit". */
    String reason();

    /** Returns the row's values as text, one for each of its side's {@link Leftovers#columns}. */
    List<@Nullable String> values();
  }
}
