package dev.tagjoin.internal.connector.lake;

import static dev.tagjoin.testing.IcebergTable.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.Table;
import dev.tagjoin.TableApply;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.IcebergTable;
import dev.tagjoin.testing.Rivals;
import dev.tagjoin.testing.WithLakes;
import dev.tagjoin.testing.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The snapshot that a run has committed, and those that tags and branches name. */
class SnapshotNamesTest extends WithLakes {
  @AfterEach
  void mendTheStore() {
    MockStore.reset();
  }

  @Test
  void everyReportNamesTheSnapshotThatWasCommitted() {
    IcebergTable ice = IcebergTable.create(work.fresh(), 2);
    TableSink sink = TableSink.folder(ice.folder());
    Path file = work.path("reports/report.json");
    Path page = work.path("reports/report.html");
    TableJoin rival = copy("k,v 1,theirs").writeTo(sink).append();
    JoinReport report =
        copy("k,v 2,mine")
            .writeTo(sink)
            .append()
            .report(file)
            .report(page)
            .onProgress(Rivals.beforeCommit(rival::run))
            .run();

    assertThat(report.snapshot()).hasValue(ice.snapshot());
    assertThat(report.toString()).endsWith("Committed snapshot " + ice.snapshot() + ".");
    assertThat(report.toJson()).contains("\"snapshot\" : \"" + ice.snapshot() + "\"");
    assertThat(report.toHtml()).contains(Long.toString(ice.snapshot()));
    assertThat(Workspace.read(file)).isEqualTo(report.toJson());
    assertThat(Workspace.read(page)).isEqualTo(report.toHtml());
    assertThat(Workspace.names(file.getParent()))
        .containsExactlyInAnyOrder("report.json", "report.html");
  }

  @Test
  void aRunThatCommitsNothingNamesNoSnapshot() {
    TableSink sink = TableSink.iceberg(work.fresh());
    assertThat(copy("k 1").writeTo(sink).run().snapshot()).isPresent();
    assertThat(copy("k").writeTo(sink).append().run().snapshot()).isEmpty();
    assertThat(report(copy("k 1")).toString()).doesNotContain("snapshot");
  }

  @Test
  void aStoreThatFailsAfterTheCommitLeavesTheRunAndItsReportSuccessful() {
    Path folder = work.fresh();
    Path file = work.path("reports/report.json");
    Configuration conf = MockStore.conf();
    TableSink sink = TableSink.iceberg(new Path("hdfs://nn" + folder.toUri().getPath()));
    copy("k 1").writeTo(sink).run(conf);
    File reports = Workspace.local(file.getParent());
    File moved = Workspace.local(work.path("moved"));
    MockStore.fault =
        publish -> {
          publish.run();
          Files.move(reports.toPath(), moved.toPath());
          Files.createFile(reports.toPath());
        };

    JoinReport report = copy("k 2").writeTo(sink).append().report(file).run(conf);

    assertThat(report.snapshot()).isPresent();
    assertThat(Workspace.read(work.path("moved/report.json")))
        .contains("\"status\" : \"succeeded\"");
  }

  /** The tag has the first row, the branch the first two, and main has the first and a third. */
  private IcebergTable branched() throws IOException {
    IcebergTable ice = IcebergTable.create(work.fresh(), 2);
    ice.append(row(1, "a"));
    long first = ice.snapshot();
    ice.table().manageSnapshots().createTag("march", first).createBranch("audit", first).commit();
    ice.table().newAppend().appendFile(ice.write(row(2, "b"))).toBranch("audit").commit();
    ice.table().updateSchema().renameColumn("v", "w").commit();
    ice.append(row(3, "c"));
    return ice;
  }

  @Test
  void aTagHasTheColumnsOfItsTimeAndABranchThoseOfToday() throws IOException {
    IcebergTable ice = branched();
    assertThat(read(ice.input().snapshot("march").where("v=a"))).isEqualTo("k,v 1,a");
    assertThat(read(ice.input().snapshot("audit").where("w!=c"))).isEqualTo("k,w 1,a 2,b");
    assertThat(read(ice.input().snapshot("main"))).isEqualTo("k,w 1,a 3,c");
    assertThat(
            report(copy(ice.input().snapshot("audit")))
                .inputs()
                .values()
                .iterator()
                .next()
                .snapshot())
        .hasValue(ice.table().snapshot("audit").snapshotId());
    assertThatThrownBy(() -> read(ice.input().snapshot("april")))
        .hasMessageContaining("are: main, audit, march");
  }

  @Test
  void changesToABranchNeverReachMain() throws IOException {
    IcebergTable ice = branched();
    ice.table().manageSnapshots().createBranch("twin", ice.snapshot()).commit();
    Function<String, TableApply> at =
        name ->
            TableJoin.apply(ice.input().snapshot(name).key("k"), table("k,w\n1,z\n"))
                .writeTo(TableSink.folder(ice.folder()))
                .overwrite();
    for (String name : List.of("audit", "march", "twin")) {
      assertThatThrownBy(() -> at.apply(name).run())
          .isInstanceOf(InvalidJoinException.class)
          .hasMessageContaining("commits only to its main branch");
    }
    at.apply("main").run();
    assertThat(read(ice.input())).isEqualTo("k,w 1,z 3,c");
  }

  @Test
  void aDeltaTableHasNoNames() {
    work.file("delta/_delta_log/00000000000000000000.json", "{}");
    assertThatThrownBy(() -> read(Table.at(work.path("delta")).snapshot("audit")))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("has no tags or branches");
  }
}
