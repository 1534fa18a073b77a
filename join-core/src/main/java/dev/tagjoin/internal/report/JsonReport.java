package dev.tagjoin.internal.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Strings;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.result.AppliedChanges;
import dev.tagjoin.result.Comparison;
import dev.tagjoin.result.JoinPlan;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** The report for programs. Fields may be added; none is removed or changes its meaning. */
final class JsonReport {
  private static final int VERSION = 1;

  private final JsonGenerator json;

  private JsonReport(JsonGenerator json) {
    this.json = json;
  }

  static String of(ReportContent findings) {
    return text(report -> report.write(findings));
  }

  static String ofFailure(String error, Instant started) {
    return text(report -> report.writeFailure(error, started));
  }

  private static String text(FieldsOf<JsonReport> content) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeStringField("generator", "tagjoin");
      content.write(new JsonReport(json));
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }

  private void write(ReportContent findings) throws IOException {
    ReportMetadata metadata = findings.metadata();
    JoinReport whole = findings.whole();
    json.writeStringField("command", command(metadata.operation()));
    json.writeStringField("status", metadata.status());
    json.writeStringField("error", metadata.failure());
    json.writeBooleanField("complete", whole != null);
    json.writeStringField("type", metadata.steps().get(0).outline().type());
    json.writeStringField("started", metadata.started().truncatedTo(ChronoUnit.MILLIS).toString());
    json.writeNumberField("seconds", metadata.seconds());
    json.writeStringField(
        "output", metadata.failure() == null ? Strings.emptyToNull(metadata.result()) : null);
    json.writeStringField("snapshot", Strings.emptyToNull(metadata.snapshotInWords()));
    array("options", metadata.options());
    objects("checks", metadata.checks(), this::check);
    List<Integer> steps = IntStream.range(0, metadata.steps().size()).boxed().toList();
    json.writeObjectFieldStart("inputs");
    for (int index : steps) {
      for (ReportMetadata.Side side : metadata.steps().get(index).sides()) {
        if (steps.size() == 1 || !side.input().isEmpty()) {
          input(steps.size() == 1 ? side.name() : side.input(), side, findings.step(index));
        }
      }
    }
    json.writeEndObject();
    if (whole != null) {
      json.writeNumberField("jobs", whole.jobs());
      counts(whole);
      partitions(whole.partitions());
      json.writeObjectFieldStart("changed_columns");
      for (Map.Entry<String, Long> column : whole.changedColumns().entrySet()) {
        json.writeNumberField(column.getKey(), column.getValue());
      }
      json.writeEndObject();
      if (whole.comparison().isPresent()) {
        comparison(whole.comparison().get());
      }
      if (whole.applied().isPresent()) {
        applied(whole.applied().get());
      }
    }
    objects("steps", steps, index -> step(metadata.steps().get(index), findings.step(index)));
  }

  /** Returns the name that programs read in the report, whatever the operation is called here. */
  private static String command(Operation operation) {
    return switch (operation) {
      case JOIN, COGROUP -> "join";
      case MATCH -> "match";
      case COMPARE -> "diff";
      case FOLD -> "apply";
      case HISTORY -> "history";
    };
  }

  private void writeFailure(String error, Instant started) throws IOException {
    json.writeStringField("status", "failed");
    json.writeStringField("error", error);
    json.writeBooleanField("complete", false);
    json.writeStringField("started", started.toString());
    json.writeNullField("output");
  }

  private void comparison(Comparison found) throws IOException {
    json.writeObjectFieldStart("comparison");
    json.writeBooleanField("agree", found.agrees());
    json.writeNumberField("added", found.added());
    json.writeNumberField("removed", found.removed());
    json.writeNumberField("changed", found.changed());
    json.writeNumberField("equal", found.equal());
    json.writeBooleanField("repeated_keys", found.hasRepeatedKeys());
    array("compared_columns", found.comparedColumns());
    array("left_only_columns", found.leftOnlyColumns());
    array("right_only_columns", found.rightOnlyColumns());
    array("ignored_columns", found.ignoredColumns());
    objects(
        "examples",
        found.examples(),
        example -> {
          json.writeStringField("column", example.column());
          json.writeStringField("key", example.key());
          json.writeStringField("old", example.before());
          json.writeStringField("new", example.after());
        });
    json.writeEndObject();
  }

  private void applied(AppliedChanges done) throws IOException {
    json.writeObjectFieldStart("applied");
    json.writeNumberField("inserted", done.inserted());
    json.writeNumberField("updated", done.updated());
    json.writeNumberField("deleted", done.deleted());
    json.writeNumberField("unchanged", done.unchanged());
    json.writeNumberField("stale", done.stale());
    json.writeNumberField("closed", done.closed());
    json.writeNumberField("late", done.late());
    json.writeNumberField("passed_over", done.passedOver());
    array("unused_columns", done.unusedColumns());
    json.writeEndObject();
  }

  private void partitions(JoinReport.Partitions partitions) throws IOException {
    json.writeObjectFieldStart("partitions");
    json.writeNumberField("added", partitions.added());
    json.writeNumberField("replaced", partitions.replaced());
    json.writeNumberField("kept", partitions.kept());
    json.writeNumberField("removed", partitions.removed());
    json.writeEndObject();
  }

  private void check(Check check) throws IOException {
    json.writeStringField("check", check.name());
    json.writeStringField("status", Display.name(check.status()));
    json.writeObjectField("step", check.step() == 0 ? null : check.step());
    json.writeStringField("input", Strings.emptyToNull(check.input()));
    json.writeObjectField("limit", check.limit());
    json.writeObjectField("found", check.found());
  }

  private void step(ReportMetadata.Step step, Optional<JoinReport> counts) throws IOException {
    json.writeStringField("type", step.outline().type());
    array("options", step.options());
    json.writeObjectFieldStart("inputs");
    for (ReportMetadata.Side side : step.sides()) {
      input(side.name(), side, counts);
    }
    json.writeEndObject();
    if (counts.isPresent()) {
      counts(counts.get());
    }
  }

  private void counts(JoinReport report) throws IOException {
    json.writeStringField("strategy", Display.name(report.plan().strategy()));
    json.writeNumberField("output_rows", report.outputRows());
    json.writeNumberField("shuffle_bytes", report.shuffleBytes());
    json.writeNumberField("spilled_bytes", report.spilledBytes());
    array("reducer_input_rows", report.reducerInputRows());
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

  private void input(String name, ReportMetadata.Side side, Optional<JoinReport> step)
      throws IOException {
    json.writeObjectFieldStart(name);
    array("paths", side.paths());
    // As text, since an id has more digits than a double.
    OptionalLong snapshot = side.stored().snapshot();
    json.writeStringField(
        "snapshot", snapshot.isEmpty() ? null : Long.toString(snapshot.getAsLong()));
    array("key", side.key());
    array("options", side.options());
    if (step.isPresent()) {
      rows(requireNonNull(step.get().inputs().get(side.name())));
    }
    json.writeEndObject();
  }

  private void rows(JoinReport.Input input) throws IOException {
    json.writeNumberField("read", input.read());
    json.writeNumberField("rejected", input.rejected());
    json.writeNumberField("null_key", input.nullKey());
    json.writeNumberField("matched", input.matched());
    json.writeNumberField("unmatched", input.unmatched());
    json.writeNumberField("filtered", input.filtered());
    json.writeNumberField("comments", input.comments());
    json.writeNumberField("empty_rows", input.emptyRows());
    json.writeNumberField("skipped_files", input.skippedFiles());
    json.writeNumberField("skipped_bytes", input.skippedBytes());
    json.writeNumberField("skipped_rows", input.skippedRows());
    array("unmatched_keys", input.unmatchedKeys());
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
