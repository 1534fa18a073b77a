package dev.tagjoin.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.step.ComparedColumns;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.result.Comparison;
import java.io.IOException;
import java.time.Instant;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Writes the JSON report's {@code comparison}. */
record ComparisonJson(JsonGenerator json, JsonFields fields) {
  void write(Comparison found, ComparedColumns columns) throws IOException {
    json.writeObjectFieldStart("comparison");
    json.writeBooleanField("agree", found.agrees());
    json.writeBooleanField("within_limit", found.isWithinLimit());
    OptionalLong limit = found.maxDifferences();
    json.writeObjectField("max_differences", limit.isPresent() ? limit.getAsLong() : null);
    json.writeNumberField("differing_rows", found.differingRows());
    json.writeNumberField("added", found.added());
    json.writeNumberField("removed", found.removed());
    json.writeNumberField("changed", found.changed());
    json.writeNumberField("equal", found.equal());
    json.writeBooleanField("repeated_keys", found.hasRepeatedKeys());
    fields.array("compared_columns", found.comparedColumns());
    fields.array("left_only_columns", found.leftOnlyColumns());
    fields.array("right_only_columns", found.rightOnlyColumns());
    fields.array("ignored_columns", found.ignoredColumns());
    fields.objects("schemas", columns.schemas(), this::twins);
    fields.objects("differing_columns", found.differingColumns(), this::column);
    fields.objects("examples", found.examples(), this::example);
    json.writeEndObject();
  }

  private void twins(ComparedColumns.Twins twins) throws IOException {
    json.writeStringField("role", Display.name(twins.role()));
    twin("old", twins.left());
    twin("new", twins.right());
  }

  private void twin(String side, @Nullable Column column) throws IOException {
    json.writeStringField(side, column == null ? null : column.name());
    json.writeStringField(side + "_type", column == null ? null : column.type().toString());
  }

  private void column(Comparison.Column column) throws IOException {
    json.writeStringField("column", column.name());
    json.writeNumberField("rows", column.rows());
    json.writeFieldName("largest_difference");
    if (column.largestDifference().isPresent()) {
      json.writeNumber(column.largestDifference().get().toPlainString());
    } else {
      json.writeNull();
    }
    json.writeStringField("unit", column.countsSeconds() ? "seconds" : null);
    fields.objects(
        "causes",
        column.causes(),
        cause -> {
          json.writeStringField("cause", Display.name(cause.kind()));
          json.writeNumberField("rows", cause.rows());
          json.writeStringField("description", cause.description());
          fields.array("options", cause.options());
          json.writeBooleanField("guess", cause.isGuess());
        });
  }

  private void example(Comparison.Example example) throws IOException {
    json.writeStringField("column", example.column());
    json.writeStringField("key", example.key());
    json.writeStringField("old", example.before());
    json.writeStringField("new", example.after());
    json.writeStringField("old_utc", example.beforeInstant().map(Instant::toString).orElse(null));
    json.writeStringField("new_utc", example.afterInstant().map(Instant::toString).orElse(null));
  }
}
