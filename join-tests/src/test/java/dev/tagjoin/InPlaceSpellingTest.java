package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import dev.tagjoin.testing.Applying;
import dev.tagjoin.testing.Duck;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** Where a value can be stored in two ways, an apply in place takes the table's way. */
class InPlaceSpellingTest extends Applying {
  private static final String UUID = "{'type':'string','logicalType':'uuid'}";
  private static final String LOWER = "'0a000000-0000-0000-0000-00000000000f'";
  private static final String UPPER = "'0A000000-0000-0000-0000-00000000000F'";

  @Test
  void avroKeepsTheCaseOfEachColumnsUuids() throws IOException {
    String fields =
        "{'name':'a','type':%s},{'name':'b','type':{'type':'array','items':%1$s}}".formatted(UUID);
    Path table = avro(fields, "{'k':1,'a':" + LOWER + ",'b':[" + UPPER + "]}");
    inPlace(table, "{'k':2,'a':" + UPPER + ",'b':[" + LOWER + "]}").run();
    assertThat(read(table))
        .containsExactlyInAnyOrderElementsOf(
            parse(
                schema(fields),
                "{'k':1,'a':" + LOWER + ",'b':[" + UPPER + "]}",
                "{'k':2,'a':" + LOWER + ",'b':[" + UPPER + "]}"));
  }

  @Test
  void avroKeepsTheBranchesOfEachColumnsNumbers() throws IOException {
    String fields =
        "{'name':'a','type':['int','long']},{'name':'b','type':['float','double']},"
            + "{'name':'c','type':['int','long']},{'name':'d','type':['float','double']}";
    Path table =
        avro(
            fields,
            "{'k':1,'a':{'long':1},'b':{'double':1.5},'c':{'int':1},'d':{'float':1.5}}",
            "{'k':2,'a':{'long':2},'b':{'double':0.1},'c':{'long':5000000000},'d':{'double':0.1}}");
    List<Object> before = read(table);
    inPlace(table, "k\n").keepOnNull().run();
    assertThat(read(table)).containsExactlyInAnyOrderElementsOf(before);
  }

  @Test
  void avroWithBothWaysInOneColumnIsLeftAlone() throws IOException {
    assertLeftAlone(UUID, LOWER, UPPER, "upper and lower case");
    assertLeftAlone("['int','long']", "{'int':1}", "{'long':1}", "both branches");
    assertLeftAlone("['float','double']", "{'double':1}", "{'float':1}", "both branches");
  }

  @Test
  void duckDbGetsItsOwnNullVariant() throws SQLException {
    Path table = parquet("SELECT range k, {a: range}::variant v FROM range(2)");
    inPlace(table, "{'k':1,'v':null}").run();
    assertThat(Duck.run("SELECT k, v IS NULL, v.a::int FROM ? ORDER BY k", table))
        .containsExactly("0|false|0", "1|true|null");
  }

  @Test
  void variantsThatPartsShredDifferentlyAreRefused() throws SQLException {
    work.file("t/_SUCCESS", "");
    Duck.run("COPY (SELECT 1 k, {a: 1}::variant v) TO ?", work.path("t/part-0.parquet"));
    Duck.run("COPY (SELECT 2 k, {b: 1}::variant v) TO ?", work.path("t/part-1.parquet"));
    assertRefused(inPlace(work.path("t"), "k\n").keepOnNull(), "'v'", "variants");
  }

  private void assertLeftAlone(String type, String one, String other, String words)
      throws IOException {
    Path table =
        avro(
            "{'name':'v','type':" + type + "}",
            "{'k':1,'v':" + one + "}",
            "{'k':2,'v':" + other + "}");
    List<Object> before = read(table);
    assertUnfit(inPlace(table, "k\n").keepOnNull(), "'v'", words);
    assertThat(read(table)).isEqualTo(before);
  }

  private static Schema schema(String fields) {
    String record =
        "{'type':'record','name':'R','fields':[{'name':'k','type':'int'}," + fields + "]}";
    return new Schema.Parser().parse(record.replace('\'', '"'));
  }

  private static List<Object> parse(Schema schema, String... rows) throws IOException {
    Object[] parsed = new Object[rows.length];
    for (int row = 0; row < rows.length; row++) {
      parsed[row] =
          new GenericDatumReader<>(schema)
              .read(null, DecoderFactory.get().jsonDecoder(schema, rows[row].replace('\'', '"')));
    }
    return Arrays.asList(parsed);
  }

  private Path avro(String fields, String... rows) throws IOException {
    Path table = work.path("t.avro");
    try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.create(schema(fields), Workspace.local(table));
      for (Object row : parse(schema(fields), rows)) {
        out.append(row);
      }
    }
    return table;
  }

  private static List<Object> read(Path table) throws IOException {
    try (DataFileReader<Object> in =
        new DataFileReader<>(Workspace.local(table), new GenericDatumReader<>())) {
      return Streams.stream(in.iterator()).toList();
    }
  }
}
