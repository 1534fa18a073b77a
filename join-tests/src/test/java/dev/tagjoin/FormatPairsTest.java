package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.testing.Field;
import dev.tagjoin.testing.Field.Sort;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Workspace;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random schemas and values go from each format into each, and DuckDB says which rows pair up. */
class FormatPairsTest extends InWorkspace {
  static Stream<Arguments> pairs() {
    return Stream.of(Peer.values())
        .flatMap(from -> Stream.of(Peer.values()).map(to -> Arguments.of(from, to)));
  }

  private record Side(Field row, List<Map<String, ?>> rows) {
    static Side random(String name, Sort key, boolean empties, Random random) {
      Stream<Field> columns =
          IntStream.range(0, 5).mapToObj(n -> Field.random("_" + name + n, 2, random));
      Field row =
          Field.of(
              "",
              Sort.STRUCT,
              Stream.concat(Stream.of(Field.of(name, key)), columns).toArray(Field[]::new));
      List<Map<String, ?>> rows = new ArrayList<>();
      for (int count = 0; count < 60; count++) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>(row.drawRow(empties, random));
        values.put(
            name,
            count % 20 == 19
                ? null
                : BigDecimal.valueOf(count % 6 == 0 ? 0 : random.nextInt(-30, 30)));
        rows.add(values);
      }
      return new Side(row, rows);
    }

    String keys() {
      String key = row.parts().get(0).name();
      return IntStream.range(0, rows.size())
          .mapToObj(n -> "(" + n + "," + rows.get(n).get(key) + ")")
          .collect(Collectors.joining(",", "(VALUES ", ") " + key + "(n, k)"));
    }
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void everyValuePassesThrough(Peer from, Peer to) throws Exception {
    Random random = new Random(Long.getLong("seed", 0) * 100 + from.ordinal() * 10L + to.ordinal());
    Peer other = Peer.values()[random.nextInt(Peer.values().length)];
    Side left = Side.random("l", Sort.LONG, from != Peer.CSV && to != Peer.CSV, random);
    Side right = Side.random("r", Sort.INT, other != Peer.CSV && to != Peer.CSV, random);
    JoinType type =
        List.of(JoinType.INNER, JoinType.LEFT, JoinType.RIGHT, JoinType.FULL)
            .get(random.nextInt(4));
    Path out = work.path("out" + to.suffix());
    boolean single = random.nextInt(3) == 0;
    TableSink sink = single ? TableSink.file(out) : TableSink.folder(out);

    TableJoin.of(type, written(from, left, "l"), written(other, right, "r"))
        .keepKeys()
        .strategy(random.nextBoolean() ? Strategy.SORTED : Strategy.PACKED)
        .reducers(2 + random.nextInt(2))
        .memory(1L << random.nextInt(10))
        .splitSize(8000)
        .writeTo(to.isText() ? sink : sink.timeUnit(TimeUnit.NANOSECONDS))
        .run();

    List<Map<String, ?>> got = new ArrayList<>();
    for (Path part : single ? List.of(out) : parts(out)) {
      for (Object read : to.read(Workspace.local(part))) {
        Map<String, @Nullable Object> row = new HashMap<>();
        settle(left, (Map<?, ?>) read, from.isText() || to.isText(), row);
        settle(right, (Map<?, ?>) read, other.isText() || to.isText(), row);
        assertThat(((Map<?, ?>) read).keySet()).isEqualTo(row.keySet());
        got.add(row);
      }
    }
    assertThat(got)
        .as("%s with %s", type, other)
        .containsExactlyInAnyOrderElementsOf(expected(type, left, right));
  }

  private static List<Path> parts(Path folder) {
    return Workspace.names(folder).stream()
        .filter(name -> name.startsWith("part-"))
        .map(name -> new Path(folder, name))
        .toList();
  }

  private Table written(Peer format, Side side, String name) throws Exception {
    return Table.at(format.write(side.row(), side.rows(), work.path(name + format.suffix())))
        .key(name);
  }

  private static void settle(
      Side side, Map<?, ?> read, boolean spelled, Map<String, @Nullable Object> row) {
    side.row()
        .parts()
        .forEach(column -> row.put(column.name(), column.settle(read.get(column.name()), spelled)));
  }

  private static List<Map<String, ?>> expected(JoinType type, Side left, Side right)
      throws SQLException {
    List<Map<String, ?>> rows = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement();
        ResultSet pairs =
            sql.executeQuery(
                "SELECT l.n, r.n FROM "
                    + left.keys()
                    + " "
                    + type
                    + " JOIN "
                    + right.keys()
                    + " USING (k)")) {
      while (pairs.next()) {
        Map<String, @Nullable Object> row = new HashMap<>();
        int place = 1;
        for (Side side : List.of(left, right)) {
          Map<String, ?> values =
              pairs.getObject(place++) instanceof Integer n ? side.rows().get(n) : Map.of();
          side.row().parts().forEach(column -> row.put(column.name(), values.get(column.name())));
        }
        rows.add(row);
      }
    }
    return rows;
  }
}
