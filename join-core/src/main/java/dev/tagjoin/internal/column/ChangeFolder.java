package dev.tagjoin.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.RowEncoding;
import dev.tagjoin.internal.connector.RowIds;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.io.ResultWriter;
import dev.tagjoin.internal.tally.Changes;
import dev.tagjoin.internal.type.JsonParts;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BatchBuilder;
import dev.tagjoin.internal.vector.Selection;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table's next rows. Those without a change pass as they are, and the others go through a
 * {@link KeyHistory}.
 */
final class ChangeFolder implements ResultWriter {
  private static final String CHECK = "last-change";

  private final ChangeRules rules;
  private final ResultWriter out;
  private final @Nullable DataOutputStream deleted;
  private final @Nullable Carried rowId;
  private final @Nullable Carried wholeRow;
  private final int vectorOfWholeRow;
  private final @Nullable RowEncoding encoding;
  private final ToIntFunction<Carried> places;
  private final int hasRow;
  private final int hasChange;
  private final int keys;
  private final List<ValueReader> rowOrder;
  private final List<Type> types;
  // The table's vectors, which start each batch.
  private final Batch table;
  private final int[] columnsOfVectors;
  private final Selection untouched = new Selection();
  private final BatchBuilder changed;
  private final Changes counts = new Changes();
  private final Slice view = new Slice();
  private @Nullable KeyHistory history;
  private @Nullable Slice key;
  private @Nullable Slice idOfRow;
  private @Nullable Slice oldObject;

  /**
   * The output of the join. {@code rows} takes the table's vectors.
   *
   * @param rowId null unless the rows without a change stay where they are, and the others are
   *     deleted by this
   * @param wholeRow null unless the rows are written as whole objects of JSON
   */
  record Format(
      ChangeRules rules,
      Projection.Part input,
      TableOutput rows,
      @Nullable Carried rowId,
      @Nullable Carried wholeRow)
      implements ResultTarget {
    @Override
    public ResultWriter open(TaskAttemptContext context, @Nullable Path part) throws IOException {
      return new ChangeFolder(
          this,
          rows.open(context, part),
          rowId == null
              ? null
              : RowIds.createList(requireNonNull(part), context.getConfiguration()));
    }

    @Override
    public long leastMemory() {
      return rows.leastMemory();
    }
  }

  private ChangeFolder(Format format, ResultWriter out, @Nullable DataOutputStream deleted) {
    this.deleted = deleted;
    rowId = format.rowId;
    this.out = out;
    rules = format.rules;
    places = Projection.placesIn(format.input.vectors());
    hasRow = places.applyAsInt(new Carried.Presence(0));
    hasChange = places.applyAsInt(new Carried.Presence(1));
    keys = places.applyAsInt(rules.key());
    // A key that is a struct is never merged field by field, so it is handled as one plain value.
    types =
        rules.columns().stream()
            .map(column -> column.isKey() ? Type.STRING : column.type())
            .toList();
    rowOrder = rules.rowOrder().stream().map(column -> new ValueReader(column.rule())).toList();
    List<Carried> own = format.rows.input().vectors();
    List<Carried> columns = rules.columns().stream().map(ChangeRules.Column::inTable).toList();
    columnsOfVectors = own.stream().mapToInt(columns::indexOf).toArray();
    encoding = format.rows.files().layout().encoding();
    wholeRow = format.wholeRow;
    vectorOfWholeRow = wholeRow == null ? -1 : own.indexOf(wholeRow);
    table = new Batch(own.size());
    changed = new BatchBuilder(format.rows.input().rowType().layouts());
  }

  @Override
  public void write(Batch batch, Runnable afterEachRow) throws Exception {
    int count = 0;
    for (int row = 0; row < batch.size; row++) {
      if (batch.columns[hasChange].isNull(row)) {
        untouched.rows[count++] = row;
      } else {
        takeChange(batch, row);
      }
    }
    System.arraycopy(batch.columns, 0, table.columns, 0, table.columns.length);
    table.size = batch.size;
    counts.count(Changes.Kind.UNTOUCHED, count);
    if (deleted == null) {
      out.write(count == batch.size ? table : untouched.of(table, count), afterEachRow);
    }
  }

  private void takeChange(Batch batch, int row) throws Exception {
    Slice own = batch.columns[keys].cell(row, view);
    if (history == null
        || Objects.compare(own, key, Comparator.nullsFirst(Slice::compareTo)) != 0) {
      finishKey();
      key = copy(batch, rules.key(), row);
      idOfRow = copy(batch, rowId, row);
      oldObject = copy(batch, wholeRow, row);
      boolean isNew = batch.columns[hasRow].isNull(row);
      history =
          new KeyHistory(
              types,
              rules.keepsOnNull(),
              isNew ? null : cells(batch, row, ChangeRules.Column::inTable),
              isNew ? null : orderOfRow(batch, row));
    }
    ByteBuilder order = new ByteBuilder();
    rules.order().forEach(column -> append(requireNonNull(cell(batch, column, row)), order));
    boolean deletes = rules.deleteFlag() != null && cell(batch, rules.deleteFlag(), row) != null;
    boolean isNew = history.row() == null;
    // A row keeps its own spelling of its key.
    List<@Nullable Slice> cells =
        deletes
            ? List.of()
            : cells(
                batch,
                row,
                column -> column.isKey() && !isNew ? column.inTable() : column.inChange());
    counts.count(Changes.Kind.STALE, history.add(order.viewIn(new Slice()), cells) ? 0 : 1);
  }

  /** Appends a part of an order, so that a string comes before those that start with it. */
  private static void append(Slice part, ByteBuilder order) {
    for (int at = part.offset; at < part.end(); at++) {
      order.write(part.bytes[at]);
      if (part.bytes[at] == 0) {
        order.write(1);
      }
    }
    order.write(0);
    order.write(0);
  }

  private @Nullable Slice cell(Batch batch, Carried vector, int row) {
    return batch.columns[places.applyAsInt(vector)].cell(row, view);
  }

  private @Nullable Slice copy(Batch batch, @Nullable Carried vector, int row) {
    return vector == null || cell(batch, vector, row) == null ? null : Slice.of(view.copy());
  }

  private List<@Nullable Slice> cells(
      Batch batch, int row, Function<ChangeRules.Column, @Nullable Carried> vector) {
    List<@Nullable Slice> cells = new ArrayList<>();
    for (ChangeRules.Column column : rules.columns()) {
      cells.add(copy(batch, vector.apply(column), row));
    }
    return cells;
  }

  // Null if the row has none, and so is older than every change.
  private @Nullable Slice orderOfRow(Batch batch, int row) {
    ByteBuilder order = new ByteBuilder();
    for (int part = 0; part < rowOrder.size(); part++) {
      ChangeRules.RowOrder column = rules.rowOrder().get(part);
      try {
        if (rowOrder.get(part).read(cell(batch, column.column(), row)) == null) {
          return null;
        }
      } catch (IllegalArgumentException e) {
        throw new BadRowException(
            "Bad row in the table, at the key "
                + shownKey()
                + ": in "
                + Display.quoted(column.rule().operand().name())
                + ", "
                + e.getMessage(),
            "left",
            "",
            0,
            null);
      }
      append(view, order);
    }
    return rowOrder.isEmpty() ? null : order.viewIn(new Slice());
  }

  private String shownKey() {
    return Display.quoted(
        key == null
            ? ""
            : rules.keyStyle() == KeyStyle.WHOLE
                ? Long.toString(Cells.whole(key))
                : rules.keyStyle().show(key));
  }

  private void finishKey() throws Exception {
    KeyHistory ended = history;
    history = null;
    List<@Nullable Slice> result = ended == null ? null : resultOf(ended);
    if (ended != null && (result != null || ended.row() != null)) {
      counts.count(
          ended.isUntouched()
              ? Changes.Kind.UNTOUCHED
              : result == null
                  ? Changes.Kind.REMOVED
                  : ended.row() == null ? Changes.Kind.ADDED : Changes.Kind.CHANGED,
          1);
    }
    if (deleted != null && ended != null) {
      if (ended.isUntouched()) {
        return;
      }
      if (ended.row() != null) {
        deleted.writeLong(Cells.whole(requireNonNull(idOfRow)));
      }
    }
    if (ended != null && result != null) {
      List<@Nullable Slice> cells = ended.isUntouched() ? result : spelled(ended.row(), result);
      for (int vector = 0; vector < columnsOfVectors.length; vector++) {
        changed
            .column(vector)
            .add(
                vector == vectorOfWholeRow
                    ? objectOf(ended, result)
                    : columnsOfVectors[vector] < 0 ? null : cells.get(columnsOfVectors[vector]));
      }
      if (changed.endRow()) {
        flush();
      }
    }
  }

  /** The cells with the new values of delimited text as fields. Old fields stay as they are. */
  private List<@Nullable Slice> spelled(
      @Nullable List<@Nullable Slice> old, List<@Nullable Slice> cells) {
    if (encoding == null) {
      return cells;
    }
    List<@Nullable Slice> fields = new ArrayList<>(cells);
    int guard = -1;
    boolean isBlank = true;
    for (int index = cells.size() - 1; index >= 0; index--) {
      ChangeRules.Column column = rules.columns().get(index);
      TextField field = column.field();
      if (field == null) {
        continue;
      }
      Slice cell = cells.get(index);
      // The history hands back the very cell that it keeps.
      boolean isKept = old != null && (column.isKey() || (cell != null && cell == old.get(index)));
      Slice spelled = isKept ? cell : field.spell(cell, encoding);
      fields.set(index, spelled);
      if (!field.namesFolders()) {
        guard = index;
        isBlank &= spelled == null ? !field.hasNullToken() : spelled.length == 0;
      }
    }
    if (isBlank && guard >= 0) {
      // Quotes keep a reader from taking the row for an empty one.
      fields.set(guard, Slice.of(new byte[] {'"', '"'}));
    }
    return fields;
  }

  /** The old object with its new values. It gains no member for a null. */
  private @Nullable Slice objectOf(KeyHistory ended, List<@Nullable Slice> cells) {
    if (ended.isUntouched()) {
      return oldObject;
    }
    Map<String, String> members = JsonParts.members(oldObject == null ? null : oldObject.text());
    for (int column = 0; column < cells.size(); column++) {
      String name = rules.columns().get(column).member();
      Slice cell = cells.get(column);
      if (name != null && (cell != null || oldObject == null || members.containsKey(name))) {
        members.put(name, cell == null ? "null" : cell.text());
      }
    }
    return Slice.of(JsonParts.object(members).getBytes(UTF_8));
  }

  private @Nullable List<@Nullable Slice> resultOf(KeyHistory ended) {
    try {
      return ended.result();
    } catch (KeyHistory.Tie tie) {
      throw new CheckFailedException(
          "The key "
              + shownKey()
              + " has changes that differ, and nothing tells which is the later.\n"
              + (rules.order().isEmpty()
                  ? "Name the columns that order them with "
                  : "Add a column that parts them to ")
              + Setting.ORDER_BY
              + ".",
          CHECK,
          "right");
    }
  }

  private void flush() throws Exception {
    out.write(changed.build(), () -> {});
    changed.clear();
  }

  @Override
  public void finish() throws Exception {
    finishKey();
    flush();
  }

  @Override
  public long written() {
    return out.written();
  }

  @Override
  public Changes changes() {
    return counts;
  }

  @Override
  public void close() throws IOException {
    try (deleted) {
      out.close();
    }
  }
}
