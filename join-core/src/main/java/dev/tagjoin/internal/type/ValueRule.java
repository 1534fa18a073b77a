package dev.tagjoin.internal.type;

import dev.tagjoin.internal.key.Domain;
import java.io.Serializable;
import java.time.ZoneOffset;
import java.util.Set;

/** How one column's cells become bytes that equal values share, and that order as the values do. */
public record ValueRule(Operand operand, CommonType common, Set<Leniency> leniency)
    implements Serializable {
  /** What does not tell two texts apart. */
  public enum Leniency {
    TRIM,
    IGNORE_CASE,
    NORMALIZE
  }

  public ValueRule(Operand operand, CommonType common) {
    this(operand, common, Set.of());
  }

  /** Returns the rule for a value that the user typed. */
  public ValueRule forLiteral() {
    return new ValueRule(operand.literal(), common, leniency);
  }

  /**
   * Returns whether each cell is its own value, unless it is empty and {@link
   * CommonType#emptyIsNull}.
   */
  public boolean keepsCells() {
    Type type = operand.type();
    return (common.form() == Form.BYTES || (common.form() == Form.TEXT && leniency.isEmpty()))
        && operand.nullTokens().isEmpty()
        && (type.isText() || type.kind() == Type.Kind.BINARY);
  }

  /**
   * Returns whether cells in the order of their type give values in that order, and none of them
   * null but an empty one.
   */
  public boolean keepsOrder() {
    Type type = operand.type();
    boolean keepsZone =
        common.domain() != Domain.TIME
            || operand.zone().normalized().equals(ZoneOffset.UTC)
            || (type.kind() == Type.Kind.TIMESTAMP
                && type.utc() == (common.form() == Form.INSTANT));
    // The bounds of floats leave out NaN.
    return operand.nullTokens().isEmpty()
        && (type.isText()
            ? common.form() == Form.TEXT && leniency.isEmpty()
            : common.form().isOrdinal()
                && common.domain() == Form.of(type).domain()
                && !type.isFloating()
                && keepsZone);
  }
}
