package dev.tagjoin.internal.report;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.step.ComparedColumns;
import dev.tagjoin.internal.step.ComparedColumns.Role;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.result.Comparison;
import dev.tagjoin.result.JoinReport;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the page of a diff shows, as text. Whatever is empty is left out.
 *
 * @param run what the page of any run has
 * @param given the options that bear on the verdict
 * @param notable the lines of the schemas that show without a click
 * @param folded all lines, if they are too many to show at once
 */
record DiffPage(
    Page run,
    Verdict verdict,
    List<Given> given,
    List<String> nearMisses,
    String oldName,
    String newName,
    String columnCounts,
    List<Line> notable,
    List<Line> folded,
    List<Lone> lone) {
  private static final int MOST_LINES = 24;

  /** A column beside its twin. {@code kind} is the class of its remark. */
  record Line(
      String left, String leftType, String right, String rightType, String kind, String remark) {}

  /** The options of the run, or of one input. */
  record Given(String label, List<String> options) {}

  /** Some keys that only one side has. */
  record Lone(String label, List<ShownValue> keys) {}

  static DiffPage of(ReportContent findings, JoinReport whole) {
    Page run = Page.of(findings);
    Comparison found = whole.comparison().orElseThrow();
    List<ComparedColumns.Twins> schemas =
        requireNonNull(findings.metadata().details().compared()).schemas();
    ReportMetadata.Step step = findings.metadata().steps().get(0);
    List<Line> lines = schemas.stream().map(DiffPage::line).toList();
    boolean isWide = lines.size() > MOST_LINES;
    List<JoinReport.Input> inputs = List.copyOf(whole.inputs().values());
    return new DiffPage(
        run,
        verdict(found, run),
        given(run, step),
        run.steps().get(0).nearMisses(),
        Page.names(step.sides().subList(0, 1)),
        Page.names(step.sides().subList(1, 2)),
        Display.number(schemas.stream().filter(twins -> twins.left() != null).count())
            + " old, "
            + Display.number(schemas.stream().filter(twins -> twins.right() != null).count())
            + " new, "
            + Display.number(found.comparedColumns().size())
            + " compared",
        isWide ? notable(lines) : lines,
        isWide ? lines : List.of(),
        Stream.of(lone("Removed", inputs.get(0)), lone("Added", inputs.get(1)))
            .filter(side -> !side.keys().isEmpty())
            .toList());
  }

  private static List<Given> given(Page run, ReportMetadata.Step step) {
    return Stream.of(
            new Given(
                "Options", Stream.concat(run.options().stream(), step.options().stream()).toList()),
            new Given("Old is read with", step.sides().get(0).chosenOptions()),
            new Given("New is read with", step.sides().get(1).chosenOptions()))
        .filter(given -> !given.options().isEmpty())
        .toList();
  }

  private static Verdict verdict(Comparison found, Page run) {
    String status = !run.failure().isEmpty() ? "failed" : found.agrees() ? "succeeded" : "mismatch";
    return new Verdict(
        !run.failure().isEmpty() || !found.isWithinLimit()
            ? Verdict.BAD
            : found.agrees() ? Verdict.GOOD : Verdict.DOUBTFUL,
        status,
        Differences.verdict(found),
        Differences.limitInWords(found),
        List.of(
            Verdict.Count.of("removed", found.removed()),
            Verdict.Count.of("added", found.added()),
            Verdict.Count.of("changed", found.changed()),
            Verdict.Count.of("equal", found.equal())));
  }

  /** Returns the first lines that have a remark, the weightiest kinds before the others. */
  private static List<Line> notable(List<Line> lines) {
    return Stream.of("key", "lacking", "ignored", "retyped")
        .flatMap(kind -> lines.stream().filter(line -> line.kind().equals(kind)))
        .limit(MOST_LINES)
        .toList();
  }

  private static Line line(ComparedColumns.Twins twins) {
    Column left = twins.left();
    Column right = twins.right();
    // Text has no type of its own, so that it meets a type is nothing to remark on.
    boolean isRetyped =
        left != null
            && right != null
            && !left.type().equals(Type.TEXT)
            && !right.type().equals(Type.TEXT)
            && !type(left).equals(type(right));
    Role role = twins.role();
    String remark =
        switch (role) {
          case KEY -> "key";
          case IGNORED -> "ignored";
          case LEFT_ONLY -> "only in old";
          case RIGHT_ONLY -> "only in new";
          case COMPARED -> isRetyped ? "other type" : "";
        };
    String kind =
        role == Role.LEFT_ONLY || role == Role.RIGHT_ONLY
            ? "lacking"
            : role == Role.COMPARED && isRetyped ? "retyped" : remark;
    return new Line(name(left), type(left), name(right), type(right), kind, remark);
  }

  private static String name(@Nullable Column column) {
    return column == null ? "" : Display.clip(column.name());
  }

  private static String type(@Nullable Column column) {
    return column == null ? "" : Display.plain(column.type().toString());
  }

  private static Lone lone(String label, JoinReport.Input side) {
    return new Lone(
        label, side.unmatchedKeys().stream().map(Display::clip).map(ShownValue::of).toList());
  }
}
