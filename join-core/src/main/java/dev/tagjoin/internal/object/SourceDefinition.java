package dev.tagjoin.internal.object;

import dev.tagjoin.internal.operator.io.RowFormat;
import dev.tagjoin.internal.plan.Arguments;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.SourceTagger;
import dev.tagjoin.source.TaskFunction;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What the user said about a source of records, with its files listed. */
public record SourceDefinition<T>(
    String name,
    List<Path> paths,
    OpenedSource<T> files,
    Functions<T> functions,
    @Nullable SourceTagger<? super String> tagger,
    int tag,
    Set<Flag> flags) {
  /** The user's functions of a record. */
  public record Functions<T>(
      @Nullable KeyExtractor<? super T> key,
      @Nullable KeyExtractor<? super String> lineKey,
      @Nullable KeyExtractor<? super T> sort,
      List<TaskFunction<? super T, Boolean>> filters) {}

  /** What is so of a source. */
  public enum Flag {
    /** It is a table that names key columns. */
    KEY_COLUMNS,

    /** One object may serve several rows. */
    REUSES_RECORDS,
    SKIPS_HEADER,
    /** The user has set up its input format. */
    CONFIGURED
  }

  boolean hasKey() {
    return functions.key != null || functions.lineKey != null || flags.contains(Flag.KEY_COLUMNS);
  }

  /** Whether its table's columns are its key, and no extractor. */
  boolean isKeyedByColumns() {
    return flags.contains(Flag.KEY_COLUMNS) && functions.key == null && functions.lineKey == null;
  }

  RowFormat format(Extraction<T> extraction, @Nullable TableKey columns, @Nullable TagClaim claim) {
    RecordStore<T> store = files.store();
    if (!(store instanceof LineStore)) {
      Arguments.require(
          tagger == null, "taggedBy serves sources of lines. For " + name + ", use filter(...).");
      Arguments.require(
          functions.lineKey == null,
          "lineKey serves sources of lines. For " + name + ", use key(...).");
      Arguments.require(
          !flags.contains(Flag.SKIPS_HEADER),
          "skipHeader serves sources of lines, and " + name + " is none.");
    }
    Arguments.require(
        !flags.contains(Flag.CONFIGURED) || store instanceof FormatStore,
        "configure serves an input format, and " + name + " has none.");
    Arguments.shippable(
        "the key extractor of " + name, functions.key == null ? functions.lineKey : functions.key);
    Arguments.shippable("the sort extractor of " + name, functions.sort);
    Arguments.shippable("a filter of " + name, functions.filters);
    return new TypedFormat<>(
        store,
        claim,
        functions.filters,
        extraction,
        functions.lineKey == null
            ? columns
            : new StoredKey.OfLine(
                new Extraction<>(
                    functions.lineKey,
                    null,
                    List.of(),
                    extraction.bounds(),
                    extraction.nullsMatch())));
  }
}
