package dev.tagjoin.key;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.internal.key.TaggedLayout;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;

/** The order in which the sources of one key reach a reducer. Tag 0 is the primary source. */
public final class TagOrder {
  private static final String SETTING = "tagjoin.tag.order";
  private static final int TAGS = TaggedLayout.MAX_TAG + 1;

  private final int[] first;

  private TagOrder(int[] first) {
    this.first = first;
  }

  /** Returns the default order: by ascending tag. */
  public static TagOrder primaryFirst() {
    return of(0);
  }

  /** Returns the order with tag 0 after all others. */
  public static TagOrder primaryLast() {
    return of(IntStream.range(1, TAGS).toArray());
  }

  /** Returns the order that starts with these tags; any others follow, ascending. */
  public static TagOrder of(int... tags) {
    checkArgument(
        Arrays.stream(tags).filter(tag -> tag >= 0 && tag < TAGS).distinct().count() == tags.length,
        "Tags are distinct and from 0 to 127, unlike %s.",
        Arrays.toString(tags));
    return new TagOrder(tags.clone());
  }

  /** Sets a job's map output key, partitioner, sort comparator and grouping comparator. */
  public void install(Job job) {
    store(job.getConfiguration());
    job.setMapOutputKeyClass(TaggedKey.class);
    job.setPartitionerClass(KeyPartitioner.class);
    job.setSortComparatorClass(SortComparator.class);
    job.setGroupingComparatorClass(GroupingComparator.class);
  }

  /** Does the same for a job on the old {@code mapred} API. */
  public void install(JobConf job) {
    store(job);
    job.setMapOutputKeyClass(TaggedKey.class);
    job.setPartitionerClass(KeyPartitioner.class);
    job.setOutputKeyComparatorClass(SortComparator.class);
    job.setOutputValueGroupingComparator(GroupingComparator.class);
  }

  private void store(Configuration conf) {
    conf.set(
        SETTING, Arrays.stream(first).mapToObj(Integer::toString).collect(Collectors.joining(",")));
  }

  /** Each tag's place in the order stored in {@code conf}. */
  static int[] ranks(Configuration conf) {
    int[] ranks = new int[TAGS];
    Arrays.setAll(ranks, tag -> TAGS + tag);
    int rank = 0;
    for (int tag : conf.getInts(SETTING)) {
      ranks[tag] = rank++;
    }
    return ranks;
  }
}
