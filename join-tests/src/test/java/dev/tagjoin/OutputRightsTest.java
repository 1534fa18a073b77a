package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An output keeps the mode, group, owner and ACLs that its owner gave it. */
@EnabledOnOs(OS.LINUX)
class OutputRightsTest extends InWorkspace {
  private static final int TEAM = 4321;
  private static final int OWNER = 1234;

  enum Way {
    APPEND(TableJoin::append),
    PARTITIONS(TableJoin::overwritePartitions),
    WHOLE(TableJoin::overwrite),
    ALL(TableJoin::overwriteAll);

    private final UnaryOperator<TableJoin> mode;

    Way(UnaryOperator<TableJoin> mode) {
      this.mode = mode;
    }
  }

  private Path oldTable() {
    work.file("home/t/_SUCCESS", "");
    work.file("home/t/day=mon/part-00000.csv", "k\n1\n");
    return work.path("home/t");
  }

  private TableJoin write(Path out, Way way) {
    return way.mode.apply(
        TableJoin.of(JoinType.LEFT, table("k,day\n2,mon\n3,tue\n"), table("k\n"))
            .writeTo(TableSink.folder(out).partitionBy("day")));
  }

  private TableApply applyTo(Path file) {
    return TableJoin.apply(Table.at(file).key("k"), table("k,v\n2,b\n"))
        .writeTo(TableSink.file(file))
        .overwrite();
  }

  private static List<java.nio.file.Path> tree(Path root) throws IOException {
    try (Stream<java.nio.file.Path> entries = Files.walk(Workspace.local(root).toPath())) {
      return entries.toList();
    }
  }

  private static void set(Path root, String attribute, int ofFolders, int ofFiles)
      throws IOException {
    for (java.nio.file.Path entry : tree(root)) {
      Files.setAttribute(
          entry, "unix:" + attribute, Files.isDirectory(entry) ? ofFolders : ofFiles);
    }
  }

  private static int get(java.nio.file.Path entry, String attribute) throws IOException {
    int value = (Integer) Files.getAttribute(entry, "unix:" + attribute);
    return attribute.equals("mode") ? value & 07777 : value;
  }

  private static void assertAll(Path root, String attribute, int ofFolders, int ofFiles)
      throws IOException {
    for (java.nio.file.Path entry : tree(root)) {
      assertThat(get(entry, attribute))
          .as("%s of %s", attribute, entry)
          .isEqualTo(Files.isDirectory(entry) ? ofFolders : ofFiles);
    }
  }

  private String shell(String script) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder("sh", "-c", script)
            .directory(Workspace.local(work.path("home")))
            .start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    assumeTrue(process.waitFor() == 0, "needs setfacl, a file system with ACLs, or root");
    return out;
  }

  @ParameterizedTest
  @EnumSource(Way.class)
  void aTableKeepsItsModes(Way way) throws IOException {
    Path out = oldTable();
    set(out, "mode", 02770, 0660);

    write(out, way).run();

    assertThat(Workspace.names(out)).containsExactly("_SUCCESS", "day=mon", "day=tue");
    assertAll(out, "mode", 02770, 0660);
  }

  @ParameterizedTest
  @EnumSource(Way.class)
  void aTableKeepsItsGroupAndOwner(Way way) throws IOException {
    assumeTrue(
        "root".equals(System.getProperty("user.name")), "needs the right to give files away");
    Path out = oldTable();
    set(out, "gid", TEAM, TEAM);
    set(out, "uid", OWNER, OWNER);

    write(out, way).run();

    assertAll(out, "gid", TEAM, TEAM);
    assertAll(out, "uid", OWNER, OWNER);
  }

  @ParameterizedTest
  @EnumSource(Way.class)
  void aTableKeepsItsAcls(Way way) throws Exception {
    Path out = oldTable();
    shell("chmod -R go= t && setfacl -R -m u:1234:rX t && setfacl -d -m u:77:r t");
    String ofRoot = shell("getfacl -cn t");
    String ofFolder = shell("getfacl -cn t/day=mon");
    String ofFile = shell("getfacl -cn t/_SUCCESS");

    write(out, way).run();

    assertThat(shell("getfacl -cn t")).isEqualTo(ofRoot);
    assertThat(shell("getfacl -cn t/day=mon")).isEqualTo(ofFolder);
    assertThat(shell("getfacl -cn t/day=tue")).contains("user:1234:r-x", "group::---");
    for (java.nio.file.Path entry : tree(out)) {
      if (Files.isRegularFile(entry)) {
        assertThat(shell("getfacl -cnp '" + entry + "'")).as("%s", entry).isEqualTo(ofFile);
      }
    }
  }

  @Test
  void aFileKeepsItsMode() throws IOException {
    Path file = work.file("home/t.csv", "k,v\n1,a\n");
    set(file, "mode", 0, 0600);

    applyTo(file).run();

    assertThat(Workspace.read(file)).contains("2,b");
    assertAll(file, "mode", 0, 0600);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"setfacl -m u:1234:rw,g::- t.csv", "chmod 640 t.csv; setfacl -d -m u:77:r ."})
  void aFileKeepsItsAclAndGainsNone(String setUp) throws Exception {
    Path file = work.file("home/t.csv", "k,v\n1,a\n");
    String before = shell(setUp + " && getfacl -cn t.csv");

    applyTo(file).run();

    assertThat(shell("getfacl -cn t.csv")).isEqualTo(before);
  }

  @Test
  void aPartIsNoMoreReadableThanAnyThatItReplaces() throws IOException {
    Path out = oldTable();
    set(out, "mode", 0755, 0644);
    set(work.file("home/t/day=mon/part-00001.csv", "k\n5\n"), "mode", 0, 0600);

    write(out, Way.WHOLE).run();

    assertAll(new Path(out, "day=mon"), "mode", 0755, 0600);
  }

  @Test
  void aPrivatePartitionStaysPrivateWhenItIsCutFiner() throws IOException {
    Path out = oldTable();
    set(out, "mode", 0755, 0600);
    Path open = work.file("home/t/day=tue/part-00000.csv", "k\n5\n");
    set(open, "mode", 0, 0644);
    assertThat(Workspace.local(open).setLastModified(System.currentTimeMillis() + 9000)).isTrue();

    TableJoin.of(JoinType.LEFT, table("k,day,v\n1,mon,a\n5,tue,a\n"), table("k\n"))
        .writeTo(TableSink.folder(out).partitionBy("day", "v"))
        .overwrite()
        .run();

    assertAll(new Path(out, "day=mon"), "mode", 0755, 0600);
    assertAll(new Path(out, "day=tue"), "mode", 0755, 0644);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"setfacl -m u:1234:--- t/part-1.csv", "chmod 640 t/*; chgrp 4321 t/part-1.csv"})
  void partsWithOtherReadersAreNotMixed(String setUp) throws Exception {
    Path table = work.file("home/t/part-0.csv", "k,v\n1,a\n").getParent();
    work.file("home/t/part-1.csv", "k,v\n3,c\n");
    shell(setUp);

    assertThatThrownBy(
            TableJoin.apply(Table.at(table).key("k"), table("k,v\n2,b\n"))
                    .writeTo(TableSink.folder(table))
                    .overwrite()
                ::run)
        .hasMessageContaining("different people may read");
  }

  @Test
  void aNewPartitionBesideSealedOnesCanBeFilled() throws IOException {
    Path out = oldTable();
    set(new Path(out, "day=mon"), "mode", 0550, 0440);

    TableJoin.of(JoinType.LEFT, table("k,day\n3,tue\n"), table("k\n"))
        .writeTo(TableSink.folder(out).partitionBy("day"))
        .append()
        .run();

    assertAll(new Path(out, "day=tue"), "mode", 0750, 0440);
  }

  @ParameterizedTest
  @EnumSource(Way.class)
  void anEmptyFolderHandsOnItsRights(Way way) throws IOException {
    Path out = work.path("t");
    Files.createDirectory(Workspace.local(out).toPath());
    set(out, "mode", 0700, 0);

    write(out, way).run();

    assertAll(out, "mode", 0700, 0600);
  }

  @ParameterizedTest
  @EnumSource(Way.class)
  void stagedRowsLieBehindAPrivateFolder(Way way) throws IOException {
    Path out = oldTable();
    set(out, "mode", 0700, 0600);
    List<java.nio.file.Path> staged = new ArrayList<>();

    write(out, way)
        .onProgress(
            share -> {
              if (share == 1) {
                assertThatCode(() -> staged.addAll(partsThatOthersCannotReach()))
                    .doesNotThrowAnyException();
              }
            })
        .run();

    assertThat(staged).anyMatch(part -> part.toString().contains("day=tue"));
  }

  private List<java.nio.file.Path> partsThatOthersCannotReach() throws IOException {
    java.nio.file.Path home = Workspace.local(work.path("home")).toPath();
    List<java.nio.file.Path> parts =
        tree(work.path("home")).stream()
            .filter(entry -> entry.getFileName().toString().startsWith("part-"))
            .toList();
    for (java.nio.file.Path part : parts) {
      int othersEnter = 0011;
      for (java.nio.file.Path above = part.getParent();
          !above.equals(home);
          above = above.getParent()) {
        othersEnter &= get(above, "mode");
      }
      assertThat(othersEnter).as("%s", part).isZero();
    }
    return parts;
  }
}
