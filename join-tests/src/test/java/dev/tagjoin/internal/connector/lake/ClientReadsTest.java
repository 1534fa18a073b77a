package dev.tagjoin.internal.connector.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.internal.connector.Connectors;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.TableOptions;
import dev.tagjoin.internal.connector.sign.LogSign;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.storage.ForklessFileSystem;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinPlan;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.DeltaLog;
import dev.tagjoin.testing.IcebergTable;
import dev.tagjoin.testing.WithLakes;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Watches which data files of a lake table the client opens. */
class ClientReadsTest extends WithLakes {
  /** The planner samples 64 places, and takes the largest file's footer for all. */
  private static final int MOST_FOR_A_PLAN = 65;

  private static final Set<String> BY_CLIENT = ConcurrentHashMap.newKeySet();
  private static final Set<String> BY_TASKS = ConcurrentHashMap.newKeySet();

  /** The local disk, which notes who opens each data file. */
  public static final class Watching extends ForklessFileSystem {
    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
      if (file.getName().startsWith("rows-")) {
        boolean isTask =
            StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().endsWith("Mapper")));
        (isTask ? BY_TASKS : BY_CLIENT).add(file.getName());
      }
      return super.open(file, bufferSize);
    }
  }

  private final Configuration conf = new Configuration();

  @BeforeEach
  void watch() {
    conf.set("fs.file.impl", Watching.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    BY_CLIENT.clear();
    BY_TASKS.clear();
  }

  /** Returns a table of so many files, each with the keys from 0 to 99. */
  private Path create(LogSign kind, int count) throws Exception {
    Path folder = work.fresh();
    List<Path> files =
        IntStream.range(0, count).mapToObj(index -> new Path(folder, "rows-" + index)).toList();
    long size =
        parquet(
            files.get(0),
            "SELECT k::int k, 'v' v FROM range(100) t(k)",
            ", FIELD_IDS {k: 1, v: 2}");
    for (Path file : files.subList(1, count)) {
      Files.copy(Workspace.local(files.get(0)).toPath(), Workspace.local(file).toPath());
    }
    if (kind == LogSign.DELTA) {
      DeltaLog.create(folder, "k integer", "v string");
      DeltaLog.add(folder, files);
      return folder;
    }
    AppendFiles append = IcebergTable.create(folder, 2).table().newAppend();
    for (Path file : files) {
      append.appendFile(
          DataFiles.builder(PartitionSpec.unpartitioned())
              .withPath(file.toString())
              .withFormat("parquet")
              .withFileSizeInBytes(size)
              .withRecordCount(100)
              .build());
    }
    append.commit();
    return folder;
  }

  @ParameterizedTest
  @CsvSource({"ICEBERG,100", "ICEBERG,400", "DELTA,100", "DELTA,400"})
  void listingOpensNoFileAndPlanningOnlyItsSample(LogSign kind, int files) throws Exception {
    Path folder = create(kind, files);

    InputTable listed =
        Connectors.read(
            "t", new TableOptions(List.of(folder), Settings.NONE), RunContext.alone(conf));
    assertThat(listed.listing().chunks(500)).hasSizeGreaterThanOrEqualTo(files);
    assertThat(BY_CLIENT).isEmpty();

    JoinReport report =
        TableJoin.of(JoinType.INNER, Table.at(folder).key("k"), table("k,w\n7,a\n"))
            .writeTo(TableSink.folder(work.fresh()))
            .run(conf);

    assertThat(report.outputRows()).isEqualTo(files);
    assertThat(BY_TASKS).hasSize(files);
    assertThat(BY_CLIENT).isNotEmpty().hasSizeLessThanOrEqualTo(MOST_FOR_A_PLAN);
  }

  @Test
  void aTableThatOutgrowsALookupIsLeftToTheTasks() throws Exception {
    Table large = Table.at(create(LogSign.ICEBERG, 400)).key("k");

    JoinPlan plan =
        TableJoin.of(JoinType.INNER, large, large.copy())
            .memory(1 << 16)
            .writeTo(TableSink.folder(work.fresh()))
            .explain(conf);

    assertThat(plan.strategy()).isEqualTo(Strategy.PACKED);
    assertThat(BY_CLIENT).hasSizeLessThanOrEqualTo(MOST_FOR_A_PLAN);
  }

  /** The client cuts a file without knowing where its row groups start. */
  @ParameterizedTest
  @ValueSource(longs = {3_000, 20_000, 70_000})
  void splitsOfAnySizeShareAFilesRowGroupsOut(long splitSize) throws Exception {
    Path folder = work.fresh();
    Path file = new Path(folder, "groups.parquet");
    parquet(file, "SELECT k FROM range(30000) t(k)", ", ROW_GROUP_SIZE 2048");
    DeltaLog.create(folder, "k long");
    DeltaLog.add(folder, List.of(file));

    assertThat(lines(copy(Table.at(folder)).splitSize(splitSize)))
        .hasSize(30_001)
        .doesNotHaveDuplicates();
  }
}
