package dev.tagjoin.internal.report;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.result.Comparison;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a page says about a column in which pairs differ.
 *
 * @param share of all pairs
 * @param unexplained says how many pairs no cause explains; empty if that is none or all
 * @param isInUtc whether the examples have times that were moved to UTC
 * @param isOpen whether the examples show without a click
 */
record ColumnCard(
    String name,
    String rows,
    String share,
    List<Remedy> causes,
    String unexplained,
    String largest,
    List<Pair> examples,
    boolean isInUtc,
    boolean isOpen) {
  private static final int OPEN_CARDS = 10;

  /** A cause, and the options that accept it. */
  record Remedy(String description, String verb, List<String> remedies) {}

  /** The values of one pair. */
  record Pair(ShownValue key, ShownValue before, ShownValue after) {}

  /** Returns the cards of a comparison, with the most differences first. */
  static List<ColumnCard> of(Comparison found) {
    List<ColumnCard> cards = new ArrayList<>();
    found.differingColumns().stream()
        .sorted(Comparator.comparingLong(Comparison.Column::rows).reversed())
        .forEachOrdered(
            column ->
                cards.add(of(column, found.changed() + found.equal(), cards.size() < OPEN_CARDS)));
    return cards;
  }

  private static ColumnCard of(Comparison.Column column, long pairs, boolean isOpen) {
    long rest = column.rows() - column.causes().stream().mapToLong(Comparison.Cause::rows).sum();
    return new ColumnCard(
        Display.clip(column.name()),
        Display.count(column.rows(), "row"),
        Bar.percent(column.rows(), pairs),
        column.causes().stream()
            .map(
                cause ->
                    new Remedy(
                        Page.capital(cause.description()), Causes.verb(cause), cause.options()))
            .toList(),
        rest == 0 || column.causes().isEmpty()
            ? ""
            : Display.number(rest) + (rest == 1 ? " differs" : " differ") + " in other ways.",
        DifferingColumn.largestInWords(column),
        column.examples().stream()
            .map(
                example ->
                    new Pair(
                        ShownValue.of(example.key()),
                        value(example.before(), example.beforeInstant(), example.after()),
                        value(example.after(), example.afterInstant(), example.before())))
            .toList(),
        column.examples().stream()
            .anyMatch(each -> each.beforeInstant().or(each::afterInstant).isPresent()),
        isOpen);
  }

  private static ShownValue value(
      @Nullable String text, Optional<Instant> time, @Nullable String other) {
    if (text == null || time.isEmpty()) {
      return ShownValue.against(text, other);
    }
    String inUtc = time.get().toString();
    return ShownValue.of(inUtc).noting(inUtc.equals(text) ? "" : Display.plain(text));
  }
}
