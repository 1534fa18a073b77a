package dev.tagjoin.internal.client.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.result.JoinPlan;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The report for programs. Fields may be added; none is removed or changes its meaning. */
final class JsonReport {
  private static final int VERSION = 1;

  private final JsonGenerator json;

  private JsonReport(JsonGenerator json) {
    this.json = json;
  }

  static String of(JoinReport report) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
      new JsonReport(json).write(report);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }

  private void write(JoinReport report) throws IOException {
    json.writeStartObject();
    json.writeNumberField("version", VERSION);
    json.writeStringField("generator", "tagjoin");
    json.writeNumberField("jobs", report.jobs());
    counts(report);
    json.writeObjectFieldStart("changed_columns");
    for (Map.Entry<String, Long> column : report.changedColumns().entrySet()) {
      json.writeNumberField(column.getKey(), column.getValue());
    }
    json.writeEndObject();
    objects("steps", report.steps(), this::counts);
    json.writeEndObject();
  }

  private void counts(JoinReport report) throws IOException {
    json.writeStringField("strategy", Display.name(report.plan().strategy()));
    json.writeNumberField("output_rows", report.outputRows());
    json.writeNumberField("shuffle_bytes", report.shuffleBytes());
    json.writeNumberField("spilled_bytes", report.spilledBytes());
    array("reducer_input_rows", report.reducerInputRows());
    json.writeObjectFieldStart("inputs");
    for (Map.Entry<String, JoinReport.Input> input : report.inputs().entrySet()) {
      input(input.getKey(), input.getValue());
    }
    json.writeEndObject();
    plan(report.plan());
    objects(
        "hottest_keys",
        report.hottestKeys(),
        hot -> {
          json.writeStringField("key", hot.key());
          array("rows", hot.rows());
        });
    objects(
        "matches_per_row",
        report.matchesPerRow().entrySet(),
        matches -> {
          json.writeNumberField("from", matches.getKey());
          json.writeNumberField("to", Math.max(0, 2 * matches.getKey() - 1));
          json.writeNumberField("rows", matches.getValue());
        });
    objects(
        "near_misses",
        report.nearMisses(),
        miss -> {
          json.writeStringField("cause", miss.cause());
          json.writeStringField("example", miss.example());
          json.writeStringField("remedy", miss.remedy());
          json.writeNumberField("sampled_keys", miss.sampledKeys());
        });
    array("warnings", report.warnings());
  }

  private void input(String name, JoinReport.Input input) throws IOException {
    json.writeObjectFieldStart(name);
    json.writeNumberField("read", input.read());
    json.writeNumberField("rejected", input.rejected());
    json.writeNumberField("null_key", input.nullKey());
    json.writeNumberField("matched", input.matched());
    json.writeNumberField("unmatched", input.unmatched());
    json.writeNumberField("filtered", input.filtered());
    json.writeNumberField("comments", input.comments());
    json.writeNumberField("empty_rows", input.emptyRows());
    array("unmatched_keys", input.unmatchedKeys());
    json.writeEndObject();
  }

  private void plan(JoinPlan plan) throws IOException {
    json.writeObjectFieldStart("plan");
    array("arrival_order", plan.arrivalOrder());
    json.writeNumberField("reducers", plan.reducers());
    json.writeBooleanField("bloom", plan.usesBloom());
    array("spread_keys", plan.spreadKeys());
    array("reasons", plan.reasons());
    json.writeEndObject();
  }

  private void array(String name, List<?> values) throws IOException {
    json.writeArrayFieldStart(name);
    for (Object value : values) {
      json.writeObject(value);
    }
    json.writeEndArray();
  }

  private interface FieldsOf<T> {
    void write(T item) throws IOException;
  }

  private <T> void objects(String name, Collection<T> items, FieldsOf<T> fields)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
