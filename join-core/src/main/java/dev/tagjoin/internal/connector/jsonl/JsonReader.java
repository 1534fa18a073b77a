package dev.tagjoin.internal.connector.jsonl;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.WrongGuess;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the fields of a chunk's objects as vectors, and holds every field against a guess. */
final class JsonReader implements BatchReader {
  /** The most values of a batch. */
  private static final int BATCH_VALUES = 1 << 17;

  private final JsonObjects objects;
  private final Chunk chunk;
  private final Map<String, Shape> guess = new HashMap<>();
  private final JsonColumn[] columns;
  private final Batch batch;
  private final LinePlaces lines;
  private @Nullable BadRow pending;

  JsonReader(JsonObjects objects, Chunk chunk, JsonTableFile table, List<Integer> wanted) {
    this.objects = objects;
    this.chunk = chunk;
    int rows = batchRows(wanted);
    List<Column> all = table.schema().columns();
    columns =
        wanted.stream()
            .map(index -> new JsonColumn(objects, all.get(index), rows))
            .toArray(JsonColumn[]::new);
    batch = new Batch(columns.length);
    lines = new LinePlaces(objects, chunk, rows);
    List<Shape> shapes = requireNonNullElse(table.guess(), List.of());
    for (int index = 0; index < shapes.size(); index++) {
      guess.put(all.get(index).name(), shapes.get(index));
      objects.members().field(all.get(index).name()).shape = shapes.get(index).copy();
    }
  }

  static int batchRows(List<Integer> columns) {
    return Math.min(Batch.MAX_ROWS, BATCH_VALUES / (columns.size() + 1) + 1);
  }

  @Override
  public @Nullable Batch next() throws IOException {
    batch.size = 0;
    if (pending == null) {
      try {
        fill();
      } catch (BadRow bad) {
        pending = bad;
      }
    }
    if (batch.size == 0 && pending != null) {
      BadRow bad = pending;
      pending = null;
      throw bad;
    }
    for (int index = 0; index < columns.length; index++) {
      batch.columns[index] = columns[index].vector();
    }
    return batch.size == 0 ? null : batch;
  }

  private void fill() throws IOException {
    objects.forget();
    lines.truncate(0);
    for (JsonColumn column : columns) {
      column.clear();
    }
    while (!lines.isFull()
        && (objects.hasLines() || objects.text().length() < Batch.FULL_BYTES / 2)
        && objects.next()) {
      take(batch.size++);
    }
  }

  private void take(int row) {
    if (!guess.isEmpty()) {
      verify();
    }
    for (JsonColumn column : columns) {
      column.put(row);
    }
    lines.add();
  }

  // Each task sees only its own rows. That is enough: rows that each leave a type as it is also do
  // so together, since a shape only widens.
  private void verify() {
    JsonMembers.Field field = objects.members().first();
    for (int left = objects.members().size(); left > 0; left--, field = field.follower()) {
      Shape shape = field.shape;
      if (shape == null
          || (shape.add(field.value, objects.text().array())
              && !shape.isLike(requireNonNull(guess.get(field.name))))) {
        throw new WrongGuess(
            Guess.COLUMNS,
            Message.of("The field %q in %t is unlike its sample.", field.name, chunk.file()));
      }
    }
  }

  @Override
  public BadRow bad(int row, String reason, @Nullable Throwable cause) {
    return lines.bad(row, reason, cause);
  }

  @Override
  public long consumed() throws IOException {
    return objects.consumed();
  }

  @Override
  public void close() throws IOException {
    objects.close();
  }
}
