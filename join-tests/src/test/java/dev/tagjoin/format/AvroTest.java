package dev.tagjoin.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AvroTest {
  private static final Schema ITEM =
      SchemaBuilder.record("Item").fields().requiredInt("id").optionalString("name").endRecord();

  @TempDir File folder;

  @ParameterizedTest
  @EnumSource(names = {"SORTED", "PACKED", "BROADCAST"})
  void copiesEveryRecordOfASplitFile(Strategy strategy) throws IOException {
    List<GenericRecord> items =
        IntStream.range(0, 500)
            .mapToObj(id -> record(ITEM, id, id == 7 ? null : "名" + id))
            .toList();
    Path in = write("in.avro", ITEM, items);

    SelfJoin.of(name -> Avro.source(name, in), item -> item, Avro.sink(path("out"), ITEM))
        .strategy(strategy)
        .splitSize(2000)
        .run();

    assertThat(read("out", "null")).containsExactlyInAnyOrderElementsOf(items);
  }

  @Test
  void givesPlainJavaValuesAndWritesThemBack() throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "Mixed", "fields": [
                  {"name": "id", "type": "long"},
                  {"name": "text", "type": "string"},
                  {"name": "day", "type": ["null", {"type": "int", "logicalType": "date"}]},
                  {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
                  {"name": "price", "type":
                    {"type": "bytes", "logicalType": "decimal", "precision": 5, "scale": 2}},
                  {"name": "either", "type": ["int", "string", "null"]},
                  {"name": "suit", "type": {"type": "enum", "name": "Suit", "symbols": ["A", "B"]}},
                  {"name": "tags", "type": {"type": "array", "items": "string"}}]}\
                """);
    GenericRecord mixed =
        record(
            schema,
            1L,
            "x",
            1,
            1500L,
            ByteBuffer.wrap(new byte[] {-105}),
            "y",
            new GenericData.EnumSymbol(schema.getField("suit").schema(), "B"),
            List.of("p", "q"));
    Path in = write("in.avro", schema, List.of(mixed));

    assertThat(SelfJoin.fields(name -> Avro.source(name, in)))
        .containsExactly(
            "id=Long:1",
            "text=String:x",
            "day=LocalDate:1970-01-02",
            "at=Instant:1970-01-01T00:00:01.500Z",
            "price=BigDecimal:-1.05",
            "either=String:y",
            "suit=EnumSymbol:B",
            "tags=[p, q]");
    SelfJoin.of(
            name -> Avro.source(name, in),
            item -> item,
            Avro.sink(path("out"), schema).compress("bzip2"))
        .run();
    assertThat(read("out", "bzip2")).containsExactly(mixed);
  }

  @Test
  void findsColumnsByNameInEachPart() throws IOException {
    Schema reordered =
        SchemaBuilder.record("Other")
            .fields()
            .requiredString("name")
            .requiredDouble("extra")
            .requiredInt("id")
            .endRecord();
    write("a.avro", reordered, List.of(record(reordered, "one", 0.5, 1)));
    write("b.avro", ITEM, List.of(record(ITEM, 2, null)));

    assertThat(SelfJoin.fields(name -> Avro.source(name, path("*.avro"), "id", "name")))
        .containsExactlyInAnyOrder("id=Integer:1", "name=String:one", "id=Integer:2", "name=null");
  }

  @Test
  void widensPartsOrRefusesThoseThatNoTypeHolds() throws IOException {
    Schema wide =
        SchemaBuilder.record("Item").fields().requiredLong("id").requiredInt("name").endRecord();
    write("a.avro", ITEM, List.of(record(ITEM, 1, "one")));
    write("b.avro", wide, List.of(record(wide, 2L, 2)));

    assertThat(SelfJoin.fields(name -> Avro.source(name, path("*.avro"), "id")))
        .containsExactlyInAnyOrder("id=Long:1", "id=Long:2");
    assertThatExceptionOfType(InvalidJoinException.class)
        .isThrownBy(() -> SelfJoin.fields(name -> Avro.source(name, path("*.avro"))))
        .withMessageContainingAll("in left", "b.avro", "'name' as integer(32)", "string");
    assertThatExceptionOfType(InvalidJoinException.class)
        .isThrownBy(
            () ->
                SelfJoin.fields(
                    name -> Avro.source(name, path("*.avro"), "id").configure(job -> {})))
        .withMessageContainingAll("In left", "\"int\"", "a.avro", "\"long\"", "b.avro");
  }

  @Test
  void readsARecordThatContainsItself() throws IOException {
    Schema node =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "Node", "fields": [
                  {"name": "id", "type": "int"}, {"name": "next", "type": ["null", "Node"]}]}\
                """);
    GenericRecord chain = record(node, 1, record(node, 2, null));
    Path in = write("in.avro", node, List.of(chain));

    SelfJoin.of(name -> Avro.source(name, in), item -> item, Avro.sink(path("out"), node)).run();

    assertThat(read("out", "null")).containsExactly(chain);
  }

  @Test
  void givesAFoldersPartitionsAndRecordsThatCanBeCopied() throws IOException {
    assertThat(new File(folder, "in/year=2026").mkdirs()).isTrue();
    write("in/year=2026/a.avro", ITEM, List.of(record(ITEM, 1, "one"), record(ITEM, 2, "two")));
    List<String> seen = new ArrayList<>();

    SelfJoin.of(
            name -> Avro.source(name, path("in")).filter(item -> item.toString().contains("one")),
            item -> new GenericData.Record((GenericData.Record) item, false).toString(),
            Sink.collect(seen))
        .run();

    assertThat(seen).containsExactly("{\"id\": 1, \"name\": \"one\", \"year\": 2026}");
  }

  @Test
  void failsRatherThanDropTheDigitsOfATime() throws IOException {
    Schema millis = LogicalTypes.timestampMillis().addToSchema(Schema.create(Schema.Type.LONG));
    Schema event =
        SchemaBuilder.record("Event").fields().name("at").type(millis).noDefault().endRecord();
    Path in = write("in.avro", ITEM, List.of(record(ITEM, 1, "one")));

    assertThatExceptionOfType(JoinException.class)
        .isThrownBy(
            SelfJoin.of(
                    name -> Avro.source(name, in),
                    item -> record(event, Instant.ofEpochSecond(1, 1000)),
                    Avro.sink(path("out"), event))
                ::run)
        .withMessageContainingAll("field at", "Round it first");
  }

  @Test
  void refusesAFileThatIsCutShort() throws IOException {
    Path in = write("in.avro", ITEM, List.of(record(ITEM, 1, "one")));
    try (RandomAccessFile file = new RandomAccessFile(in.toString(), "rw")) {
      file.setLength(file.length() - 18);
    }

    assertThatExceptionOfType(InvalidJoinException.class)
        .isThrownBy(() -> SelfJoin.fields(name -> Avro.source(name, in)))
        .withMessageContainingAll("in.avro", "cut short");
  }

  @Test
  void failsRatherThanNarrowANumber() throws IOException {
    Path in = write("in.avro", ITEM, List.of(record(ITEM, 1, "one")));
    Join join =
        SelfJoin.of(
            name -> Avro.source(name, in),
            item -> record(ITEM, 1L << 40, "big"),
            Avro.sink(path("out"), ITEM));

    assertThatExceptionOfType(JoinException.class)
        .isThrownBy(join::run)
        .withMessageContaining("field id: a Long does not fit");
    assertThat(new File(folder, "out")).doesNotExist();
  }

  private static GenericRecord record(Schema schema, @Nullable Object... values) {
    GenericRecord record = new GenericData.Record(schema);
    for (int field = 0; field < values.length; field++) {
      record.put(field, values[field]);
    }
    return record;
  }

  private Path path(String name) {
    return new Path(folder.getPath(), name);
  }

  private Path write(String name, Schema schema, List<GenericRecord> records) throws IOException {
    try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.setSyncInterval(256).create(schema, new File(folder, name));
      for (GenericRecord record : records) {
        writer.append(record);
      }
    }
    return path(name);
  }

  private List<GenericRecord> read(String name, String codec) throws IOException {
    List<GenericRecord> records = new ArrayList<>();
    for (File part : new File(folder, name).listFiles((dir, file) -> file.endsWith(".avro"))) {
      try (DataFileReader<GenericRecord> reader =
          new DataFileReader<>(part, new GenericDatumReader<>())) {
        assertThat(reader.getMetaString("avro.codec")).isEqualTo(codec);
        reader.forEach(records::add);
      }
    }
    return records;
  }
}
