package dev.tagjoin.cli;

import dev.tagjoin.TableJoin;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a join that compare, merge or mark its sides. */
final class ColumnOptions {
  @Option(
      names = "--compare",
      description = "Add a column _changed with the names of the shared columns that differ.")
  private boolean compare;

  @Option(
      names = "--changed-only",
      description = "With --compare: leave out the matched rows that agree.")
  private boolean changedOnly;

  @Option(
      names = "--merge",
      description = "Make one column of those of the same name; the right's value wins.")
  private boolean merge;

  @Option(names = "--indicator", description = "Add a column _source: both, left or right.")
  private boolean indicator;

  @Mixin private CompareOptions comparison = new CompareOptions();

  void apply(TableJoin join) {
    Flags.when(indicator, join::indicator);
    Flags.when(compare, join::compare);
    Flags.when(changedOnly, join::changedOnly);
    Flags.when(merge, join::merge);
    comparison.apply(join);
  }
}
