package dev.tagjoin.internal.type;

import java.util.List;

/** What all of some values of a column spell, which tells whether its locale or zone matters. */
public enum TextContent {
  /** There is no value but null. */
  NOTHING,
  NUMBERS,
  DATES,
  /** All are times or dates, and some have a clock. */
  TIMES,
  OTHER;

  /** Judges the texts of some cells. A column that is not read as text goes by its type. */
  public static TextContent of(Operand column, List<String> texts) {
    if (!column.isUntyped()) {
      return of(column.type());
    }
    List<String> values =
        texts.stream()
            .filter(text -> !text.isEmpty() && !column.nullTokens().contains(text))
            .toList();
    if (values.isEmpty()) {
      return NOTHING;
    }
    return TypeInference.ofTimes(values, column)
        .map(TextContent::of)
        .orElse(
            values.stream().allMatch(text -> column.plainNumber(text) != null) ? NUMBERS : OTHER);
  }

  private static TextContent of(Type type) {
    return switch (type.kind()) {
      case NULL -> NOTHING;
      case DATE -> DATES;
      case TIMESTAMP -> TIMES;
      default -> type.isNumber() ? NUMBERS : OTHER;
    };
  }
}
