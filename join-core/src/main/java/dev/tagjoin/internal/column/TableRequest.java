package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.chain.CarriedRows;
import dev.tagjoin.internal.connector.InputTable;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.connector.TableOptions;
import dev.tagjoin.internal.connector.TableScanner;
import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.operator.io.NoOutput;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.plan.Arguments;
import dev.tagjoin.internal.plan.BoundStep;
import dev.tagjoin.internal.plan.JoinDefinition;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.internal.type.Times;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds a join of tables: fits its tables, the keys of its steps and its outputs to each other. */
public final class TableRequest {
  /** For a user whose shell may have made many inputs of one. */
  public static final String ONE_TABLE =
      "If they are parts of one table, name their folder, or put the glob in quotes.";

  private final JoinDefinition<List<TableOptions>> definition;
  private final List<InputTable> tables;
  private final RunContext run;
  private final ResultColumns result;
  private final CommonTypes commonTypes;
  private final Expressions expressions;
  private final List<TableStep> steps;
  private final Map<InputTable, TableRows> readers = new LinkedHashMap<>();
  private final @Nullable ChangeFeed feed;

  public static Request make(
      JoinDefinition<List<TableOptions>> definition, SinkOptions sink, RunContext run)
      throws IOException {
    SettingRules.check(definition);
    List<InputTable> tables = new ArrayList<>(JoinedTables.read(definition, run));
    SinkOptions resolved = sink.resolved(run);
    if (definition.operation() == Operation.APPLY) {
      tables.set(
          0, InPlaceLake.prepare(definition, tables.get(0), tables.get(1), resolved.target()));
      tables.set(0, InPlace.prepare(definition, tables.get(0), resolved, run.conf()));
      tables.replaceAll(InputTable::withSources);
    }
    return new TableRequest(definition, tables, run).to(resolved);
  }

  private TableRequest(
      JoinDefinition<List<TableOptions>> definition, List<InputTable> tables, RunContext run)
      throws IOException {
    this.definition = definition;
    this.tables = tables;
    this.run = run;
    result = new ResultColumns(tables);
    commonTypes = new CommonTypes(tables, run.conf());
    boolean applies = definition.operation() == Operation.APPLY;
    steps = TableStep.all(definition, tables, result, commonTypes);
    List<Integer> firstInputs = TableStep.firstInputs(definition);
    expressions =
        new Expressions(
            tables,
            new Projection(tables.stream().map(InputTable::schema).toList(), firstInputs),
            !applies);
    feed =
        applies
            ? new ChangeFeed(
                definition.settings(), steps.get(0), tables, commonTypes, expressions, run)
            : null;
    checkDateFormats();
  }

  private void checkDateFormats() {
    boolean readsTimes =
        definition.has(Setting.COMPARE)
            || definition.has(Setting.MERGE)
            || feed != null
            || steps.stream().anyMatch(step -> step.matching.readsTimes());
    // One pattern may be given to every table, and be needed by one.
    Set<String> used =
        tables.stream()
            .filter(TableRequest::hasTimes)
            .map(table -> table.options().text().dateFormat())
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    for (InputTable table : tables) {
      String pattern = table.options().text().dateFormat();
      Arguments.require(
          pattern == null || readsTimes || used.contains(pattern),
          Setting.DATE_FORMAT
              + " has no column to apply to. Add "
              + Setting.KEY_TYPES.to("date")
              + ".");
      Optional.ofNullable(pattern).ifPresent(Times::requireValid);
    }
  }

  private static boolean hasTimes(InputTable table) {
    return !table.scanner().filters().isEmpty()
        || table.scanner().columns().stream()
            .anyMatch(column -> column.operand().type().isPointInTime());
  }

  private Request to(SinkOptions given) throws IOException {
    InPlace inPlace = feed == null ? null : InPlace.of(definition, tables.get(0), feed, given, run);
    SinkOptions sink = inPlace == null ? given : inPlace.sink();
    List<ResultColumn> columns = result.finish(definition.settings());
    ResultLayout layout =
        new ResultLayout(
            tables,
            feed == null ? columns : feed.result(columns, sink, inPlace != null),
            sink,
            definition.writeMode(),
            inPlace,
            run);
    Projection projection = expressions.projection();
    int last = projection.lastStep();
    ColumnPairing pairing = steps.get(last).pairing;
    TableOutput table =
        layout.output(
            expressions,
            last,
            feed == null ? projection.after(last) : projection.ofInput(0),
            pairing == null ? null : comparison(pairing));
    List<Request.Step> planned = new ArrayList<>();
    for (TableStep step : steps) {
      planned.add(definition.assemble(step.index, bind(step, layout)));
    }
    readers.forEach((input, rows) -> input.requireReadable(rows.allColumns(), run.conf()));
    Request.Step keyCheck = null;
    if (feed != null) {
      keyCheck = feed.keyCheck(planned.get(0));
      planned.set(0, feed.finish(planned.get(0), keyCheck != null));
    }
    List<String> notes = JoinedTables.notes(tables, steps.get(0).inputs.size());
    notes.addAll(commonTypes.notes());
    // Each input's own mentions have these.
    Settings shown =
        definition
            .shown(definition.settings())
            .with(Setting.WHERE, null)
            .with(Setting.TYPES, null)
            .with(Setting.TIME_ZONE, null);
    return new Request(
        planned,
        feed == null ? table : feed.output(table),
        inPlace == null ? layout.destination() : inPlace.rewriting(layout.destination()),
        definition.handling(),
        notes,
        new Request.Details(
            sink.addTo(shown).mentions(),
            pairing == null ? null : pairing.summary(),
            feed == null ? List.of() : feed.unusedColumns(),
            keyCheck));
  }

  private ComparisonPlan comparison(ColumnPairing pairing) throws IOException {
    Arguments.require(
        !pairing.pairs().isEmpty()
            || definition.operation() == Operation.DIFF
            || tables.stream().anyMatch(InputTable::isEmpty),
        Setting.COMPARE
            + " has nothing to compare: beside the key, the two sides have no column of the same name. Pair some with "
            + Setting.PAIR
            + ".");
    return pairing.toComparison(steps.get(steps.size() - 1).key(0), tables.size() - 1, expressions);
  }

  private BoundStep bind(TableStep step, ResultLayout layout) throws IOException {
    // Keys seldom repeat in a diff, and without that it is a plain full join, which may run as a
    // lookup.
    MatchRule.Search search =
        definition.operation() != Operation.DIFF
            ? step.definition.search()
            : run.relyOn(Guess.SINGLE_KEYS) ? MatchRule.Among.SINGLE : MatchRule.Among.UNCANCELLED;
    List<SourceSpec> sources = new ArrayList<>();
    List<Request.Input> inputs = new ArrayList<>();
    Projection projection = expressions.projection();
    ChainLink link = null;
    for (int input : step.inputs) {
      int side = sources.size();
      Projection.Part rows =
          input == TableStep.SO_FAR ? projection.before(step.index) : projection.ofInput(input);
      ResultTarget unmatched =
          definition.has(Setting.UNMATCHED)
              ? layout.unmatched(step, side, expressions, rows)
              : NoOutput.INSTANCE;
      boolean required = MatchRule.isRequired(step.definition.type(), side);
      if (input == TableStep.SO_FAR) {
        int before = step.index - 1;
        link =
            new TableLink(
                projection.after(before),
                rows,
                step.matching.values(
                    0, expressions, before, origin -> expressions.read(origin, before)),
                step.matching.form(0),
                unmatched);
        sources.add(new SourceSpec(nameOf(side), new CarriedRows(link), required, false, false));
      } else {
        InputTable table = tables.get(input);
        TableRows reader =
            reader(step, side, search == MatchRule.Among.UNCANCELLED, unmatched, layout);
        readers.put(table, reader);
        sources.add(
            new SourceSpec(
                nameOf(side),
                reader,
                required,
                table.options().settings().has(Setting.UNIQUE),
                false));
        inputs.add(
            new Request.Input(
                table.name(),
                table.options().paths(),
                step.keyNames(side),
                table.listing(),
                table.mentions()));
      }
    }
    return new BoundStep(
        sources,
        inputs,
        new MatchRule(step.definition.yields(), search, null),
        new BoundStep.Key(step.matching.style(), step.keyNames(0), step.matching::encode),
        link);
  }

  private TableRows reader(
      TableStep step, int side, boolean cancels, ResultTarget unmatched, ResultLayout layout)
      throws IOException {
    int input = step.inputs.get(side);
    List<Expression> values =
        step.matching.values(
            side,
            expressions,
            step.index,
            origin -> new Expression.Read(new Carried.Value(origin)));
    KeyForm form = step.matching.form(side);
    if (cancels) {
      values.add(requireNonNull(step.pairing).fingerprint(side));
      form = new KeyForm(form.key(), form.style(), form.nullsMatch(), 1, form.bounds());
    }
    List<Integer> columns = new ArrayList<>(step.matchedColumns(side));
    if (feed != null && side == 1) {
      columns.addAll(feed.columnsRead());
    }
    TableScanner scanner = tables.get(input).scanner();
    boolean staysText =
        layout.isDelimitedText()
            && !definition.has(Setting.COMPARE)
            && (feed == null || feed.staysText());
    return new TableRows(
        staysText ? scanner.stayingText() : scanner,
        expressions.projection().ofInput(input),
        values,
        columns,
        form,
        unmatched);
  }

  /** What reports call a side or an input. */
  static String nameOf(int index) {
    return index == 0 ? "left" : index == 1 ? "right" : "input" + (index + 1);
  }
}
