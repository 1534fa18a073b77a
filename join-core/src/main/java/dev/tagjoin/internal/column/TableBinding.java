package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.chain.CarriedRows;
import dev.tagjoin.internal.connector.Connectors;
import dev.tagjoin.internal.connector.TableTarget;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.TableScanner;
import dev.tagjoin.internal.connector.write.TimePartition;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.OneSource;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.Proof;
import dev.tagjoin.internal.operator.Refinement;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.operator.io.NoOutput;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.plan.BoundStep;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.step.Tuning;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Times;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Strategy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds a join of tables: fits its tables, the keys of its steps and its outputs to each other. */
public final class TableBinding {
  /** Advises a user whose shell may have made many inputs of one. */
  public static final String ONE_TABLE =
      "If they are parts of one table, name their folder, or put the glob in quotes.";

  private final LogicalPlan plan;
  private final List<InputTable> tables;

  private final ResultColumns result;
  private final CommonTypes commonTypes;
  private final Expressions expressions;
  private final List<TableStep> steps;
  private final Map<InputTable, TableRows> readers = new LinkedHashMap<>();
  private final List<Conditions> conditions = new ArrayList<>();
  private final OperatorBinding binding;
  private boolean isInPlace;

  public static Request make(LogicalPlan plan, List<InputTable> opened, RunContext run)
      throws IOException {
    // A word that names another input's column is a condition on a pair, which no filter can test.
    for (InputTable filtered : opened) {
      for (Map.Entry<Integer, Filter> test : filtered.scanner().filters()) {
        opened.forEach(table -> test.getValue().requireNoColumnOf(table, Setting.WHERE));
      }
    }
    TableTarget target = Connectors.target(requireNonNull(plan.write().table()), run);
    boolean folds = plan.steps().get(0).operation().is(Operation.Use.REWRITES);
    return new TableBinding(plan, folds ? ChangeTables.prepare(plan, opened, target) : opened)
        .to(target);
  }

  private TableBinding(LogicalPlan plan, List<InputTable> tables) throws IOException {
    this.plan = plan;
    this.tables = tables;

    result = new ResultColumns(tables);
    commonTypes = new CommonTypes(tables);
    steps = TableStep.first(plan.steps().size(), plan, result, commonTypes);
    TableStep first = steps.get(0);
    Projection projection =
        new Projection(
            tables.stream().map(InputTable::schema).toList(), TableStep.firstInputs(plan));
    expressions =
        new Expressions(tables, projection, !first.node.operation().is(Operation.Use.REWRITES));
    for (TableStep step : steps) {
      conditions.add(new Conditions(step, commonTypes, expressions));
    }
    binding =
        switch (first.node.operation()) {
          case JOIN, COGROUP -> OperatorBinding.JOIN;
          case MATCH -> new MatchBinding(plan, first, result, commonTypes, expressions);
          case COMPARE -> OperatorBinding.compare(first);
          case FOLD -> new FoldBinding(plan, first, commonTypes, expressions);
          case HISTORY -> new HistoryBinding(plan, first, commonTypes, expressions);
        };
    checkDateFormats();
  }

  private void checkDateFormats() {
    boolean readsTimes =
        plan.projection().has(Setting.COMPARE)
            || plan.projection().has(Setting.MERGE)
            || requireNonNull(plan.write().table()).partitionBy().stream()
                .anyMatch(TimePartition::isSpelled)
            || !steps.get(0).node.operation().is(Operation.Use.MATCHES)
            || steps.stream()
                .anyMatch(step -> step.matching.readsTimes() || !step.tested.isEmpty());
    // One pattern may be given to every table, and be needed by one.
    Set<String> used =
        tables.stream()
            .filter(TableBinding::hasTimes)
            .map(table -> table.options().text().dateFormat())
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    for (InputTable table : tables) {
      String pattern = table.options().text().dateFormat();
      Arguments.require(
          pattern == null || readsTimes || used.contains(pattern),
          "%s has no column to apply to. Add %s.",
          Setting.DATE_FORMAT,
          Setting.KEY_TYPES.to("date"));
      Optional.ofNullable(pattern).ifPresent(Times::requireValid);
    }
  }

  private static boolean hasTimes(InputTable table) {
    return !table.scanner().filters().isEmpty()
        || table.scanner().columns().stream()
            .anyMatch(
                column -> column.operand().type().isPointInTime() || column.formula() != null);
  }

  private Request to(TableTarget target) throws IOException {
    isInPlace =
        steps.get(0).node.operation().is(Operation.Use.REWRITES)
            && InPlace.holds(plan, tables.get(0), target);
    Map<Integer, Column> storedPartitions = binding.keepForm(plan, target);
    List<ResultColumn> columns =
        binding.result(result.finish(plan.projection(), steps.get(0).node.operation()), target);
    ResultLayout layout = new ResultLayout(tables, columns, target, plan, storedPartitions);
    TableStep last = steps.get(steps.size() - 1);
    Refinement comparison =
        last.pairing == null
            ? binding.refinement()
            : comparison(last.pairing).over(expressions.projection().after(last.index));
    TableOutput output =
        layout.output(
            expressions,
            last.index,
            binding.written(expressions.projection()),
            tables.get(0).rowIds().isPresent());

    List<Request.Step> bound = new ArrayList<>();
    for (TableStep step : steps) {
      bound.add(
          bind(
                  step,
                  layout,
                  binding.operator(step, conditions.get(step.index), output),
                  step == last ? comparison : null)
              .asStep(plan, step.index));
    }
    readers.forEach((input, rows) -> input.requireReadable(rows.allColumns()));
    Operation operation = last.node.operation();
    Request.Check check = checkApart(bound.get(0));
    // Parts may stay only if the keys are checked in a pass of their own, which reads those parts
    // too.
    UntouchedParts kept = check == null ? UntouchedParts.NONE : keepUntouchedParts(target, bound);
    return new Request(
        bound,
        check,
        binding.rules(bound.get(0)),
        output,
        target,
        Request.Handling.of(plan),
        Stream.concat(notes().stream(), layout.notes().stream()).toList(),
        new Request.Details(
            operation,
            target
                .options()
                .addTo(operation.given(plan.projection()).and(last.node.options()))
                .mentions(),
            last.pairing == null ? null : last.pairing.summary(),
            binding.unusedColumns(),
            kept.rows()));
  }

  /** Leaves the parts that no change touches to the target, and takes them out of the one step. */
  private UntouchedParts keepUntouchedParts(TableTarget target, List<Request.Step> bound)
      throws IOException {
    InputTable table = tables.get(0);
    if (!InPlace.mayKeepParts(plan, table, tables.get(1), target)) {
      return UntouchedParts.NONE;
    }
    UntouchedParts kept = UntouchedParts.find(table, keysOf(0), tables.get(1), keysOf(1));
    target.keep(kept.parts());
    bound.set(0, bound.get(0).withListing(0, kept.leftOutOf(table.listing())));
    return kept;
  }

  /** Returns what reads only the keys of an input of the first step. */
  private TableRows keysOf(int input) {
    return requireNonNull(readers.get(tables.get(input))).keysOnly();
  }

  /** Returns what checks the first table, if the plan gives that a pass of its own. */
  private Request.@Nullable Check checkApart(Request.Step first) {
    Node table = steps.get(0).node.inputs().get(0);
    if (table.first(Node.CheckedApart.class).isEmpty()) {
      return null;
    }
    TableRows rows = requireNonNull(readers.get(tables.get(0)));
    String name = first.join().name(0);
    SourceSpec checked =
        new SourceSpec(name, rows.forCheck(plan.maxBadRows() != 0)).with(table.uniqueness());
    Proof proof = binding.proof();
    return new Request.Check(
        stepAside(first, checked, binding.check()),
        proof == null
            ? null
            : new Request.Shortcut(
                stepAside(
                    first, new SourceSpec(name, rows.withOnly(proof.columns())), OneSource.CHECK),
                proof));
  }

  /** Returns a step that reads only the first input of another. */
  private static Request.Step stepAside(Request.Step first, SourceSpec source, Operator operator) {
    JoinSpec join = first.join();
    Tuning tuning =
        new Tuning(
            Strategy.AUTO,
            List.of(),
            Bloom.OFF,
            false,
            List.of(),
            0,
            first.tuning().splitSize(),
            first.tuning().memory());
    return new Request.Step(
        new JoinSpec(List.of(source), operator, null, join.keyStyle(), join.checks(), null, ""),
        first.inputs().subList(0, 1),
        first.leftKey(),
        tuning,
        List.of());
  }

  /** Returns what the user should know about how the tables are read. */
  private List<String> notes() {
    List<String> notes =
        new ArrayList<>(tables.stream().flatMap(table -> table.notes().stream()).toList());
    int together = steps.get(0).inputs.size();
    if (together > 2
        && IntStream.range(1, together)
            .anyMatch(next -> areAlike(tables.get(next - 1), tables.get(next)))) {
      notes.add(
          Message.of(
              "These are %s inputs that are joined with each other, and some have the same"
                  + " columns. %s",
              together, ONE_TABLE));
    }
    notes.addAll(commonTypes.notes());
    return notes;
  }

  // Without a header, the same columns mean only the same width.
  private static boolean areAlike(InputTable one, InputTable other) {
    return one.columns().equals(other.columns())
        && (one.options().text().header()
            || one.options().paths().isEmpty()
            || other.options().paths().isEmpty()
            || Objects.equals(
                one.options().paths().get(0).getParent(),
                other.options().paths().get(0).getParent()));
  }

  private ComparisonPlan comparison(ColumnPairing pairing) throws IOException {
    Arguments.require(
        !pairing.pairs().isEmpty()
            || steps.get(0).node.operation().is(Operation.Use.COMPARES)
            || tables.stream().anyMatch(InputTable::isEmpty),
        "%s has nothing to compare: beside the key, the two sides have no column of the"
            + " same name. Pair some with %s.",
        Setting.COMPARE,
        Setting.PAIR);
    return pairing.toComparison(steps.get(steps.size() - 1).key(0), tables.size() - 1, expressions);
  }

  private BoundStep bind(
      TableStep step, ResultLayout layout, Operator operator, @Nullable Refinement refinement)
      throws IOException {
    List<SourceSpec> sources = new ArrayList<>();
    List<Request.Input> inputs = new ArrayList<>();
    Projection projection = expressions.projection();
    ChainLink link = null;
    for (int input : step.inputs) {
      int side = sources.size();
      Projection.Part rows =
          input == TableStep.SO_FAR ? projection.before(step.index) : projection.ofInput(input);
      ResultTarget unmatched =
          plan.settings().has(Setting.UNMATCHED)
              ? layout.unmatched(step, side, expressions, rows)
              : NoOutput.INSTANCE;

      if (input == TableStep.SO_FAR) {
        int before = step.index - 1;
        link =
            new TableLink(
                projection.after(before),
                rows,
                conditions
                    .get(step.index)
                    .placing(0, step.matching.formOfResult(expressions, before)),
                unmatched);
        sources.add(new SourceSpec(nameOf(side), new CarriedRows(link)));
      } else {
        InputTable table = tables.get(input);
        TableRows reader = reader(step, side, unmatched, layout);
        readers.put(table, reader);
        sources.add(new SourceSpec(nameOf(side), reader));
        inputs.add(
            new Request.Input(
                table.name(),
                table.options().paths(),
                step.keyNames(side),
                table.listing(),
                table.mentions()));
      }
    }
    return new BoundStep(sources, inputs, operator, refinement, step.boundKey(), link);
  }

  private TableRows reader(TableStep step, int side, ResultTarget unmatched, ResultLayout layout)
      throws IOException {
    int input = step.inputs.get(side);
    KeyForm form =
        binding.form(
            side, conditions.get(step.index).placing(side, step.matching.formOfInput(side)));
    Expression order = binding.order(side);
    List<Integer> columns = new ArrayList<>(step.matchedColumns(side));
    columns.addAll(binding.columnsRead(side));
    TableScanner scanner = tables.get(input).scanner();
    boolean staysText =
        layout.isDelimitedText() && !plan.projection().has(Setting.COMPARE) && binding.staysText();
    return new TableRows(
        staysText ? scanner.stayingText() : scanner,
        expressions.projection().ofInput(input),
        columns,
        form,
        order,
        unmatched,
        input == 0 && isInPlace,
        true);
  }

  /** Returns what reports call a side or an input. */
  public static String nameOf(int index) {
    return index == 0 ? "left" : index == 1 ? "right" : "input" + (index + 1);
  }
}
