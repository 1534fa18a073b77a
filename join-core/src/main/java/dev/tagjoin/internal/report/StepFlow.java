package dev.tagjoin.internal.report;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.result.JoinReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One line of the page's drawing of a join: the rows after a step, and where they came from.
 *
 * @param number the step's; empty for the first input
 * @param parts of the bar, on a scale that all lines share
 * @param changes the parts that are lost or new
 */
record StepFlow(
    String number, String input, String how, String rows, List<Bar> parts, List<Bar> changes) {

  /**
   * The left rows of a step that it keeps and loses, the other sides' that it adds, and what
   * repeated keys add to those.
   */
  private record Balance(long kept, long lost, long added, long multiplied) {
    static Balance of(Outline outline, JoinReport step) {
      List<JoinReport.Input> sides = List.copyOf(step.inputs().values());
      long[] lone = new long[sides.size()];
      Arrays.setAll(
          lone,
          side ->
              outline.writesLone().get(side)
                  ? sides.get(side).unmatched() + sides.get(side).nullKey()
                  : 0);
      long kept = lone[0] + (outline.writesMatched() ? sides.get(0).matched() : 0);
      long added = Arrays.stream(lone).skip(1).sum();
      return new Balance(kept, sides.get(0).read() - kept, added, step.outputRows() - kept - added);
    }

    long extent() {
      return kept + lost + added + Math.max(0, multiplied);
    }
  }

  /**
   * Empty where it would show nothing: for a cogroup, if no step finished, or if the only one kept
   * every row once.
   */
  static List<StepFlow> of(ReportContent findings) {
    List<ReportMetadata.Step> steps = findings.metadata().steps();
    if (findings.steps().isEmpty() || steps.get(0).outline().type().equals(Outline.COGROUP)) {
      return List.of();
    }
    List<Balance> balances =
        IntStream.range(0, findings.steps().size())
            .mapToObj(index -> Balance.of(steps.get(index).outline(), findings.steps().get(index)))
            .toList();
    long scale = balances.stream().mapToLong(Balance::extent).max().orElseThrow();
    long first = balances.get(0).kept() + balances.get(0).lost();
    List<StepFlow> lines = new ArrayList<>();
    lines.add(
        new StepFlow(
            "",
            Page.names(steps.get(0).sides().subList(0, 1)),
            "",
            Display.number(first),
            Bar.drawn(Bar.of("kept", "", first, 0, scale)),
            List.of()));
    for (int index = 0; index < steps.size(); index++) {
      ReportMetadata.Step step = steps.get(index);
      List<Bar> parts =
          index < balances.size()
              ? parts(balances.get(index), step.sides().size(), scale)
              : List.of();
      lines.add(
          new StepFlow(
              Integer.toString(index + 1),
              Page.names(step.sides().subList(1, step.sides().size())),
              Page.how(step),
              findings.step(index).map(done -> Display.number(done.outputRows())).orElse(""),
              parts,
              parts.stream().filter(part -> !part.label().isEmpty()).toList()));
    }
    return steps.size() == 1 && lines.get(1).changes().isEmpty() ? List.of() : lines;
  }

  private static List<Bar> parts(Balance step, int sides, long scale) {
    long before = step.kept() + step.lost();
    // A comparison, or a function of the user's, can leave out rows after they are matched.
    long leftOut = Math.max(0, -step.multiplied());
    return Bar.drawn(
        Bar.of("kept", "", Math.max(0, step.kept() - leftOut), 0, scale),
        Bar.of(
            "multiplied",
            sides == 2 ? "more by multiple matches" : "more by further matches",
            Math.max(0, step.multiplied()),
            before,
            scale),
        Bar.of("added", "added without a left row", step.added(), 0, scale),
        Bar.of("omitted", "left out after matching", leftOut, before, scale),
        Bar.of("lost", "lost", step.lost(), before, scale));
  }
}
