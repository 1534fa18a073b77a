package dev.tagjoin.source;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.key.TagOrder;
import dev.tagjoin.key.TaggedKey;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/**
 * A tagger and one key extractor for each tag, for a hand-written Mapper and Reducer. The client
 * calls {@code install}; the mapper calls {@link #installedIn} once and {@link #fill} for each
 * record.
 *
 * @param <T> the mapper's record
 */
public final class TaggedShuffle<T> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String SETTING = "tagjoin.shuffle";

  /** Names each record's source. */
  private final SourceTagger<? super T> tagger;

  /** The key extractors by tag. */
  private final List<KeyExtractor<? super T>> keys;

  /** The sort extractors by tag. */
  private final Map<Integer, KeyExtractor<? super T>> sorts = new HashMap<>();

  private transient TagOrder order = TagOrder.primaryFirst();
  private transient @Nullable KeyWriter scratch;

  private TaggedShuffle(SourceTagger<? super T> tagger, List<KeyExtractor<? super T>> keys) {
    this.tagger = tagger;
    this.keys = keys;
  }

  /** Returns a shuffle whose first extractor serves tag 0, the primary source, and so on. */
  @SafeVarargs
  public static <T> TaggedShuffle<T> of(
      SourceTagger<? super T> tagger, KeyExtractor<? super T>... keys) {
    return new TaggedShuffle<T>(tagger, List.of(keys));
  }

  /** Sets the order of the sources within a key. The default is primary first. */
  public TaggedShuffle<T> order(TagOrder order) {
    this.order = order;
    return this;
  }

  /** Sorts the rows of one source within each key. */
  public TaggedShuffle<T> sortedBy(int tag, KeyExtractor<? super T> sort) {
    checkArgument(tag >= 0 && tag < keys.size(), "There is no key extractor for tag %s.", tag);
    sorts.put(tag, sort);
    return this;
  }

  /** Sets the job's map output key, partitioner and comparators, and ships the extractors. */
  public void install(Job job) throws IOException {
    ship(job.getConfiguration());
    order.install(job);
  }

  /** Does the same for a job on the old {@code mapred} API. */
  public void install(JobConf job) throws IOException {
    ship(job);
    order.install(job);
  }

  private void ship(Configuration conf) throws IOException {
    requireShippable("the tagger", tagger);
    for (int tag = 0; tag < keys.size(); tag++) {
      requireShippable("the key extractor of tag " + tag, keys.get(tag));
    }
    sorts.forEach((tag, sort) -> requireShippable("the sort extractor of tag " + tag, sort));
    Shipping.put(conf, SETTING, this);
  }

  private static void requireShippable(String role, Object part) {
    String obstacle = Shipping.obstacle(role, part);
    if (obstacle != null) {
      throw new InvalidJoinException(obstacle);
    }
  }

  /** Returns a task's own copy of the installed shuffle, configured. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The mapper knows its records.
  public static <T> TaggedShuffle<T> installedIn(Configuration conf) {
    TaggedShuffle<T> shuffle;
    try {
      shuffle = Shipping.get(conf, SETTING, TaggedShuffle.class);
    } catch (IOException e) {
      // The old API's configure method can throw nothing checked.
      throw new UncheckedIOException(e);
    }
    shuffle.tagger.configure(conf);
    shuffle.keys.forEach(key -> key.configure(conf));
    shuffle.sorts.values().forEach(sort -> sort.configure(conf));
    return shuffle;
  }

  /**
   * Sets {@code key} for a record of {@code file}.
   *
   * @return false if the key has a null part; under SQL's rules such a record matches nothing
   * @throws IOException if the record belongs to no source or an extractor fails
   */
  public boolean fill(TaggedKey key, T record, Path file) throws IOException {
    if (scratch == null) {
      scratch = new KeyWriter();
    }
    try {
      int tag = tagger.tag(record, file);
      checkArgument(tag >= 0 && tag < keys.size(), "it belongs to no source");
      keys.get(tag).extract(record, scratch.clear());
      key.set(scratch, tag);
      boolean matchable = !scratch.hasNull();
      KeyExtractor<? super T> sort = sorts.get(tag);
      if (sort != null) {
        sort.extract(record, scratch.clear());
        key.setSortPart(scratch);
      }
      return matchable;
    } catch (Exception e) {
      throw new IOException("Cannot read the record '" + record + "' in " + file + ": " + e, e);
    }
  }
}
