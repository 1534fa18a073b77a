package dev.tagjoin.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the fields of the JSON report that hold lists. */
record JsonFields(JsonGenerator json) {
  /** Writes the fields of one item. */
  interface Of<T> {
    void write(T item) throws IOException;
  }

  void array(String name, List<? extends @Nullable Object> values) throws IOException {
    json.writeArrayFieldStart(name);
    for (Object value : values) {
      json.writeObject(value);
    }
    json.writeEndArray();
  }

  <T> void objects(String name, Collection<T> items, Of<T> fields) throws IOException {
    json.writeArrayFieldStart(name);
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
