package dev.tagjoin.internal.step;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which columns a comparison looks at, and which it does not.
 *
 * @param schemas the columns of both sides, each beside its twin
 * @param ignored the names that the user left out
 * @param readings how each column is read whose pairs are compared, in the order of their tallies
 * @param limit null unless some rows may differ
 */
public record ComparedColumns(
    List<Twins> schemas,
    List<String> ignored,
    List<Reading> readings,
    @Nullable DifferenceLimit limit) {
  /** What a comparison does with a column. */
  public enum Role {
    KEY,
    COMPARED,
    IGNORED,
    LEFT_ONLY,
    RIGHT_ONLY
  }

  /** A column of the left and one of the right, of which one may be missing. */
  public record Twins(Role role, @Nullable Column left, @Nullable Column right) {}

  /**
   * What decides which option would accept a column's differences.
   *
   * @param form the one in which its values are equal or not
   */
  public record Reading(Operand left, Operand right, Form form, boolean hasMargin) {}

  /** Returns the names of the columns in a role, by the left's name where there is one. */
  public List<String> names(Role role) {
    return schemas.stream()
        .filter(twins -> twins.role() == role)
        .map(twins -> requireNonNull(twins.left() == null ? twins.right() : twins.left()).name())
        .toList();
  }
}
