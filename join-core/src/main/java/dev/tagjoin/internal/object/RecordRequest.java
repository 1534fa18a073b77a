package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.chain.CarriedRows;
import dev.tagjoin.internal.key.GivesTimes;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.io.RowFormat;
import dev.tagjoin.internal.operator.join.CogroupOperator;
import dev.tagjoin.internal.operator.join.JoinOperator;
import dev.tagjoin.internal.operator.join.PairCondition;
import dev.tagjoin.internal.plan.Arguments;
import dev.tagjoin.internal.plan.BoundStep;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.internal.step.Destination;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Binds a join of the user's records: checks its sources, and gives each step its readers and
 * extractors.
 *
 * @param <R> what hands a combination of records to the user
 */
public final class RecordRequest<R> {
  // No source can have this name, and a folder with it is not hidden.
  private static final String SO_FAR = "(so far)";

  private final LogicalPlan plan;
  private final List<RecordStep<R>> functions;
  private final List<SourceDefinition<?>> sources;
  private final RowDecoder<R> decoder;
  private final Configuration conf;
  private final List<Request.Step> steps = new ArrayList<>();
  private final Set<List<Path>> mixedFiles = new HashSet<>();
  private final Map<List<Object>, Integer> mixedInputs = new HashMap<>();

  /** {@code functions} has the user's code for each step of the plan. */
  public RecordRequest(
      LogicalPlan plan,
      List<RecordStep<R>> functions,
      List<SourceDefinition<?>> sources,
      RowDecoder.Maker<R> rows,
      Configuration conf)
      throws IOException {
    this.conf = conf;
    this.plan = plan;
    this.functions = functions;
    this.sources = sources;
    sources.forEach(
        source ->
            Arguments.shippable(
                "the parser or format of " + source.name(), source.files().store()));
    decoder =
        new RowDecoder<>(
            sources.stream()
                .map(
                    source ->
                        new RowDecoder.Input(
                            source.name(),
                            source.files().store(),
                            source.flags().contains(SourceDefinition.Flag.REUSES_RECORDS)))
                .toList(),
            rows);
    for (Node.Keyed step : plan.steps()) {
      steps.add(bind(step).asStep(plan, steps.size()));
    }
  }

  public RowDecoder<R> decoder() {
    return decoder;
  }

  /** Whether the sources of the first step are all tables whose key columns meet by value. */
  public boolean keysByValue() {
    return sourcesOf(plan.steps().get(0)).stream().allMatch(SourceDefinition::isKeyedByColumns);
  }

  private List<SourceDefinition<?>> sourcesOf(Node.Keyed step) {
    return step.scans().stream()
        .map(Node.Scan::name)
        .<SourceDefinition<?>>map(name -> sources.get(decoder.indexOf(name)))
        .toList();
  }

  /** The store of a source that reads a table. */
  public TableStore tableOf(String name) {
    RecordStore<?> store =
        sources.stream()
            .filter(source -> source.name().equals(name))
            .findFirst()
            .orElseThrow(
                () -> new InvalidJoinException("The source " + name + " is not part of this join."))
            .files()
            .store();
    if (store instanceof TableStore table) {
      return table;
    }
    throw new InvalidJoinException(
        "columnsOf serves a Source.table. Give the columns of " + name + " with column(...).");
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
            && sourcesOf(step).stream().noneMatch(SourceDefinition::hasKey);
    boolean byValue = steps.isEmpty() && keysByValue();
    List<SourceSpec> specs = new ArrayList<>();
    RowLink<R> link = steps.isEmpty() ? null : link(step, keyless, rule);
    if (link != null) {
      specs.add(new SourceSpec(SO_FAR, new CarriedRows(link)));
    }
    List<Request.Input> inputs = new ArrayList<>();
    Function<List<?>, byte[]> encoder = RecordRequest::encodeKey;
    for (SourceDefinition<?> source : sourcesOf(step)) {
      Arguments.require(
          keyless || source.hasKey(),
          "The source " + source.name() + " has no key. Call key(...) on it.");
      TableKey columns =
          !source.isKeyedByColumns()
              ? null
              : byValue
                  ? TableKey.byValue(
                      tableOf(source.name()),
                      own.sources.stream().map(this::tableOf).toList(),
                      step.has(Setting.NULLS_MATCH),
                      conf)
                  : TableKey.asText(tableOf(source.name()), step.has(Setting.NULLS_MATCH), conf);
      if (byValue && inputs.isEmpty()) {
        encoder = requireNonNull(columns)::encode;
      }
      specs.add(spec(source, specs.size(), columns, step, rule));
      inputs.add(
          new Request.Input(source.name(), source.paths(), List.of(), source.files().listing()));
    }
    return new BoundStep(
        specs,
        inputs,
        step.operation() == Operation.COGROUP ? CogroupOperator.INSTANCE : rule,
        null,
        new BoundStep.Key(keyless ? KeyStyle.NONE : KeyStyle.ENCODED, List.of(), encoder),
        link);
  }

  private RowLink<R> link(Node.Keyed step, boolean keyless, JoinOperator rule) {
    RecordStep<R> own = functions.get(steps.size());
    Arguments.require(
        keyless || own.leftKey != null,
        "The step that adds "
            + own.sources.get(0)
            + " needs the key of the row so far. Give it to then(...).");
    Arguments.require(
        !rule.search().hasAxis() || !own.axis.get(0).isEmpty(),
        "An as-of step needs the time of the row so far. Give it to asOf(...).");
    Arguments.shippable("the key extractor of the row so far", own.leftKey);
    return new RowLink<>(
        decoder.indexOf(own.sources.get(0)),
        decoder,
        new Extraction<>(
            own.leftKey,
            null,
            List.copyOf(own.axis.get(0)),
            step.bounds(),
            step.has(Setting.NULLS_MATCH)));
  }

  private static <R> PairCondition condition(TaskFunction<R, Boolean> test, RowDecoder<R> decoder) {
    return records -> test.apply(decoder.row(records));
  }

  private <T> SourceSpec spec(
      SourceDefinition<T> source,
      int side,
      @Nullable TableKey columns,
      Node.Keyed step,
      JoinOperator rule)
      throws IOException {
    KeyExtractor<? super T> sort = source.functions().sort();
    List<KeyExtractor<? super T>> axis = new ArrayList<>();
    if (rule.search().hasAxis()) {
      functions
          .get(steps.size())
          .axis
          .get(side)
          .forEach(value -> axis.add(decoder.alone(decoder.indexOf(source.name()), value)));
      Arguments.require(
          axis.isEmpty() == (sort != null),
          axis.isEmpty()
              ? "An as-of join needs the time of " + source.name() + ". Call sortedBy(...) on it."
              : "The rows of "
                  + source.name()
                  + " are found by their times or bounds, so they take no sortedBy(...).");
      Distance tolerance = step.settings().get(Setting.TOLERANCE, Distance.class);
      Arguments.require(
          !(sort instanceof GivesTimes) || tolerance == null || !tolerance.lacksUnit(),
          Setting.TOLERANCE
              + " is the number "
              + tolerance
              + ", but "
              + source.name()
              + " is sorted by instants. Give it a Duration.");
      Optional.ofNullable(sort).ifPresent(axis::add);
      sort = null;
    }
    RowFormat format =
        source.format(
            new Extraction<>(
                source.functions().key(), sort, axis, step.bounds(), step.has(Setting.NULLS_MATCH)),
            columns,
            claimOf(source));
    // The rows that a first or last match chooses from are ranked where they are held.
    return new SourceSpec(
        source.name(), format, null, sort != null && !(side == 1 && rule.search().choosesOne()));
  }

  private @Nullable TagClaim claimOf(SourceDefinition<?> source) throws IOException {
    SourceTagger<? super String> tagger = source.tagger();
    if (tagger == null) {
      return null;
    }
    Arguments.shippable("the tagger of " + source.name(), tagger);
    // Two taggers are alike if they would be shipped alike.
    List<Object> reading =
        List.of(
            source.paths(),
            source.flags().contains(SourceDefinition.Flag.SKIPS_HEADER),
            ByteBuffer.wrap(Shipping.toBytes(tagger)));
    mixedInputs.putIfAbsent(reading, mixedInputs.size());
    return new TagClaim(
        tagger,
        source.tag(),
        requireNonNull(mixedInputs.get(reading)),
        mixedFiles.add(source.paths()));
  }

  /** The request that writes to this output. */
  public Request to(ResultTarget output, Destination destination) {
    return new Request(
        steps,
        List.of(),
        output,
        destination,
        Request.Handling.of(plan),
        sources.stream().flatMap(source -> source.files().notes().stream()).toList(),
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
            "A hot key's part is an Integer, Long, String, BigDecimal or byte[], not a "
                + part.getClass().getName()
                + ".");
        key.putBytes((byte[]) part);
      }
    }
    return Arrays.copyOf(key.getBytes(), key.getLength());
  }
}
