package dev.tagjoin.internal.client.job;

import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.base.plan.Folders;
import dev.tagjoin.internal.base.plan.Plan;
import dev.tagjoin.internal.base.plan.Sizes;
import dev.tagjoin.internal.base.plan.TaskSpec;
import dev.tagjoin.internal.base.spec.Request;
import dev.tagjoin.internal.base.spec.SourceSpec;
import dev.tagjoin.internal.client.embedded.LeanDefaults;
import dev.tagjoin.internal.client.plan.HadoopSettings;
import dev.tagjoin.internal.client.plan.Machine;
import dev.tagjoin.internal.data.files.Storage;
import dev.tagjoin.internal.engine.lookup.BroadcastMapper;
import dev.tagjoin.internal.engine.packed.PackedMapper;
import dev.tagjoin.internal.engine.packed.PackedReducer;
import dev.tagjoin.internal.engine.shuffle.FilterMapper;
import dev.tagjoin.internal.engine.shuffle.Payload;
import dev.tagjoin.internal.engine.sorted.MergeSorter;
import dev.tagjoin.internal.engine.sorted.SortedMapper;
import dev.tagjoin.internal.engine.sorted.SortedReducer;
import dev.tagjoin.key.TagOrder;
import dev.tagjoin.option.Strategy;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.Credentials;

/** Configures the Hadoop jobs of one join. Whatever the user has set stays as it is. */
public final class JobBuilder {
  private static final int MAX_FILTER_SPLITS = 64;
  private static final int CHUNKS_PER_SPLIT = 4;

  private final JobConf conf;
  private final Machine machine;
  private final Request request;

  public JobBuilder(JobConf conf, Machine machine, Request request) {
    this.conf = conf;
    this.machine = machine;
    this.request = request;
  }

  public Job join(TaskSpec spec) throws IOException, InterruptedException {
    Plan plan = spec.plan();
    Job job = create(spec, "", plan.arrival(), plan.sizes().splitSize());
    job.setNumReduceTasks(plan.sizes().reducers());
    if (plan.strategy() == Strategy.BROADCAST) {
      job.setMapperClass(BroadcastMapper.class);
      return job;
    }
    boolean packed = plan.strategy() == Strategy.PACKED;
    job.setMapperClass(packed ? PackedMapper.class : SortedMapper.class);
    job.setReducerClass(packed ? PackedReducer.class : SortedReducer.class);
    TagOrder.primaryFirst().install(job);
    job.setPartitionerClass(Payload.Addressed.class);
    job.setMapOutputValueClass(Payload.class);
    tuneShuffle(job.getConfiguration(), plan.sizes());
    if (!packed) {
      HadoopSettings.suggest(job.getConfiguration(), "map.sort.class", MergeSorter.class.getName());
    }
    return job;
  }

  /** The job that writes parts of the Bloom filter into the spec's result folder. */
  public Job filter(TaskSpec spec) throws IOException, InterruptedException {
    long size =
        spec.plan().held().stream()
            .mapToLong(source -> request.listings().get(source).size())
            .sum();
    long splitSize =
        Math.max(4 << 20, size / (machine.isEmbedded() ? machine.slots() : MAX_FILTER_SPLITS) + 1);
    Job job = create(spec, " (Bloom filter)", spec.plan().held(), splitSize);
    job.setNumReduceTasks(0);
    job.setMapperClass(FilterMapper.class);
    return job;
  }

  private Job create(TaskSpec spec, String role, List<Integer> sources, long splitSize)
      throws IOException, InterruptedException {
    // The defaults name each store's committer, and the runner picks the job's without adding them.
    boolean runsHere =
        machine.isEmbedded()
            && spec.folders().work() != null
            && written(spec.folders()).stream().allMatch(Storage::isLocal);
    JobConf copy = new JobConf(runsHere ? LeanDefaults.withoutDefaults(conf) : conf);
    // YARN cancels a job's tokens when it ends, so each job gets its own.
    copy.setCredentials(new Credentials(conf.getCredentials()));
    Job job = Job.getInstance(copy);
    Configuration own = job.getConfiguration();
    spec.store(own);
    String names =
        spec.join().sources().stream().map(SourceSpec::name).collect(Collectors.joining(", "));
    HadoopSettings.suggest(
        own, "mapreduce.job.name", "tagjoin " + CharMatcher.is('$').replaceFrom(names, '_') + role);
    // With algorithm 2, an attempt that dies while it commits leaves its files beside its
    // successor's.
    HadoopSettings.suggest(own, "mapreduce.fileoutputcommitter.algorithm.version", 1);
    // Otherwise Hadoop warns every caller that is no Tool.
    own.setBoolean(Job.USED_GENERIC_PARSER, true);
    // Text is cut finer than a split so that splits come out even. A user's size is taken as it is.
    long chunkSize =
        request.tuning().splitSize() > 0
            ? request.tuning().splitSize()
            : splitSize / CHUNKS_PER_SPLIT + 1;
    AssignedInputFormat.setSplits(
        job,
        AssignedSplit.of(
            sources,
            request.listings(),
            splitSize,
            machine.isEmbedded() ? chunkSize : splitSize,
            own));
    job.setOutputFormatClass(JoinOutputFormat.class);
    StoreSettings.chooseCommitter(written(spec.folders()), own);
    job.setOutputKeyClass(NullWritable.class);
    job.setOutputValueClass(NullWritable.class);
    if (machine.isEmbedded()) {
      HadoopSettings.suggest(own, Machine.MAP_SLOTS, machine.slots());
      HadoopSettings.suggest(own, Machine.REDUCE_SLOTS, machine.slots());
      HadoopSettings.suggest(own, "mapreduce.client.completion.pollinterval", 10);
      HadoopSettings.suggest(own, "io.file.buffer.size", 1 << 16);
      // Its default refers to one of YARN's, which an embedded job does not load.
      HadoopSettings.suggest(own, "mapreduce.reduce.shuffle.fetch.retry.enabled", false);
    } else {
      JobJars.add(job, spec);
      requestTokens(job, spec.folders());
    }
    return job;
  }

  private void requestTokens(Job job, Folders folders) throws IOException {
    Stream<Path> inputs = request.listings().stream().flatMap(listing -> listing.paths().stream());
    Path[] roots =
        Stream.concat(inputs, written(folders).stream())
            .map(path -> new Path(path, "/"))
            .distinct()
            .toArray(Path[]::new);
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), roots, job.getConfiguration());
  }

  private static List<Path> written(Folders folders) {
    return Stream.of(folders.work(), folders.result(), folders.unmatched(), folders.rejects())
        .filter(Objects::nonNull)
        .toList();
  }

  private void tuneShuffle(Configuration own, Sizes sizes) {
    HadoopSettings.suggest(own, "mapreduce.task.io.sort.mb", (sizes.sortBuffer() >> 20) + 1);
    HadoopSettings.suggest(own, "mapreduce.map.sort.spill.percent", 0.99);
    // Hadoop's own budget is most of the heap, of which an embedded reducer has only a share.
    HadoopSettings.suggest(own, "mapreduce.reduce.shuffle.input.buffer.percent", 0.4);
    HadoopSettings.suggest(own, "mapreduce.reduce.input.buffer.percent", 0.9);
    HadoopSettings.suggest(own, "mapreduce.reduce.shuffle.merge.percent", 0.9);
    HadoopSettings.suggest(own, "mapreduce.task.io.sort.factor", 64);
    if (machine.isEmbedded()) {
      HadoopSettings.suggest(own, "mapreduce.reduce.memory.totalbytes", machine.taskHeap());
    }
  }
}
