package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.format.Avro;
import dev.tagjoin.format.Parquet;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.InputFiles;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.source.Codec;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.List;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each file below an input is read once and in one version, or the join names it and fails. */
class InputFilesTest extends InWorkspace {
  private static final Configuration CONF = new Configuration();

  private List<String> read(String input) {
    return lines(
        TableJoin.of(JoinType.ANTI, Table.at(work.path(input)).key("k"), table("k\n")).select("k"));
  }

  private java.nio.file.Path local(String name) {
    return Workspace.local(work.path(name)).toPath();
  }

  private void link(String name, String target) throws IOException {
    Files.createSymbolicLink(local(name), java.nio.file.Path.of(target));
  }

  private void assertRefused(String input, String... words) {
    assertThatThrownBy(() -> read(input))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void followsLinksAndReadsEachRealFileOnce() throws IOException {
    work.file("in/_day=1/a.csv", "k\n1\n");
    work.file("in/_temporary/a.csv", "k\nunfinished\n");
    work.file("outside/b.csv", "k\n2\n");
    link("in/Latest", "_day=1");
    link("in/self", ".");
    link("in/again", ".");
    link("in/b.csv", "../outside/b.csv");
    link("in/more", "../outside");

    assertThat(read("in")).containsExactly("k", "1", "2");
    assertThat(InputFiles.find("in", List.of(work.path("in/*")), CONF).files())
        .extracting(file -> file.getPath().getParent().getName())
        .containsExactly("_day=1", "in");
  }

  @Test
  void namesTheEntriesThatItCannotReach() throws Exception {
    work.file("in/a.csv", "k\n1\n");
    link("in/gone.csv", "nowhere");
    assertRefused("in", "gone.csv", "link to 'nowhere'");
    assertRefused("in/*.csv", "gone.csv");
    assertThat(read("in/a*")).containsExactly("k", "1");

    work.file("latin/a.csv", "k\n1\n");
    new ProcessBuilder("sh", "-c", "cp a.csv \"$(printf 'M\\344rz.csv')\"")
        .directory(local("latin").toFile())
        .start()
        .waitFor();
    assertRefused("latin", "rz.csv", "locale");
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/0.json,Delta",
    ".hoodie/hoodie.properties,Hudi",
    "metadata/v1.metadata.json,Iceberg"
  })
  void refusesTablesThatKeepRemovedRows(String log, String kind) {
    work.file("t/" + log, "{}");
    work.file("t/data/day=1/a.csv", "k\n1\n");

    for (String input :
        List.of(kind.equals("Hudi") ? "t" : "[t]", "t/*", "t/data", "t/data/day=1")) {
      assertRefused(input, kind);
    }
  }

  @Test
  void readsAMapFileWithoutItsIndexAndNamesWithColons() throws IOException {
    try (MapFile.Writer map =
        new MapFile.Writer(
            CONF,
            work.path("map"),
            MapFile.Writer.keyClass(Text.class),
            MapFile.Writer.valueClass(Text.class))) {
      map.append(new Text("a"), new Text("1"));
    }
    work.file("12:30/at 12:31.seq", Files.readAllBytes(local("map/data")));

    for (String input : List.of("map", "12:30")) {
      assertThat(unmatched(Source.sequenceFile("in", work.path(input), Text.class), () -> {}))
          .isEqualTo("1\n");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {".avro", ".parquet"})
  void readsRecordFilesWithColons(String suffix) throws IOException {
    Path written = work.path("rows" + suffix);
    inner("k\n1\n", "k\n1\n").writeTo(TableSink.file(written)).run();
    Path path = work.file("12:30/at 12:31" + suffix, Files.readAllBytes(local("rows" + suffix)));
    Source<GenericRecord> records =
        suffix.equals(".avro") ? Avro.source("in", path) : Parquet.source("in", path);

    assertThat(read("12:30")).containsExactly("k", "1");
    assertThat(unmatched(records, () -> {})).isEqualTo("{\"k\": \"1\"}\n");
  }

  @Test
  void failsIfAFileChangesAfterThePlanOrWhileItIsRead() throws IOException {
    Path path = work.file("a.csv", "k\n1\n");
    InputFile file = InputFile.of(Storage.of(path, CONF).getFileStatus(path));
    InputStream reading = file.open(CONF);
    assertThat(local("a.csv").toFile().setLastModified(file.modified() + 1)).isTrue();

    assertThatThrownBy(reading::close).isInstanceOf(BadRow.class).hasMessageContaining("changed");
    assertThatThrownBy(() -> file.open(CONF)).hasMessageContaining("changed");
    Files.delete(local("a.csv"));
    assertThatThrownBy(() -> file.open(CONF)).hasMessageContaining("removed");
  }

  @Test
  void holdsLinesAndInputFormatsToThePlan() {
    Path path = work.file("a.txt", "1\n2\n");
    File file = Workspace.local(path);
    for (Source<?> source :
        List.of(
            Source.lines("in", path, line -> line),
            Source.format(
                    "in", TextInputFormat::new, (at, line) -> line, Codec.writable(Text.class))
                .addPath(path))) {
      assertThatThrownBy(
              () -> unmatched(source, () -> file.setLastModified(file.lastModified() + 5)))
          .isInstanceOf(BadRowException.class)
          .hasMessageContainingAll("a.txt", "changed during the join");
    }
  }

  private interface Action extends Runnable, Serializable {}

  // The action runs in a task, for each row.
  private <T> String unmatched(Source<T> source, Action action) {
    source.key((row, key) -> key.putText(row.toString()));
    Source<String> none =
        Source.lines("none", work.file(""), line -> line).key((row, key) -> key.putText(row));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Join.of(JoinType.ANTI, source, none)
        .strategy(Strategy.BROADCAST)
        .select(
            row -> {
              action.run();
              return row.get(source);
            })
        .writeTo(Sink.lines(out))
        .run();
    return out.toString(UTF_8);
  }
}
