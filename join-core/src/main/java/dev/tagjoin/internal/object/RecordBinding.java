package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.chain.CarriedRows;
import dev.tagjoin.internal.column.ColumnKey;
import dev.tagjoin.internal.column.CopiedColumn;
import dev.tagjoin.internal.connector.Connectors;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.connector.TableTarget;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.key.GivesTimes;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.join.CogroupOperator;
import dev.tagjoin.internal.operator.join.JoinOperator;
import dev.tagjoin.internal.operator.join.PairCondition;
import dev.tagjoin.internal.plan.BoundStep;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.internal.step.Destination;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.SourceTagger;
import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Binds a join of the user's records: checks its sources, and gives each step its readers and
 * extractors.
 *
 * @param <R> what hands a combination of records to the user
 */
public final class RecordBinding<R> {
  // No source can have this name, and a folder with it is not hidden.
  private static final String SO_FAR = "(so far)";

  private final LogicalPlan plan;
  private final List<RecordStep<R>> functions;
  private final Map<String, Opened<?>> sources = new LinkedHashMap<>();
  private final RowDecoder<R> decoder;
  private final RunContext run;
  private final List<String> notes = new ArrayList<>();
  private final List<Request.Step> steps = new ArrayList<>();
  private final Set<List<Path>> mixedFiles = new HashSet<>();
  private final Map<List<Object>, Integer> mixedInputs = new HashMap<>();

  private record Opened<T>(SourceDefinition<T> given, OpenedSource<T> files) {}

  /**
   * Lists the sources and binds the steps.
   *
   * @param functions the user's code for each step of the plan
   * @param tables those that the plan scans
   */
  public RecordBinding(
      LogicalPlan plan,
      List<RecordStep<R>> functions,
      List<InputTable> tables,
      RowDecoder.Maker<R> rows,
      RunContext run)
      throws IOException, InterruptedException {
    this.plan = plan;
    this.functions = functions;
    this.run = run;
    List<RowDecoder.Input> inputs = new ArrayList<>();
    for (RecordStep<R> step : functions) {
      for (SourceDefinition<?> source : step.sources) {
        inputs.add(
            new RowDecoder.Input(
                source.name,
                open(source, tables),
                source.reusesRecords ? RecordStore.Use.SHARED_RESULT : RecordStore.Use.RESULT));
      }
    }
    decoder = new RowDecoder<>(inputs, rows);
    for (Node.Keyed step : plan.steps()) {
      steps.add(bind(step).asStep(plan, steps.size()));
    }
  }

  private <T> RecordStore<T> open(SourceDefinition<T> source, List<InputTable> tables)
      throws IOException, InterruptedException {
    OpenedSource<T> files = source.open(tables, run);
    source.check(files.store());
    sources.put(source.name, new Opened<>(source, files));
    notes.addAll(files.notes());
    return files.store();
  }

  public RowDecoder<R> decoder() {
    return decoder;
  }

  WriteMode mode() {
    return plan.write().mode();
  }

  /** Looks at the table that is to take the result. */
  public TableTarget target(SinkOptions sink) throws IOException {
    return Connectors.target(sink.inRun(plan.settings()), run);
  }

  /** Adds something that the user should know. */
  void note(String note) {
    notes.add(note);
  }

  /** Returns whether the sources of the first step are tables whose key columns meet by value. */
  public boolean keysByValue() {
    return !plan.scans().get(0).key().isEmpty();
  }

  private TableRowStore tableOf(String name) {
    Arguments.require(
        sources.containsKey(name), "The source " + name + " is not part of this join.");
    if (requireNonNull(sources.get(name)).files.store() instanceof TableRowStore table) {
      return table;
    }
    throw new InvalidJoinException(
        "columnsOf serves a Source.table. Give the columns of " + name + " with column(...).");
  }

  /** Returns the names of the columns of a source that reads a table. */
  public List<String> columnsOf(String source) {
    return tableOf(source).names();
  }

  /** Returns a column of the result that copies one of such a source's columns. */
  public OutputColumn<R> copy(String name, String source, int column, TableTarget sink)
      throws IOException {
    ColumnKey.Scanned table = tableOf(source).scanned();
    int place = decoder.firstColumn(decoder.indexOf(source)) + column;
    return new OutputColumn.Copied<>(
        CopiedColumn.of(name, table.table(), table.columns().get(column), place, sink));
  }

  private BoundStep bind(Node.Keyed step) throws IOException {
    RecordStep<R> own = functions.get(steps.size());
    Arguments.shippable("the condition", own.condition);
    Arguments.shippable("an extractor of a time, a point or a bound", own.axis);
    JoinOperator rule =
        step.asJoin(own.condition == null ? null : condition(own.condition, decoder));
    boolean keyless =
        rule.search().hasAxis()
            && own.leftKey == null
            && own.sources.stream().noneMatch(SourceDefinition::hasKey);
    ColumnKey.ByValue byValue = null;
    if (steps.isEmpty() && keysByValue()) {
      byValue =
          ColumnKey.byValue(
              own.sources.stream().map(source -> tableOf(source.name).scanned()).toList(), plan);
      notes.addAll(byValue.notes());
    }
    List<SourceSpec> specs = new ArrayList<>();
    RowLink<R> link = steps.isEmpty() ? null : link(step, keyless, rule);
    if (link != null) {
      specs.add(new SourceSpec(SO_FAR, new CarriedRows(link)));
    }
    List<Request.Input> inputs = new ArrayList<>();
    for (SourceDefinition<?> source : own.sources) {
      Arguments.require(
          keyless || source.hasKey(),
          "The source " + source.name + " has no key. Call key(...) on it.");
      ColumnKey columns = null;
      List<String> names = List.of();
      if (source.isKeyedByColumns()) {
        ColumnKey.Scanned table = tableOf(source.name).scanned();
        columns =
            byValue != null ? byValue.sides().get(inputs.size()) : ColumnKey.asText(table, step);
        names = table.keyNames();
      }
      Opened<?> opened = requireNonNull(sources.get(source.name));
      specs.add(spec(opened, specs.size(), columns, step, rule));
      inputs.add(new Request.Input(source.name, source.paths, names, opened.files.listing()));
    }
    return new BoundStep(
        specs,
        inputs,
        step.operation() == Operation.COGROUP ? CogroupOperator.INSTANCE : rule,
        null,
        byValue != null
            ? byValue.key()
            : new BoundStep.Key(
                keyless ? KeyStyle.NONE : KeyStyle.ENCODED, List.of(), RecordBinding::encodeKey),
        link);
  }

  private RowLink<R> link(Node.Keyed step, boolean keyless, JoinOperator rule) {
    RecordStep<R> own = functions.get(steps.size());
    Arguments.require(
        keyless || own.leftKey != null,
        "The step that adds %s needs the key of the row so far. Give it to then(...).",
        own.sources.get(0).name);
    Arguments.require(
        !rule.search().hasAxis() || !own.axis.get(0).isEmpty(),
        "An as-of step needs the time of the row so far. Give it to asOf(...).");
    Arguments.shippable("the key extractor of the row so far", own.leftKey);
    return new RowLink<>(
        decoder.rowTypeBefore(decoder.indexOf(own.sources.get(0).name)),
        decoder,
        new Extraction<>(
            own.leftKey,
            null,
            List.copyOf(own.axis.get(0)),
            step.bounds(),
            step.has(Setting.NULLS_MATCH)));
  }

  private static <R> PairCondition condition(TaskFunction<R, Boolean> test, RowDecoder<R> decoder) {
    return (pairs, holds, onRow) -> {
      decoder.show(pairs);
      for (int row = 0; row < pairs.size; row++) {
        onRow.run();
        holds[row] = test.apply(decoder.row(row));
      }
    };
  }

  private <T> SourceSpec spec(
      Opened<T> opened, int side, @Nullable ColumnKey columns, Node.Keyed step, JoinOperator rule)
      throws IOException {
    SourceDefinition<T> source = opened.given;
    KeyExtractor<? super T> sort = source.sort;
    List<KeyExtractor<? super T>> axis = new ArrayList<>();
    if (rule.search().hasAxis()) {
      functions
          .get(steps.size())
          .axis
          .get(side)
          .forEach(value -> axis.add(decoder.alone(decoder.indexOf(source.name), value)));
      Arguments.require(
          axis.isEmpty() == (sort != null),
          axis.isEmpty()
              ? "An as-of join needs the time of " + source.name + ". Call sortedBy(...) on it."
              : "The rows of "
                  + source.name
                  + " are found by their times or bounds, so they take no sortedBy(...).");
      Distance tolerance = step.settings().get(Setting.TOLERANCE, Distance.class);
      Arguments.require(
          !(sort instanceof GivesTimes) || tolerance == null || !tolerance.lacksUnit(),
          "%s is the number %s, but %s is sorted by instants. Give it a Duration.",
          Setting.TOLERANCE,
          tolerance,
          source.name);
      Optional.ofNullable(sort).ifPresent(axis::add);
      sort = null;
    }
    KeyedInput input =
        new RecordInput<>(
            opened.files.store(),
            claimOf(source),
            List.copyOf(source.filters),
            new Extraction<>(source.key, sort, axis, step.bounds(), step.has(Setting.NULLS_MATCH)),
            source.lineKey,
            columns);
    // The rows that a first or last match chooses from are ranked where they are held.
    return new SourceSpec(
        source.name, input, null, sort != null && !(side == 1 && rule.search().choosesOne()));
  }

  private @Nullable TagClaim claimOf(SourceDefinition<?> source) throws IOException {
    SourceTagger<? super String> tagger = source.tagger;
    if (tagger == null) {
      return null;
    }

    // Two taggers are alike if they would be shipped alike.
    List<Object> reading =
        List.of(source.paths, source.skipsHeader, ByteBuffer.wrap(Shipping.toBytes(tagger)));
    mixedInputs.putIfAbsent(reading, mixedInputs.size());
    return new TagClaim(
        tagger, source.tag, requireNonNull(mixedInputs.get(reading)), mixedFiles.add(source.paths));
  }

  /** Returns the request that writes to this output. */
  public Request to(ResultTarget output, Destination destination) {
    return new Request(
        steps,
        null,
        null,
        output,
        destination,
        Request.Handling.of(plan),
        notes,
        Request.Details.NONE);
  }

  private static byte[] encodeKey(List<?> parts) {
    KeyWriter key = new KeyWriter();
    for (Object part : parts) {
      if (part instanceof Integer || part instanceof Long) {
        key.putLong(((Number) part).longValue());
      } else if (part instanceof String text) {
        key.putText(text);
      } else if (part instanceof BigDecimal decimal) {
        key.putDecimal(decimal);
      } else {
        Arguments.require(
            part instanceof byte[],
            "A hot key's part is an Integer, Long, String, BigDecimal or byte[], not a %s.",
            part.getClass().getName());
        key.putBytes((byte[]) part);
      }
    }
    return Arrays.copyOf(key.getBytes(), key.getLength());
  }
}
