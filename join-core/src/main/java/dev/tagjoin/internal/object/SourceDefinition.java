package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.column.PlanTables;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.TableOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.step.Uniqueness;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.SourceTagger;
import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/** What the user has said about a source of records. It changes until a join takes the source. */
public final class SourceDefinition<T> {
  public final String name;
  public final List<Path> paths;
  public final List<Consumer<Job>> setups = new ArrayList<>();
  public final List<TaskFunction<? super T, Boolean>> filters = new ArrayList<>();
  public @Nullable KeyExtractor<? super T> key;
  public @Nullable KeyExtractor<? super String> lineKey;
  public @Nullable KeyExtractor<? super T> sort;
  public @Nullable SourceTagger<? super String> tagger;
  public int tag;
  public boolean isUnique;
  public boolean reusesRecords;
  public boolean skipsHeader;

  /** Names the table that the plan opens for this source, if there is one. */
  public @Nullable TableOptions table;

  /** Names the columns to read of that table. If it is empty, all are read. */
  public List<String> columns = List.of();

  private final Opener<T> opener;

  /** Lists a source's input. */
  public interface Opener<T> {
    /** {@code table} is null unless the source has one. */
    OpenedSource<T> open(SourceDefinition<T> source, @Nullable InputTable table, RunContext run)
        throws IOException, InterruptedException;
  }

  public SourceDefinition(String name, List<Path> paths, Opener<T> opener) {
    this.name = name;
    this.paths = new ArrayList<>(paths);
    this.opener = opener;
  }

  public SourceDefinition<T> copy() {
    SourceDefinition<T> copy = new SourceDefinition<>(name, paths, opener);
    copy.setups.addAll(setups);
    copy.filters.addAll(filters);
    copy.key = key;
    copy.lineKey = lineKey;
    copy.sort = sort;
    copy.tagger = tagger;
    copy.tag = tag;
    copy.isUnique = isUnique;
    copy.reusesRecords = reusesRecords;
    copy.skipsHeader = skipsHeader;
    copy.table = table;
    copy.columns = columns;
    return copy;
  }

  boolean hasKey() {
    return key != null || lineKey != null || isKeyedByColumns();
  }

  /** Returns whether its table's columns are its key, and no extractor. */
  boolean isKeyedByColumns() {
    return table != null && !table.keys().isEmpty() && key == null && lineKey == null;
  }

  /**
   * Returns the nodes that read the sources of a step, with the checks of their keys. The plan sees
   * key columns only where they meet by value: in a first step in which no source has an extractor.
   */
  public static List<Node> nodes(List<SourceDefinition<?>> sources, boolean isFirstStep) {
    boolean byValue = isFirstStep && sources.stream().allMatch(SourceDefinition::isKeyedByColumns);
    return sources.stream().map(source -> source.node(byValue)).toList();
  }

  private Node node(boolean byValue) {
    Node scan =
        new Node.Scan(
            name,
            table == null ? null : table.withPaths(List.copyOf(paths)),
            byValue ? requireNonNull(table).keys() : List.of(),
            columns);
    return isUnique ? new Node.Unique(scan, Uniqueness.ASKED) : scan;
  }

  /** Lists its input outside a join. */
  public OpenedSource<T> openAlone(RunContext run) throws IOException, InterruptedException {
    LogicalPlan plan = LogicalPlan.ofSample(node(false));
    return open(new PlanTables(plan, run).open(plan), run);
  }

  /** Lists its input, given the tables that the plan has opened. */
  OpenedSource<T> open(List<InputTable> tables, RunContext run)
      throws IOException, InterruptedException {
    return opener.open(this, Iterables.find(tables, each -> each.name().equals(name), null), run);
  }

  /** Refuses settings that do not fit its store, and functions that cannot be shipped. */
  void check(RecordStore<T> store) {
    if (!(store instanceof LineStore)) {
      Arguments.require(
          tagger == null, "taggedBy serves sources of lines. For " + name + ", use filter(...).");
      Arguments.require(
          lineKey == null, "lineKey serves sources of lines. For " + name + ", use key(...).");
      Arguments.require(
          !skipsHeader, "skipHeader serves sources of lines, and " + name + " is none.");
    }
    Arguments.require(
        setups.isEmpty() || store instanceof FormatStore,
        "configure serves an input format, and " + name + " has none.");
    Arguments.shippable("the parser or format of " + name, store);
    Arguments.shippable("the key extractor of " + name, key == null ? lineKey : key);
    Arguments.shippable("the sort extractor of " + name, sort);
    Arguments.shippable("a filter of " + name, filters);
    Arguments.shippable("the tagger of " + name, tagger);
  }
}
