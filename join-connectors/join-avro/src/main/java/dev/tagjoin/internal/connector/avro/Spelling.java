package dev.tagjoin.internal.connector.avro;

import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.storage.InputFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;

/**
 * How a table's columns store the values that Avro can store in two ways. A cell does not tell the
 * way, so a table that is rewritten must have one way for each column.
 *
 * @param columns the traits of those that have any, by their folded names
 */
record Spelling(Map<String, Set<Trait>> columns) implements Serializable {
  static final Spelling USUAL = new Spelling(Map.of());

  enum Trait {
    /** A UUID's string is in upper case. */
    UPPER_CASE("UUIDs in both upper and lower case"),

    /** A number takes the wider branch of its union, although the narrower would hold it. */
    WIDE_BRANCH("like numbers in both branches of a union");

    private final String mixture;

    Trait(String mixture) {
      this.mixture = mixture;
    }
  }

  /** Hears of each value that could have been stored in the other way. */
  interface Witness {
    Witness NONE = (trait, hasIt) -> {};

    void saw(Trait trait, boolean hasIt) throws IOException;
  }

  Set<Trait> of(String column) {
    return columns.getOrDefault(ColumnNames.fold(column), Set.of());
  }

  /** Ends the run at a value that would be written back in another way. */
  Witness guard(InputFile file, String column) {
    Set<Trait> traits = of(column);
    return (trait, hasIt) -> {
      if (hasIt != traits.contains(trait)) {
        throw file.damaged(
            Message.of(
                "the table cannot be changed in place, since its column %q has %s. Write to"
                    + " another place.",
                column, trait.mixture),
            null);
      }
    };
  }
}
