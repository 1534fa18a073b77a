package dev.tagjoin.internal.connector.format;

import static dev.tagjoin.testing.Scans.CONF;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Scans;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What lake tables need of the formats: field ids, and the metrics of a written file. */
class FieldIdsTest extends InWorkspace {
  /** A number, a list of structs, and a map. */
  private static final FieldIds IDS =
      ids(null, ids(1), ids(2, ids(4, ids(5))), ids(3, ids(6), ids(7)));

  private static FieldIds ids(@Nullable Integer id, FieldIds... children) {
    return new FieldIds(id, List.of(children));
  }

  private static void duckDb(String statement) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute(statement);
    }
  }

  private Path copy(TableFile file, FieldIds ids, List<FileMetrics> metrics) throws IOException {
    Path path = work.fresh();
    BatchWriter writer =
        Scans.formatOf(Peer.PARQUET)
            .layout(file.schema(), ids, new WriteOptions(null, ",", true, false), CONF)
            .create(Storage.create(path, CONF), 1 << 16, CONF);
    try (writer) {
      Scans.write(Scans.rowsOf(file, Long.MAX_VALUE), file.schema(), writer);
    }
    metrics.add(writer.metrics());
    return path;
  }

  @Test
  void parquetHasIdsAtEveryDepthInBothDirections() throws Exception {
    Path path = work.fresh();
    duckDb(
        "COPY (SELECT 1 n, [{a: 2}] l, MAP {'k': 3} m) TO '"
            + Workspace.local(path)
            + "' (FORMAT parquet, FIELD_IDS {n: 1, l: {__duckdb_field_id: 2, element: {__duckdb_field_id: 4, a: 5}}, m: {__duckdb_field_id: 3, key: 6, value: 7}})");
    TableFile file = Scans.inspect(Peer.PARQUET, path).get(0);

    assertThat(file.fieldIds()).isEqualTo(IDS);
    assertThat(Scans.inspect(Peer.PARQUET, copy(file, IDS, new ArrayList<>())).get(0).fieldIds())
        .isEqualTo(IDS);
    assertThat(
            Scans.inspect(Peer.PARQUET, copy(file, FieldIds.NONE, new ArrayList<>()))
                .get(0)
                .fieldIds())
        .isSameAs(FieldIds.NONE);
  }

  @Test
  void metricsCoverAllRowGroups() throws Exception {
    Path path = work.fresh();
    duckDb(
        "COPY (SELECT nullif(i - 5, 0) n, md5(i::varchar) || i s, if(i % 10000 = 0, 'nan'::double, i) d, i / 4 e, i > 0 b,"
            + " (i - 9)::decimal(30, 2) w, null::int z FROM range(50000) t(i)) TO '"
            + Workspace.local(path)
            + "' (FORMAT parquet)");
    List<FileMetrics> metrics = new ArrayList<>();
    Path copy =
        copy(
            Scans.inspect(Peer.PARQUET, path).get(0),
            new FieldIds(null, IntStream.rangeClosed(1, 7).mapToObj(id -> ids(id)).toList()),
            metrics);

    assertThat(metrics.get(0).rows()).isEqualTo(50_000);
    assertThat(metrics.get(0).length()).isEqualTo(Workspace.local(copy).length());
    assertThat(metrics.get(0).columns()).allMatch(column -> column.values() == 50_000);
    assertThat(metrics.get(0).columns().stream().map(FieldIdsTest::shown))
        .containsExactly(
            "1: 1 0 -5 49994",
            "2: 0 0 0000 ffff",
            "3: 0 5",
            "4: 0 0 0.0 12499.75",
            "5: 0 0 false true",
            "6: 0 0 -9.00 49990.00",
            "7: 50000 0");
  }

  private static String shown(FileMetrics.ColumnMetrics column) {
    return column.id()
        + ": "
        + column.nulls()
        + " "
        + column.nans()
        + Stream.ofNullable(column.bounds())
            .flatMap(bounds -> Stream.of(bounds.least(), bounds.greatest()))
            .map(cell -> CellText.of(column.type(), Slice.of(cell)))
            .map(
                text ->
                    " "
                        + (column.type().isText()
                            ? text.substring(0, 4)
                            : text.replace("-0.0", "0.0")))
            .collect(Collectors.joining());
  }

  @Test
  void orcHasIcebergsIds() throws Exception {
    TypeDescription row =
        TypeDescription.fromString("struct<n:int,l:array<struct<a:int>>,m:map<string,int>>");
    int[] inOrder = {1, 2, 4, 5, 3, 6, 7};
    for (int place = 0; place < inOrder.length; place++) {
      row.findSubtype(place + 1).setAttribute("iceberg.id", "" + inOrder[place]);
    }
    Path path = work.fresh();
    OrcFile.createWriter(
            path, OrcFile.writerOptions(CONF).fileSystem(Storage.of(path, CONF)).setSchema(row))
        .close();

    assertThat(Scans.inspect(Peer.ORC, path).get(0).fieldIds()).isEqualTo(IDS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type': 'map', 'values': 'int', 'key-id': 6, 'value-id': 7}",
        "{'type': 'array', 'logicalType': 'map', 'items': {'type': 'record', 'name': 'e', 'fields': [{'name': 'key', 'type': 'int', 'field-id': 6}, {'name': 'value', 'type': 'int', 'field-id': 7}]}}"
      })
  void avroHasIcebergsIds(String map) throws Exception {
    String row =
        """
        {'type': 'record', 'name': 'row', 'fields': [
          {'name': 'n', 'type': 'int', 'field-id': 1},
          {'name': 'l', 'field-id': 2, 'type': ['null', {'type': 'array', 'element-id': 4, 'items':
            {'type': 'record', 'name': 's', 'fields': [{'name': 'a', 'type': 'int', 'field-id': 5}]}}]},
          {'name': 'm', 'field-id': 3, 'type': %s}]}
        """
            .formatted(map);
    Path path = work.fresh();
    new DataFileWriter<>(new GenericDatumWriter<>())
        .create(new Schema.Parser().parse(row.replace('\'', '"')), Workspace.local(path))
        .close();

    assertThat(Scans.inspect(Peer.AVRO, path).get(0).fieldIds()).isEqualTo(IDS);
  }
}
