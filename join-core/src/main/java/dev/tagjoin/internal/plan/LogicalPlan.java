package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.context.Guesses;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.result.Vocabulary;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;

/**
 * All that a user asked of one run, as a value. Every builder makes one, and rules rewrite it.
 *
 * @param settings what concerns no single node: tuning, bad rows, side outputs, and how values are
 *     read
 */
public record LogicalPlan(
    Node root, Settings settings, Vocabulary vocabulary, DoubleConsumer progress, Guesses guesses) {

  /**
   * Returns the plan of a look at some tables, which may guess since a sample is all that is asked.
   */
  public static LogicalPlan ofSample(Node... scans) {
    return new LogicalPlan(
        new Node.Sample(List.of(scans)),
        Settings.NONE,
        (setting, side, value) -> null,
        share -> {},
        Guesses.ALL);
  }

  /** Returns the plan after a change to each node. */
  public LogicalPlan rewrite(UnaryOperator<Node> change) {
    return new LogicalPlan(root.rewrite(change), settings, vocabulary, progress, guesses);
  }

  public LogicalPlan with(Guesses others) {
    return new LogicalPlan(root, settings, vocabulary, progress, others);
  }

  /** Returns the inputs in the order in which the user gave them. */
  public List<Node.Scan> scans() {
    return root.all(Node.Scan.class);
  }

  /** Returns the one step, or those of a chain in their order. */
  public List<Node.Keyed> steps() {
    return root.all(Node.Keyed.class);
  }

  /** Returns the settings that shape the result's columns. */
  public Settings projection() {
    return root.first(Node.Project.class).map(Node.Project::settings).orElse(Settings.NONE);
  }

  public Node.Write write() {
    return (Node.Write) root;
  }

  /** Returns how many bad rows may be skipped. */
  public long maxBadRows() {
    return settings.get(
        Setting.MAX_BAD_ROWS, Long.class, settings.has(Setting.REJECTS) ? Checks.NO_LIMIT : 0);
  }

  /** Returns the tree, with a line for each node and its inputs indented below it. */
  @Override
  public String toString() {
    return PlanPrinter.print(root);
  }
}
