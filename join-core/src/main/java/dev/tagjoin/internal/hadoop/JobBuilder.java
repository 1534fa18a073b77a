package dev.tagjoin.internal.hadoop;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.exchange.packed.BucketedMapper;
import dev.tagjoin.internal.exchange.packed.PackedMapper;
import dev.tagjoin.internal.exchange.packed.PackedReducer;
import dev.tagjoin.internal.exchange.shuffle.FilterMapper;
import dev.tagjoin.internal.exchange.shuffle.Payload;
import dev.tagjoin.internal.exchange.sorted.MergeSorter;
import dev.tagjoin.internal.exchange.sorted.SortedMapper;
import dev.tagjoin.internal.exchange.sorted.SortedReducer;
import dev.tagjoin.internal.hadoop.commit.Committers;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.planner.HadoopSettings;
import dev.tagjoin.internal.planner.JobInput;
import dev.tagjoin.internal.planner.Machine;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.task.LookupMapper;
import dev.tagjoin.internal.task.TaskSpec;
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
import org.apache.hadoop.security.Credentials;

/** Configures the Hadoop jobs of one join. Whatever the user has set stays as it is. */
public record JobBuilder(Platform platform, Request request) {
  private static final int MAX_FILTER_SPLITS = 64;
  private static final int CHUNKS_PER_SPLIT = 16;

  public Job join(TaskSpec spec, List<JobInput> readings) throws IOException, InterruptedException {
    Exchange exchange = spec.exchange();
    // The defaults name each store's committer, and the local runner picks the job's without adding
    // them.
    boolean plain =
        exchange.shuffles()
            && spec.folders().work() != null
            && written(spec.folders()).stream().allMatch(Storage::isLocal);
    Job job =
        create(
            platform.jobSettings(plain),
            spec,
            "",
            JobInput.together(readings, spec.steps()),
            exchange.sizes().splitSize());
    job.setNumReduceTasks(exchange.sizes().reducers());
    if (!exchange.shuffles()) {
      job.setMapperClass(
          exchange.strategy() == Strategy.BUCKETED ? BucketedMapper.class : LookupMapper.class);
      return job;
    }
    boolean packed = exchange.strategy() == Strategy.PACKED;
    job.setMapperClass(packed ? PackedMapper.class : SortedMapper.class);
    job.setReducerClass(packed ? PackedReducer.class : SortedReducer.class);
    TagOrder.of(Ints.toArray(exchange.arrival())).install(job);
    job.setMapOutputValueClass(Payload.class);
    tuneShuffle(job.getConfiguration(), exchange.sizes());
    if (!packed) {
      HadoopSettings.suggest(job.getConfiguration(), "map.sort.class", MergeSorter.class.getName());
    }
    return job;
  }

  /** Returns the job that writes parts of the Bloom filter into the spec's result folder. */
  public Job filter(TaskSpec spec, List<JobInput> buildInputs)
      throws IOException, InterruptedException {
    Machine machine = platform.machine();
    long size = buildInputs.stream().mapToLong(reading -> reading.listing().size()).sum();
    long splitSize =
        Math.max(4 << 20, size / (machine.isEmbedded() ? machine.slots() : MAX_FILTER_SPLITS) + 1);
    Job job = create(platform.conf(), spec, " (Bloom filter)", buildInputs, splitSize);
    job.setNumReduceTasks(0);
    job.setMapperClass(FilterMapper.class);
    return job;
  }

  private Job create(
      Configuration settings, TaskSpec spec, String role, List<JobInput> readings, long splitSize)
      throws IOException, InterruptedException {
    JobConf copy = new JobConf(settings);
    // YARN cancels a job's tokens when it ends, so each job gets its own.
    copy.setCredentials(new Credentials(platform.conf().getCredentials()));
    Job job = Job.getInstance(copy);
    Configuration own = job.getConfiguration();
    spec.store(own);
    if (spec.folders().deferredMark() != null) {
      Committers.defer(requireNonNull(spec.folders().result()), spec.folders().deferredMark(), own);
    }
    String names =
        spec.steps().stream()
            .flatMap(step -> request.steps().get(step.index()).inputs().stream())
            .map(Request.Input::name)
            .collect(Collectors.joining(", "));
    HadoopSettings.suggest(
        own, "mapreduce.job.name", "tagjoin " + CharMatcher.is('$').replaceFrom(names, '_') + role);
    // With algorithm 2, an attempt that dies while it commits leaves its files beside its
    // successor's.
    HadoopSettings.suggest(own, "mapreduce.fileoutputcommitter.algorithm.version", 1);
    // Otherwise Hadoop warns every caller that is no Tool.
    own.setBoolean(Job.USED_GENERIC_PARSER, true);
    // Text is cut finer than a split so that splits come out even. A user's size is taken as it is.
    long asked = request.steps().get(0).tuning().splitSize();
    long chunkSize = asked > 0 ? asked : splitSize / CHUNKS_PER_SPLIT + 1;
    AssignedInputFormat.setSplits(
        job,
        spec.exchange().strategy() == Strategy.BUCKETED
            ? AssignedSplit.ofBuckets(readings, splitSize, own)
            : AssignedSplit.of(
                readings, splitSize, platform.machine().isEmbedded() ? chunkSize : splitSize, own),
        spec.folders().work() != null);
    job.setOutputFormatClass(JoinOutputFormat.class);
    StoreSettings.chooseCommitter(written(spec.folders()), own);
    job.setOutputKeyClass(NullWritable.class);
    job.setOutputValueClass(NullWritable.class);
    Stream<Path> inputs = readings.stream().flatMap(reading -> reading.listing().paths().stream());
    platform.equip(job, spec, Stream.concat(inputs, written(spec.folders()).stream()).toList());
    return job;
  }

  private static List<Path> written(Folders folders) {
    return Stream.of(folders.work(), folders.result(), folders.unmatched(), folders.rejects())
        .filter(Objects::nonNull)
        .toList();
  }

  private static void tuneShuffle(Configuration own, Sizes sizes) {
    HadoopSettings.suggest(own, "mapreduce.task.io.sort.mb", (sizes.sortBuffer() >> 20) + 1);
    HadoopSettings.suggest(own, "mapreduce.map.sort.spill.percent", 0.99);
    // Hadoop's own budget is most of the heap, of which an embedded reducer has only a share.
    HadoopSettings.suggest(
        own, "mapreduce.reduce.shuffle.input.buffer.percent", Sizes.SHUFFLE_INPUT_SHARE);
    HadoopSettings.suggest(own, "mapreduce.reduce.input.buffer.percent", 0.9);
    HadoopSettings.suggest(own, "mapreduce.reduce.shuffle.merge.percent", 0.9);
    HadoopSettings.suggest(own, "mapreduce.task.io.sort.factor", 64);
  }
}
