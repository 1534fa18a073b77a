package dev.tagjoin;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.testing.Field;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.StoredPeer;
import dev.tagjoin.testing.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** After an apply in place, other code reads the same rows, types, metadata and rights. */
class InPlacePropertyTest extends InWorkspace {
  private static final long SEED = Long.getLong("seed", 1);
  private static final List<String> FOLDERS =
      List.of("m=03/p=", "m=03/p=a%20b", "m=11/p=__HIVE_DEFAULT_PARTITION__");

  /** Each codec of each format, as a file and as a partitioned folder in turn. */
  static Stream<Arguments> tables() {
    List<String> ofText = List.of("", "gz", "bz2", "zst", "lz4", "deflate", "snappy");
    return ImmutableMap.of(
            Peer.CSV, ofText,
            Peer.JSONL, ofText,
            Peer.PARQUET, List.of("uncompressed", "snappy", "gzip", "zstd", "lz4_raw"),
            Peer.ORC, List.of("NONE", "SNAPPY", "ZLIB", "ZSTD", "LZ4", "LZO"),
            Peer.AVRO, List.of("null", "snappy", "deflate", "zstandard", "bzip2", "xz"))
        .entrySet()
        .stream()
        .flatMap(
            format ->
                format.getValue().stream()
                    .map(
                        codec ->
                            Arguments.of(
                                new StoredPeer(format.getKey(), codec),
                                (format.getValue().indexOf(codec)
                                            + format.getKey().ordinal()
                                            + SEED)
                                        % 2
                                    == 0)));
  }

  /** The rows by their folder and key, and all that is said of the files of each folder. */
  private record State(Map<String, Object> rows, Set<String> facts) {
    void assertSameAs(State expected) {
      assertThat(Sets.symmetricDifference(facts, expected.facts)).isEmpty();
      assertThat(Sets.symmetricDifference(rows.entrySet(), expected.rows.entrySet())).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("tables")
  void onlyTheChangedValueDiffers(StoredPeer format, boolean isFolder)
      throws IOException, SQLException {
    Random random = new Random(SEED * 1000 + format.toString().hashCode());
    List<Field> columns =
        new ArrayList<>(
            List.of(Field.of("k", Field.Sort.STRING), Field.of("v", Field.Sort.STRING)));
    IntStream.range(0, 5).forEach(column -> columns.add(Field.random("" + column, 2, random)));
    Field row = Field.of("row", Field.Sort.STRUCT, columns.toArray(Field[]::new));
    Path table = work.path(isFolder ? "table" : "table" + format.suffix());
    int keys = 0;
    for (String folder : isFolder ? FOLDERS : List.of("")) {
      List<Map<String, @Nullable Object>> rows = new ArrayList<>();
      for (int count = 0; count < 6; count++) {
        rows.add(new LinkedHashMap<>(row.drawRow(true, random)));
        rows.get(count).put("k", "key" + keys++);
      }
      format.store(
          format.peer().write(row, rows, work.fresh()),
          isFolder ? work.path("table/" + folder + "/part-0" + format.suffix()) : table);
    }
    for (File each : walk(table)) {
      Files.setPosixFilePermissions(
          each.toPath(),
          PosixFilePermissions.fromString(each.isFile() ? "rw-r-----" : "rwxr-x---"));
    }
    giveAway(table);
    State before = stateOf(table, format, row);

    apply(table, "k\n", random);
    stateOf(table, format, row).assertSameAs(before);

    apply(table, "k,v\nkey1,new\n", random);
    before.rows.replaceAll(
        (place, values) -> {
          Map<Object, @Nullable Object> changed = new HashMap<>((Map<?, ?>) values);
          changed.put("v", "new");
          return place.endsWith(" key1") ? changed : values;
        });
    stateOf(table, format, row).assertSameAs(before);
  }

  /** Gives the table another owner and group, where this user may. */
  private static void giveAway(Path table) throws IOException {
    for (File each : walk(table)) {
      if (Files.getAttribute(each.toPath(), "unix:uid").equals(0)) {
        Files.setAttribute(each.toPath(), "unix:uid", 1);
        Files.setAttribute(each.toPath(), "unix:gid", 2);
      }
    }
  }

  private void apply(Path table, String changes, Random random) {
    TableJoin.apply(Table.at(table).key("k"), table(changes))
        .keepOnNull()
        .strategy(random.nextInt(6) == 0 ? Strategy.PACKED : Strategy.BROADCAST)
        .writeTo(TableSink.folder(table))
        .overwrite()
        .run();
  }

  private static List<File> walk(Path table) throws IOException {
    try (Stream<java.nio.file.Path> all = Files.walk(Workspace.local(table).toPath())) {
      return all.map(java.nio.file.Path::toFile)
          .filter(file -> !file.getName().matches("[._].*"))
          .toList();
    }
  }

  private State stateOf(Path table, StoredPeer format, Field row) throws IOException, SQLException {
    State state = new State(new TreeMap<>(), new TreeSet<>());
    for (File file : walk(table)) {
      String place = file.isFile() ? file.getParent() : file.getPath();
      PosixFileAttributes rights = Files.readAttributes(file.toPath(), PosixFileAttributes.class);
      state.facts.add(
          String.join(
              " ",
              place,
              PosixFilePermissions.toString(rights.permissions()),
              rights.owner().getName(),
              rights.group().getName()));
      if (file.isFile()) {
        format.describe(file).forEach(fact -> state.facts.add(place + " " + fact));
        for (Object read : format.read(file, work)) {
          // DuckDB adds the columns of the folders, which the place names already.
          ((Map<?, ?>) read).keySet().removeAll(List.of("m", "p"));
          Map<?, ?> values = (Map<?, ?>) requireNonNull(row.settle(read, format.peer().isText()));
          assertThat(state.rows.put(place + " " + values.get("k"), values)).isNull();
        }
      }
    }
    return state;
  }
}
