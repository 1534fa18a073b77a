package dev.tagjoin.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagjoin.result.Reconciliation;
import java.io.IOException;

/** Writes the JSON report's {@code reconciliation}. */
record MatchJson(JsonGenerator json, JsonFields fields) {
  void write(Reconciliation found) throws IOException {
    json.writeObjectFieldStart("reconciliation");
    json.writeNumberField("pairs", found.pairs());
    json.writeNumberField("ties", found.ties());
    fields.objects(
        "rules",
        found.rules(),
        rule -> {
          fields.array("options", rule.options());
          json.writeNumberField("pairs", rule.pairs());
          json.writeNumberField("ties", rule.ties());
        });
    json.writeObjectFieldStart("leftovers");
    leftovers("left", found.left());
    leftovers("right", found.right());
    json.writeEndObject();
    json.writeEndObject();
  }

  private void leftovers(String side, Reconciliation.Leftovers rows) throws IOException {
    json.writeObjectFieldStart(side);
    json.writeNumberField("count", rows.count());
    json.writeNumberField("searched", rows.searched());
    fields.array("columns", rows.columns());
    fields.objects("first", rows.first(), this::leftover);
    json.writeEndObject();
  }

  private void leftover(Reconciliation.Leftover row) throws IOException {
    fields.array("values", row.values());
    Reconciliation.Miss miss = row.nearestMiss().orElse(null);
    if (miss == null) {
      json.writeNullField("nearest_miss");
      return;
    }
    json.writeObjectFieldStart("nearest_miss");
    json.writeNumberField("rule", miss.rule());
    json.writeStringField("reason", miss.reason());
    fields.array("values", miss.values());
    json.writeEndObject();
  }
}
