package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.column.PlanTables;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.context.Guesses;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.plan.rule.Rule;
import dev.tagjoin.internal.planner.InputSamples;
import dev.tagjoin.internal.planner.JobPlanner;
import dev.tagjoin.internal.planner.Machine;
import dev.tagjoin.internal.task.SourceScan;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.testing.InWorkspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.Test;

/** How much the planner reads of a large table in columns. */
class SamplingTest extends InWorkspace {
  /** A small file that passes for such a table, and notes how many windows it is asked for. */
  private record Costly(Listing file, List<Integer> asked) implements Listing {
    @Override
    public List<Path> paths() {
      return file.paths();
    }

    @Override
    public long size() {
      return 1 << 30;
    }

    @Override
    public List<Chunk> chunks(long chunkSize) throws IOException, InterruptedException {
      return file.chunks(chunkSize);
    }

    @Override
    public List<Chunk> windows(int count) throws IOException, InterruptedException {
      asked.add(count);
      return file.windows(count);
    }

    @Override
    public boolean hasCostlyWindows() {
      return true;
    }
  }

  private TableJoin join() {
    String rows =
        IntStream.range(0, 100_000)
            .mapToObj(row -> row + "," + row % 10)
            .collect(Collectors.joining("\n", "k,digit\n", "\n"));
    return TableJoin.of(JoinType.LEFT, table(rows), table("k\n7\n"))
        .writeTo(TableSink.folder(work.fresh()));
  }

  static Request bound(TableJoin join, Configuration conf) throws Exception {
    RunContext run = RunContext.alone(conf);
    LogicalPlan plan = Rule.pushDown(join.plan());
    return join.bind(plan, new PlanTables(plan, run).open(plan), run);
  }

  private static List<Integer> windowsOfLeft(TableJoin join) throws Exception {
    Configuration conf = new Configuration();
    Request real = bound(join, conf);
    Request.Step step = real.steps().get(0);
    Request.Input left = step.inputs().get(0);
    Costly costly = new Costly(left.listing(), new ArrayList<>());
    List<Request.Input> inputs =
        List.of(
            new Request.Input(left.name(), left.paths(), left.key(), costly), step.inputs().get(1));
    Request request =
        Request.aside(
            new Request.Step(step.join(), inputs, step.leftKey(), step.tuning(), List.of()),
            real.output());
    Machine machine = new Machine(1, 1 << 28, 0);
    InputSamples samples =
        new InputSamples(request, machine, TaskContext.forClient(Job.getInstance(conf)));
    new JobPlanner(request, machine, samples, true, Guesses.ALL).plan(0, null);
    return costly.asked();
  }

  @Test
  void aGlanceServesALookup() throws Exception {
    assertThat(windowsOfLeft(join())).containsExactly(2);
  }

  @Test
  void aShuffleLooksCloser() throws Exception {
    assertThat(windowsOfLeft(join().strategy(Strategy.PACKED))).containsExactly(2, 64);
  }

  @Test
  void soDoesAFilterThatLeavesFewRows() throws Exception {
    assertThat(windowsOfLeft(join().where("digit=3"))).containsExactly(2, 64);
  }

  @Test
  void keysCanBeReadWithoutTheOtherColumns() throws Exception {
    Configuration conf = new Configuration();
    Request.Step step = bound(join().where("digit=3"), conf).steps().get(0);
    KeyedInput keys = step.join().sources().get(0).input().keysOnly();
    SourceScan scan = new SourceScan(keys, TaskContext.forClient(Job.getInstance(conf)), () -> {});
    List<String> read = new ArrayList<>();

    for (Chunk chunk : step.inputs().get(0).listing().chunks(1 << 30)) {
      scan.read(
          chunk,
          Long.MAX_VALUE,
          batch -> {
            assertThat(batch.rows.columns).isEmpty();
            for (int row = 0; row < batch.size(); row++) {
              read.add(batch.keys.cell(row, new Slice()).text());
            }
            return true;
          });
    }

    assertThat(read)
        .isEqualTo(IntStream.range(0, 10_000).mapToObj(row -> "" + (10 * row + 3)).toList());
  }
}
