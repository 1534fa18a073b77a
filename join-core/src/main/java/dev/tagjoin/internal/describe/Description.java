package dev.tagjoin.internal.describe;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Strings;
import dev.tagjoin.internal.connector.scan.TableSnapshot;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.result.TableDescription;
import dev.tagjoin.result.Vocabulary;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of a {@link TableDescription}. */
record Description(
    @Nullable FileFormat format,
    long bytes,
    int files,
    List<String> partitionColumns,
    long partitionCount,
    List<TableDescription.Column> columns,
    List<List<@Nullable String>> firstRows,
    List<String> rawNotes,
    @Nullable TableSnapshot state)
    implements TableDescription {
  private static final int CELL_WIDTH = 24;

  record Field(String name, String type, String likelyType) implements TableDescription.Column {}

  @Override
  public Optional<String> tableFormat() {
    return Optional.ofNullable(state).map(TableSnapshot::scheme);
  }

  @Override
  public OptionalLong snapshot() {
    return state == null || state.id() == null ? OptionalLong.empty() : OptionalLong.of(state.id());
  }

  @Override
  public List<String> notes() {
    return notes((setting, side, value) -> null);
  }

  @Override
  public String toString() {
    return toString((setting, side, value) -> null);
  }

  private List<String> notes(Vocabulary words) {
    return rawNotes.stream().map(note -> Setting.spell(note, words::spell)).toList();
  }

  @Override
  public String toString(Vocabulary words) {
    List<String> lines = new ArrayList<>(List.of(summary(), ""));
    lines.addAll(
        aligned(
            IntStream.range(0, columns.size())
                .mapToObj(
                    index ->
                        List.of(
                            Integer.toString(index + 1),
                            Display.plain(columns.get(index).name()),
                            Display.plain(columns.get(index).type())
                                + (columns.get(index).likelyType().isEmpty()
                                    ? ""
                                    : " (looks like " + columns.get(index).likelyType() + ")")))
                .toList()));
    lines.add("");
    lines.addAll(
        aligned(
            Stream.concat(
                    Stream.of(columns.stream().map(TableDescription.Column::name).toList()),
                    firstRows.stream())
                .map(
                    row ->
                        row.stream()
                            .map(value -> value == null ? "" : Display.clip(value, CELL_WIDTH))
                            .toList())
                .toList()));
    notes(words).forEach(note -> lines.add("Note: " + note));
    return String.join("\n", lines);
  }

  private String summary() {
    List<String> facts = new ArrayList<>();
    if (state != null) {
      facts.add(state.scheme() + (state.id() == null ? "" : " at snapshot " + state.id()));
    }
    facts.add(
        format == null
            ? Display.size(bytes)
            : Message.of("%s, %s in ", Display.name(format), Display.size(bytes))
                + Display.count(files, "file"));
    if (partitionCount > 0) {
      facts.add(
          Display.count(partitionCount, "partition") + " by " + Display.list(partitionColumns));
    }
    return String.join(", ", facts);
  }

  private static List<String> aligned(List<List<String>> rows) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    rows.forEach(
        row -> Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length())));
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                    .mapToObj(column -> Strings.padEnd(row.get(column), widths[column], ' '))
                    .collect(Collectors.joining("  ", "  ", ""))
                    .stripTrailing())
        .toList();
  }

  @Override
  public String toJson() {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.writeStartObject();
      json.writeStringField("format", format == null ? null : Display.name(format));
      json.writeStringField("table_format", tableFormat().orElse(null));
      json.writeStringField(
          "snapshot", snapshot().isEmpty() ? null : Long.toString(snapshot().getAsLong()));
      json.writeNumberField("bytes", bytes);
      json.writeNumberField("files", files);
      json.writeFieldName("partition_columns");
      write(partitionColumns, json);
      json.writeNumberField("partitions", partitionCount);
      json.writeArrayFieldStart("columns");
      for (TableDescription.Column column : columns) {
        json.writeStartObject();
        json.writeStringField("name", column.name());
        json.writeStringField("type", column.type());
        json.writeStringField("likely_type", Strings.emptyToNull(column.likelyType()));
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeArrayFieldStart("first_rows");
      for (List<@Nullable String> row : firstRows) {
        write(row, json);
      }
      json.writeEndArray();
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(List<? extends @Nullable String> values, JsonGenerator json)
      throws IOException {
    json.writeArray(values.toArray(String[]::new), 0, values.size());
  }
}
