package dev.tagjoin;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.TableOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.hadoop.Errors;
import dev.tagjoin.internal.object.FormatSettings;
import dev.tagjoin.internal.object.FormatSetup;
import dev.tagjoin.internal.object.FormatStore;
import dev.tagjoin.internal.object.LineStore;
import dev.tagjoin.internal.object.MemoryListing;
import dev.tagjoin.internal.object.MemoryStore;
import dev.tagjoin.internal.object.OpenedSource;
import dev.tagjoin.internal.object.PairCodec;
import dev.tagjoin.internal.object.SchemaCodec;
import dev.tagjoin.internal.object.SourceDefinition;
import dev.tagjoin.internal.object.TableRowStore;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.plan.SetOnce;
import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.internal.storage.InputFiles;
import dev.tagjoin.source.Codec;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.PairFunction;
import dev.tagjoin.source.SourceTagger;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.source.TaskFunction;
import dev.tagjoin.source.TaskSupplier;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.jspecify.annotations.Nullable;

/**
 * One input of a {@link Join}, and the handle by which a {@link Row} gives its record. A path is a
 * file, a folder or a glob. The setters change this object and return it. Once a join has taken it,
 * a setter that would change it throws; see {@link #copy}.
 *
 * @param <T> the record
 */
public final class Source<T> implements Serializable {
  private static final long serialVersionUID = 1;

  /** The name is all that a task needs when a lambda captures the source. */
  private final String name;

  final transient SourceDefinition<T> own;
  private final transient SetOnce given = new SetOnce();

  private Source(String name, List<Path> paths, SourceDefinition.Opener<T> opener) {
    this(new SourceDefinition<>(name, paths, opener));
  }

  private Source(SourceDefinition<T> own) {
    this.own = own;
    name = own.name;
    Arguments.require(
        name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} ._-]{0,99}"),
        "A source's name also names a folder, so it starts with a letter or digit and has"
            + " only those, spaces, '.', '_' and '-', unlike %q.",
        name);
  }

  /**
   * Returns a source of UTF-8 lines, compressed or not. Blank lines are passed over. The parser may
   * run more than once for a line, and an exception from it makes the line a bad row.
   */
  public static <T> Source<T> lines(
      String name, Path path, TaskFunction<String, ? extends T> parser) {
    return new Source<T>(
        name, List.of(path), (source, none, run) -> LineStore.open(source, parser, run));
  }

  /**
   * Returns a source of copies of these records, as they are now, for tests and small tables. A
   * record is of a kind that {@link Codec#record} takes as a component. Together they may take 16
   * MiB.
   */
  public static <T> Source<T> of(String name, Collection<? extends T> records) {
    List<T> all = new ArrayList<>(records);
    MemoryStore<T> store =
        new MemoryStore<>(
            !all.isEmpty() && all.get(0) instanceof Record first ? first.getClass() : Object.class);
    MemoryListing listing = store.list(name, all);
    return new Source<>(
        name,
        List.of(),
        (source, none, run) -> {
          Arguments.require(
              source.paths.isEmpty(), "addPath serves files, and " + name + " is in memory.");
          return new OpenedSource<>(store, listing);
        });
  }

  /**
   * Returns a source of a table's rows. If the table has key columns, they are the key unless
   * {@link #key} sets another. They match other tables' key columns by value, as in a {@link
   * TableJoin}, and an extractor by their text. Null tokens are read as nulls. The table takes no
   * further changes.
   */
  public static Source<TableRow> table(String name, Table table) {
    return table(name, table, new String[0]);
  }

  /**
   * Returns such a source with these columns alone, followed by any others of the table's key. The
   * rest are not read.
   */
  public static Source<TableRow> table(String name, Table table, String... columns) {
    List<String> named = List.of(columns);
    Source<TableRow> rows =
        new Source<>(
            name,
            table.options().paths(),
            (source, opened, run) ->
                new OpenedSource<>(
                    new TableRowStore(requireNonNull(opened), named, run.conf()),
                    opened.listing(),
                    opened.notes()));
    table.freeze();
    rows.own.table = table.options();
    rows.own.columns = named;
    rows.own.isUnique = table.isUnique();
    return rows;
  }

  /** Returns a source of the values in SequenceFiles. */
  public static <V extends Writable> Source<V> sequenceFile(
      String name, Path path, Class<V> valueClass) {
    return Source.<Object, V, V>format(
            name, SequenceFileInputFormat::new, (key, value) -> value, Codec.writable(valueClass))
        .addPath(path);
  }

  /** Returns a source of records made from the keys and values in SequenceFiles. */
  public static <K extends Writable, V extends Writable, T> Source<T> sequenceFile(
      String name,
      Path path,
      Class<K> keyClass,
      Class<V> valueClass,
      PairFunction<? super K, ? super V, ? extends T> reader) {
    Codec<Map.Entry<K, V>> pairs =
        new PairCodec<>(Codec.writable(keyClass), Codec.writable(valueClass));
    return new Source<>(
        name,
        List.of(path),
        Source.<K, V, Map.Entry<K, V>, T>opener(
            SequenceFileInputFormat::new,
            Map::entry,
            pairs,
            pair -> reader.apply(pair.getKey(), pair.getValue())));
  }

  /**
   * Returns a source that any input format reads. Give it files with {@link #addPath} and settings
   * with {@link #configure}.
   *
   * @param reader makes a record of the format's key and value, which the format may reuse; all
   *     other functions get copies made by the codec
   */
  public static <K, V, T> Source<T> format(
      String name,
      TaskSupplier<? extends InputFormat<K, V>> format,
      PairFunction<? super K, ? super V, ? extends T> reader,
      Codec<T> codec) {
    SourceDefinition.Opener<T> plain =
        Source.<K, V, T, T>opener(format, reader, codec, record -> record);
    return new Source<T>(
        name,
        List.of(),
        (source, none, run) -> {
          OpenedSource<T> view = null;
          if (codec instanceof SchemaCodec<T> files && source.setups.isEmpty()) {
            TableOptions parts = Table.at(source.paths.get(0)).format(files.format()).options();
            view = files.scan(name, parts.withPaths(source.paths), run);
          }
          return view != null ? view : plain.open(source, null, run);
        });
  }

  private static <K, V, S, T> SourceDefinition.Opener<T> opener(
      TaskSupplier<? extends InputFormat<K, V>> format,
      PairFunction<? super K, ? super V, ? extends S> pick,
      Codec<S> codec,
      TaskFunction<S, ? extends T> finish) {
    return (source, none, run) -> {
      FormatSetup<K, V> setup =
          new FormatSetup<>(format, FormatSettings.capture(source.setups, run.conf()));
      InputFiles input = run.find(source.name, source.paths);
      Codec<S> fitted =
          codec instanceof SchemaCodec<S> open
              ? open.fit(source.name, input.files(), run.conf())
              : codec;
      return new OpenedSource<>(
          new FormatStore<K, V, S, T>(setup, pick, fitted, finish), setup.list(input, run.conf()));
    };
  }

  /** Adds a file, folder or glob to read. */
  public Source<T> addPath(Path path) {
    given.requireUnfrozen("addPath");
    own.paths.add(path);
    return this;
  }

  /**
   * Gives this source's input format settings that no other sees. {@code setup} gets an empty job
   * for the format's static setters.
   */
  public Source<T> configure(Consumer<Job> setup) {
    given.requireUnfrozen("configure");
    own.setups.add(setup);
    return this;
  }

  /**
   * Sets the join key, in the place of any earlier one. For several parts, see {@link
   * KeyExtractor#composite}.
   */
  public Source<T> key(KeyExtractor<? super T> extractor) {
    requireSameIfFrozen("key", own.key, extractor);
    own.key = extractor;
    own.lineKey = null;
    return this;
  }

  /**
   * Sets the join key of a source of {@link #lines} from the line's text, which spares parsing it
   * before the shuffle. Unless a filter or an order needs the record there, an exception from the
   * parser then fails the join and cannot be skipped.
   */
  public Source<T> lineKey(KeyExtractor<? super String> extractor) {
    requireSameIfFrozen("lineKey", own.lineKey, extractor);
    own.lineKey = extractor;
    own.key = null;
    return this;
  }

  /**
   * Says that no function changes this source's records, so that one object may serve several rows.
   * That pays where a row has several partners, or meets a condition often.
   */
  public Source<T> reuseRecords() {
    own.reusesRecords = given.replace("reuseRecords", own.reusesRecords, true);
    return this;
  }

  /**
   * Says that each file of a source of {@link #lines} starts with a header line, which is passed
   * over.
   */
  public Source<T> skipHeader() {
    own.skipsHeader = given.replace("skipHeader", own.skipsHeader, true);
    return this;
  }

  /**
   * Makes the join fail if two rows have the same key. Null keys that match nothing may repeat. In
   * an interval or as-of join it counts partners, as {@link Table#unique} does.
   */
  public Source<T> unique() {
    own.isUnique = given.replace("unique", own.isUnique, true);
    return this;
  }

  /** Keeps only the records that pass, before the shuffle. Several filters must all pass. */
  public Source<T> filter(TaskFunction<? super T, Boolean> keep) {
    if (!given.isFrozen() || own.filters.stream().noneMatch(known -> Shipping.alike(known, keep))) {
      given.requireUnfrozen("filter");
      own.filters.add(keep);
    }
    return this;
  }

  /**
   * Orders the rows within each key; see {@link KeyExtractor#descending}. Equal rows keep the order
   * of the input. In an as-of join this is the time.
   */
  public Source<T> sortedBy(KeyExtractor<? super T> extractor) {
    requireSameIfFrozen("sortedBy", own.sort, extractor);
    own.sort = given.isFrozen() ? own.sort : given.once("sortedBy", extractor);
    return this;
  }

  /**
   * Takes only the lines that get this tag, where several sources of {@link #lines} share a folder
   * or file. Those of one step with the same paths and tagger are read in one pass. A line that
   * gets no tag at all is a bad row of the first such source.
   */
  public Source<T> taggedBy(SourceTagger<? super String> lineTagger, int ownTag) {
    Arguments.atLeast(0, ownTag, "A tag");
    requireSameIfFrozen("taggedBy", own.tagger, lineTagger);
    own.tag = given.once("taggedBy", own.tag, ownTag);
    own.tagger = lineTagger;
    return this;
  }

  private void requireSameIfFrozen(String method, @Nullable Object current, Object function) {
    if (given.isFrozen() && (current == null || !Shipping.alike(current, function))) {
      given.requireUnfrozen(method);
    }
  }

  /** Returns a source with the same name, input and settings, any of which may be set anew. */
  public Source<T> copy() {
    return new Source<>(own.copy());
  }

  /** Returns the name that reports and errors use. */
  public String name() {
    return name;
  }

  /**
   * Looks at the files and returns the schema of this source's records. For Avro, Parquet and a
   * {@link #table} in any format, {@code type} is Avro's {@code Schema}; a table's describes what
   * {@link TableRow#getObject} gives.
   *
   * @throws dev.tagjoin.result.InvalidJoinException if the files are refused, or have no such
   *     schema
   */
  public <S> S schema(Class<S> type, Configuration conf) {
    Object schema;
    try {
      given.forget();
      schema = own.openAlone(RunContext.alone(conf)).store().schema(type);
    } catch (IOException | InterruptedException e) {
      throw Errors.toJoinException(e);
    }
    Arguments.require(
        type.isInstance(schema), "The source " + name + " has no " + type.getName() + ".");
    return type.cast(requireNonNull(schema));
  }

  /** Adds it to the sources of a join, after which it cannot change, and returns its settings. */
  SourceDefinition<T> addTo(List<Source<?>> sources) {
    Arguments.require(
        sources.size() < JoinSpec.MAX_SOURCES,
        "A join has at most " + JoinSpec.MAX_SOURCES + " sources.");
    Arguments.require(
        sources.stream().noneMatch(other -> other.name.equals(name)),
        "Two sources are named %s. For a self join, make two sources with different names"
            + " over the same path.",
        name);
    given.freeze("the source " + name);

    sources.add(this);
    return own;
  }
}
