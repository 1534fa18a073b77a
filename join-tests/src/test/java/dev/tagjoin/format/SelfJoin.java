package dev.tagjoin.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TaskFunction;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Sends records through a real job by joining them to themselves on their whole-number id. */
final class SelfJoin {
  private SelfJoin() {}

  static <R> Join of(
      Function<String, Source<GenericRecord>> named,
      TaskFunction<GenericRecord, R> select,
      Sink<? super R> sink) {
    KeyExtractor<GenericRecord> id =
        KeyExtractor.ofLong(record -> ((Number) record.get("id")).longValue());
    Source<GenericRecord> left = named.apply("left").key(id);
    return Join.inner(left, named.apply("right").key(id))
        .<R>select(row -> select.apply(row.get(left)))
        .writeTo(sink);
  }

  /** Each field of each record, as {@code name=Class:value}. */
  static List<String> fields(Function<String, Source<GenericRecord>> named) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    of(named, SelfJoin::describe, Sink.lines(out)).run();
    return out.toString(UTF_8).lines().toList();
  }

  private static String describe(GenericRecord record) {
    return record.getSchema().getFields().stream()
        .map(field -> field.name() + "=" + describeValue(record.get(field.pos())))
        .collect(Collectors.joining("\n"));
  }

  private static String describeValue(@Nullable Object value) {
    if (value == null || value instanceof List || value instanceof Map) {
      return String.valueOf(value);
    }
    return value instanceof ByteBuffer bytes
        ? "bytes:" + UTF_8.decode(bytes)
        : value.getClass().getSimpleName() + ":" + value;
  }
}
