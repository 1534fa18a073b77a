package dev.tagjoin.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.google.common.collect.Lists;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes and reads each format with other code than tagjoin's. A row is a map by column name. */
public enum Peer {
  CSV,
  JSONL,
  PARQUET,
  ORC,
  AVRO;

  private static final ObjectMapper WRITER =
      new ObjectMapper()
          .registerModule(
              new SimpleModule().addSerializer(Temporal.class, ToStringSerializer.instance));

  public String suffix() {
    return "." + name().toLowerCase(Locale.ROOT);
  }

  public boolean isText() {
    return this == CSV || this == JSONL;
  }

  /** Writes values of {@link Field#draw}; {@code row} is a struct of the columns. */
  public Path write(Field row, List<? extends Map<String, ?>> rows, Path path)
      throws IOException, SQLException {
    File file = Workspace.local(path);
    switch (this) {
      case CSV -> {
        try (CSVPrinter out = CSVFormat.DEFAULT.print(file, UTF_8)) {
          out.printRecord(row.parts().stream().map(Field::name));
          for (Map<String, ?> values : rows) {
            for (Field column : row.parts()) {
              Object value = values.get(column.name());
              out.print(
                  value != null && column.isNested() ? WRITER.writeValueAsString(value) : value);
            }
            out.println();
          }
        }
      }
      case JSONL ->
          WRITER
              .writer()
              .withRootValueSeparator("\n")
              .writeValues(file)
              .writeAll(Lists.transform(rows, values -> inOrder(row, values)))
              .close();
      case PARQUET -> {
        String values =
            rows.stream()
                .map(each -> "(" + literal(row, each) + ")")
                .collect(Collectors.joining(","));
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
            Statement sql = duck.createStatement()) {
          sql.execute(
              "COPY (SELECT r.* FROM (VALUES "
                  + values
                  + ") t(r)) TO "
                  + quoted(file.getPath())
                  + " (FORMAT parquet)");
        }
      }
      case ORC -> OrcPeer.write(row, rows, file);
      case AVRO -> AvroPeer.write(row, rows, file);
    }
    return path;
  }

  /** Reads values for {@link Field#settle}. */
  public List<?> read(File file) throws IOException, SQLException {
    List<Object> rows = new ArrayList<>();
    switch (this) {
      case CSV -> {
        try (CSVParser in =
            CSVParser.parse(
                file, UTF_8, CSVFormat.DEFAULT.builder().setHeader().setNullString("").get())) {
          in.forEach(record -> rows.add(record.toMap()));
        }
      }
      case JSONL -> {
        for (String line : Files.readAllLines(file.toPath())) {
          rows.add(Field.JSON.readValue(line, Object.class));
        }
      }
      case PARQUET -> {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
            Statement sql = duck.createStatement();
            ResultSet found =
                sql.executeQuery("SELECT * FROM read_parquet(" + quoted(file.getPath()) + ")")) {
          while (found.next()) {
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            for (int column = 1; column <= found.getMetaData().getColumnCount(); column++) {
              row.put(found.getMetaData().getColumnName(column), plain(found.getObject(column)));
            }
            rows.add(row);
          }
        }
      }
      case ORC -> rows.addAll(OrcPeer.read(file));
      case AVRO -> rows.addAll(AvroPeer.read(file));
    }
    return rows;
  }

  private static @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value instanceof Array array) {
      List<@Nullable Object> items = new ArrayList<>();
      for (Object item : (Object[]) array.getArray()) {
        items.add(plain(item));
      }
      return items;
    }
    if ((value instanceof org.duckdb.DuckDBStruct struct ? struct.getMap() : value)
        instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entries.put(entry.getKey(), plain(entry.getValue()));
      }
      return entries;
    }
    if (value instanceof Blob blob) {
      return blob.getBinaryStream() == null ? new byte[0] : blob.getBytes(1, (int) blob.length());
    }
    if (value instanceof org.duckdb.JsonNode json) {
      return json.toString();
    }
    if (value instanceof Timestamp time) {
      return time.toLocalDateTime();
    }
    return value instanceof OffsetDateTime time ? time.toInstant() : value;
  }

  private static String literal(Field field, @Nullable Object value) {
    String text;
    if (value instanceof List<?> items) {
      text =
          items.stream()
              .map(item -> literal(field.parts().get(0), item))
              .collect(Collectors.joining(",", "[", "]"));
    } else if (value instanceof Map<?, ?> entries) {
      text =
          entries.entrySet().stream()
              .map(
                  entry ->
                      quoted(entry.getKey().toString())
                          + ":"
                          + literal(field.part(entry.getKey().toString()), entry.getValue()))
              .collect(
                  Collectors.joining(",", field.sort() == Field.Sort.MAP ? "MAP {" : "{", "}"));
    } else if (value instanceof LocalDateTime time) {
      text = quoted(java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
    } else if (value == null) {
      text = "NULL";
    } else {
      text = quoted(value instanceof BigDecimal exact ? exact.toPlainString() : value.toString());
    }
    return (field.sort() == Field.Sort.BYTES ? "from_base64(" + text + ")" : text)
        + "::"
        + typeOf(field);
  }

  private static String typeOf(Field field) {
    return switch (field.sort()) {
      case BYTES -> "BLOB";
      case DECIMAL -> "DECIMAL(" + field.digits() + "," + field.scale() + ")";
      case TIMESTAMP -> "TIMESTAMP_NS";
      case INSTANT -> "TIMESTAMPTZ";
      case LIST -> typeOf(field.parts().get(0)) + "[]";
      case MAP -> "MAP(" + typeOf(field.parts().get(0)) + "," + typeOf(field.parts().get(1)) + ")";
      case STRUCT ->
          field.parts().stream()
              .map(part -> '"' + part.name().replace("\"", "\"\"") + "\" " + typeOf(part))
              .collect(Collectors.joining(",", "STRUCT(", ")"));
      default -> field.sort().name();
    };
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private static Map<String, Object> inOrder(Field row, Map<String, ?> values) {
    Map<String, Object> ordered = new LinkedHashMap<>();
    row.parts().stream()
        .map(Field::name)
        .filter(values::containsKey)
        .forEach(name -> ordered.put(name, values.get(name)));
    return ordered;
  }
}
