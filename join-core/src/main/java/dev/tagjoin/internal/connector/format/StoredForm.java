package dev.tagjoin.internal.connector.format;

import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.result.InvalidJoinException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a table's files are stored, beyond the names and types of their columns: their codec, their
 * writer's notes and so on. A {@link Format} reads it from the files, and takes it back in {@link
 * WriteOptions} to write their successors alike. Nothing else looks into it.
 */
public interface StoredForm {
  /**
   * What a form is read from.
   *
   * @param files the newest first, since that one decides where they differ
   * @param changed the columns to which the run may give new values
   * @param keepsRows whether no row is added, changed or removed
   */
  record Source(List<TableFile> files, TextOptions text, Set<String> changed, boolean keepsRows) {}

  /** Returns the error for a table that would not stay what it is. */
  static InvalidJoinException refusal(String template, @Nullable Object... values) {
    return refusal(Message.of(template, values));
  }

  static InvalidJoinException refusal(String reason) {
    return new InvalidJoinException(
        "The table cannot be changed in place: " + reason + ". Write to another place.");
  }

  /** Refuses an option that would change more of the table than its rows. */
  static void refuseOption(boolean isGiven, String reason) {
    if (isGiven) {
      throw new InvalidJoinException(
          "The table is also the output. "
              + reason
              + ". Leave that out, or write to another place.");
    }
  }
}
