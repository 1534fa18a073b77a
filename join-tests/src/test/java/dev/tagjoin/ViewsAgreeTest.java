package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tagjoin.format.Avro;
import dev.tagjoin.format.Parquet;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.Connectors;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.Formats;
import dev.tagjoin.internal.connector.format.WriteOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.key.Seconds;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.JavaRow;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypedValue;
import dev.tagjoin.internal.vector.BatchBuilder;
import dev.tagjoin.internal.vector.CopiedRows;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Results;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericContainer;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * For every type and format, the views of the scan see the values that a {@link TableJoin} sees.
 */
class ViewsAgreeTest extends InWorkspace {
  private static final int ROWS = 40;
  private static final Type HALF = Type.of(Type.Kind.HALF);
  private static final Type INTERVAL = Type.of(Type.Kind.INTERVAL);
  private static final List<Type> TYPES =
      Stream.concat(
              TypedValue.FLAT.stream(),
              Stream.of(
                  HALF,
                  INTERVAL,
                  Type.JSON,
                  Type.sized(Type.Kind.BINARY, 12),
                  Type.sized(Type.Kind.UNSIGNED, 32),
                  Type.nested(Type.Kind.LIST, List.of(new Column("element", Type.DATE, true))),
                  Type.nested(
                      Type.Kind.MAP,
                      List.of(
                          new Column("key", Type.STRING, false),
                          new Column("value", Type.DOUBLE, true))),
                  Type.nested(
                      Type.Kind.STRUCT,
                      List.of(
                          new Column("a b", Type.decimal(9, 2), true),
                          new Column("c", Type.UUID, true)))))
          .toList();

  private final Configuration conf = new Configuration();
  private final Random random = new Random(19);

  @ParameterizedTest
  @EnumSource
  void aTableRowHasTheTextOfATableJoin(FileFormat format) throws IOException {
    Path file = write(format, TYPES);
    String expected = text(TableJoin.of(JoinType.SEMI, keyed(file), keyed(file)));
    Source<TableRow> rows = Source.table("rows", keyed(file));
    List<List<String>> seen = new ArrayList<>();
    Join.semi(rows, Source.table("keys", keyed(file), "k"))
        .<List<String>>select(row -> List.copyOf(row.get(rows).values()))
        .writeTo(Sink.collect(seen))
        .run();
    assertThat(seen)
        .hasSize(ROWS)
        .containsExactlyInAnyOrderElementsOf(
            CSVFormat.RFC4180.parse(new StringReader(expected)).stream()
                .skip(1)
                .map(CSVRecord::toList)
                .toList());
  }

  @ParameterizedTest
  @EnumSource
  void copiedColumnsAreThoseOfATableJoin(FileFormat format) throws IOException {
    Path file = write(format, TYPES);
    Path expected = work.fresh();
    TableJoin.of(JoinType.SEMI, keyed(file), keyed(file))
        .writeTo(TableSink.file(expected).format(format))
        .run();
    Source<TableRow> rows = Source.table("rows", keyed(file));
    Path out = work.fresh();
    Join.semi(rows, Source.table("keys", keyed(file), "k"))
        .columnsOf(rows)
        .writeTo(TableSink.file(out).format(format))
        .run();
    assertThat(contentOf(out, format)).isEqualTo(contentOf(expected, format));
  }

  @ParameterizedTest
  @CsvSource({"PARQUET, false", "AVRO, false", "PARQUET, true", "AVRO, true"})
  void aGenericRecordHasATableRowsObjectsAndWritesThemBack(FileFormat format, boolean inCogroup)
      throws IOException {
    Path file = write(format, TYPES);
    Source<GenericRecord> records =
        (format == FileFormat.AVRO ? Avro.source("records", file) : Parquet.source("records", file))
            .key(KeyExtractor.ofText(record -> record.get("k").toString()));
    Source<TableRow> rows = Source.table("rows", keyed(file));
    Schema schema = records.schema(Schema.class, conf);
    Path out = work.fresh();
    Sink<GenericRecord> sink =
        format == FileFormat.AVRO ? Avro.sink(out, schema) : Parquet.sink(out, schema);
    if (inCogroup) {
      Join.cogroup(rows, records)
          .writeTo(
              sink,
              (group, result) -> {
                TableRow row = group.get(rows).iterator().next();
                group.get(records).forEach(each -> result.accept(requireSameObjects(each, row)));
              })
          .run();
    } else {
      Join.inner(records, rows)
          .select(row -> requireSameObjects(row.get(records), row.get(rows)))
          .writeTo(sink)
          .run();
    }
    assertThat(contentOf(out, format)).isEqualTo(contentOf(file, format));
  }

  private static GenericRecord requireSameObjects(GenericRecord record, TableRow row) {
    for (String column : row.columns()) {
      Object value = record.get(column);
      // A row has text for nested values, and a file's own schema may call a span a number.
      boolean hasOwnShape =
          value instanceof Collection
              || value instanceof Map
              || value instanceof GenericContainer
              || (row.getObject(column) instanceof TemporalAmount && value instanceof Number);
      if (!hasOwnShape) {
        assertThat(value).as(column).isEqualTo(row.getObject(column));
      }
    }
    return record;
  }

  @Test
  void typedGettersGiveTheValueThatWasStoredOrSpelled() {
    for (Type type : TypedValue.FLAT) {
      for (TypedValue value : TypedValue.of(type, random)) {

        TableRow stored =
            new TableRow(
                List.of("v"),
                new JavaRow(
                    new JavaRow.Shape(List.of(Operand.of("v", type))),
                    CopiedRows.of(List.of(value.cell())),
                    0));
        for (TableRow row : List.of(stored, new TableRow(List.of("v"), List.of(stored.get("v"))))) {
          if (type.isNumber()) {
            requireNumber(row, value);
          } else if (type.isPointInTime() && value.number().abs().doubleValue() < 1e12) {
            assertThat(Seconds.since1970(row.getInstant("v")))
                .as("%s", value)
                .isEqualByComparingTo(value.number());
            assertThat(row.getDate("v"))
                .isEqualTo(LocalDate.ofInstant(row.getInstant("v"), ZoneOffset.UTC));
          }
        }
      }
    }
  }

  private static void requireNumber(TableRow row, TypedValue value) {
    BigDecimal number = value.number();
    assertThat(row.getDouble("v")).as("%s", value).isEqualTo(number.doubleValue());
    // Past that, a double's text has an exponent and only the digits that tell it apart.
    if (number.abs().doubleValue() < 1e21) {
      assertThat(row.getDecimal("v")).as("%s", value).isEqualByComparingTo(number);
    }
    if (number.compareTo(BigDecimal.valueOf(number.longValue())) == 0) {
      assertThat(row.getLong("v")).as("%s", value).isEqualTo(number.longValue());
    } else {
      assertThatExceptionOfType(IllegalArgumentException.class).isThrownBy(() -> row.getLong("v"));
    }
  }

  static Stream<Arguments> keyPairs() {
    return Stream.of(
        Arguments.of(Type.LONG, FileFormat.ORC, Type.decimal(18, 6), FileFormat.PARQUET),
        Arguments.of(Type.DOUBLE, FileFormat.AVRO, Type.LONG, FileFormat.JSONL),
        Arguments.of(
            Type.of(Type.Kind.FLOAT), FileFormat.PARQUET, Type.decimal(9, 2), FileFormat.CSV),
        Arguments.of(
            Type.DATE,
            FileFormat.PARQUET,
            Type.time(Type.Kind.TIMESTAMP, 3, true),
            FileFormat.AVRO),
        Arguments.of(
            Type.time(Type.Kind.TIME, 3, false),
            FileFormat.CSV,
            Type.time(Type.Kind.TIME, 9, false),
            FileFormat.PARQUET),
        Arguments.of(Type.UUID, FileFormat.PARQUET, Type.of(Type.Kind.BINARY), FileFormat.ORC),
        Arguments.of(Type.STRING, FileFormat.AVRO, Type.STRING, FileFormat.CSV));
  }

  @ParameterizedTest
  @MethodSource("keyPairs")
  void keyColumnsMatchAsInATableJoin(
      Type leftType, FileFormat leftFormat, Type rightType, FileFormat rightFormat)
      throws IOException {
    Table left = Table.at(write(leftFormat, List.of(leftType))).key("c0");
    Table right = Table.at(write(rightFormat, List.of(rightType))).key("c0");
    List<String> expected =
        lines(TableJoin.of(JoinType.INNER, left, right).select("left.k", "right.k"));
    Source<TableRow> one = Source.table("one", left);
    Source<TableRow> other = Source.table("other", right);
    assertThat(
            Results.of(
                    Join.inner(one, other),
                    row -> row.get(one).get("k") + "," + row.get(other).get("k"))
                .lines())
        .isNotEmpty()
        .isEqualTo(expected.subList(1, expected.size()));
  }

  private static Table keyed(Path file) {
    return Table.at(file).key("k");
  }

  /** The columns, and then the rows as JSON. */
  private List<Object> contentOf(Path path, FileFormat format) throws IOException {
    Table table = keyed(path).format(format);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TableJoin.of(JoinType.SEMI, table, table.copy())
        .writeTo(TableSink.stream(out).format(FileFormat.JSONL))
        .run();
    return List.of(
        Connectors.read("table", table.options(), RunContext.alone(conf))
            .schema()
            .columns()
            .stream()
            .map(column -> column.name() + " " + column.type())
            .toList(),
        out.toString(UTF_8).lines().sorted().toList());
  }

  /**
   * A table of the rows' numbers, and of random values in those of the types that the format has.
   */
  private Path write(FileFormat format, List<Type> types) throws IOException {
    List<Column> columns = new ArrayList<>(List.of(new Column("k", Type.INT, true)));
    List<List<byte[]>> values = new ArrayList<>();
    for (Type type : types) {
      Column column = new Column("c" + values.size(), type, true);
      List<byte[]> held =
          cellsOf(type).stream().filter(cell -> holds(format, column, cell)).toList();
      if (!held.isEmpty()) {
        columns.add(column);
        values.add(held);
      }
    }
    assertThat(values.size()).isGreaterThanOrEqualTo(Math.max(1, types.size() - 8));
    TableSchema schema = new TableSchema(columns);
    BatchBuilder rows = new BatchBuilder(schema.layouts());
    for (int row = 0; row < ROWS; row++) {
      rows.column(0).addLong(row);
      for (int column = 0; column < values.size(); column++) {
        List<byte[]> cells = values.get(column);
        int choice = row < cells.size() ? row : random.nextInt(cells.size());
        rows.column(column + 1)
            .add(row > 2 && random.nextInt(8) == 0 ? null : Slice.of(cells.get(choice)));
      }
      rows.endRow();
    }
    return work.file(
        "t" + random.nextInt(1 << 30) + "." + Display.name(format), encode(format, schema, rows));
  }

  private boolean holds(FileFormat format, Column column, byte[] cell) {
    TableSchema schema = new TableSchema(List.of(column));
    BatchBuilder row = new BatchBuilder(schema.layouts());
    row.column(0).add(Slice.of(cell));
    row.endRow();
    try {
      return encode(format, schema, row).length > 0;
    } catch (IOException | InvalidJoinException unfit) {
      return false;
    }
  }

  private byte[] encode(FileFormat format, TableSchema schema, BatchBuilder rows)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (BatchWriter writer =
        Formats.load(format)
            .layout(schema, new WriteOptions("none", ",", true, false), conf)
            .create(out, 1 << 20, conf)) {
      writer.write(rows.build());
    }
    return out.toByteArray();
  }

  private List<byte[]> cellsOf(Type type) {
    if (type.isNested()) {
      ByteBuilder parts = new ByteBuilder();
      type.children()
          .forEach(part -> Cells.putFramed(Slice.of(cellsOf(part.type()).get(0)), parts));
      return type.kind() == Type.Kind.STRUCT
          ? List.of(parts.toByteArray())
          : List.of(parts.toByteArray(), new byte[0]);
    }
    if (type.equals(HALF)) {
      return List.of(
          new byte[] {0, 0x3C},
          new byte[] {1, 0},
          new byte[] {0x55, (byte) 0xB5},
          new byte[] {0, 0x7C});
    }
    if (type.equals(INTERVAL) || (type.kind() == Type.Kind.BINARY && type.size() > 0)) {
      return List.of(new byte[] {1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0});
    }
    return type.equals(Type.JSON)
        ? Stream.of("{\"a\":[1]}", "1.50", "\"x\"").map(text -> text.getBytes(UTF_8)).toList()
        : TypedValue.of(type, random).stream().map(TypedValue::bytes).toList();
  }
}
