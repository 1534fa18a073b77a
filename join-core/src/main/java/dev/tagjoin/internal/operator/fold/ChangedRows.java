package dev.tagjoin.internal.operator.fold;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.type.JsonParts;
import dev.tagjoin.internal.vector.BatchBuilder;
import dev.tagjoin.internal.vector.RowType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the rows that changes have made, and removes those that they replace. */
public final class ChangedRows {
  private final ChangeRules rules;
  private final MatchOutput output;
  private final boolean isText;
  private final boolean deletesById;
  private final int vectorOfWholeRow;
  // For each vector of the result, its index among the rules' columns, or -1.
  private final int[] columns;
  private final BatchBuilder rows;
  private final ByteBuilder lastKey = new ByteBuilder();
  private final Slice view = new Slice();

  public ChangedRows(ChangeRules rules, RowLayout layout, RowType table, MatchOutput output) {
    this.rules = rules;
    this.output = output;
    isText = layout.encoding() != null;
    deletesById = layout.rowId() != null;
    vectorOfWholeRow = layout.placeOf(layout.wholeRow());
    columns = layout.columnsIn(rules);
    rows = new BatchBuilder(table.layouts());
    output.whenFlushed(this::flush);
  }

  /** Returns whether a change can be written as it is, since no value needs to be spelled. */
  boolean takesPlainChanges() {
    return vectorOfWholeRow < 0 && rules.columns().stream().allMatch(own -> own.field() == null);
  }

  /** Notes a key of the rows that are being added, for an error about the result's size. */
  public void at(Slice key) {
    lastKey.clear();
    lastKey.write(key);
  }

  /** Writes a row with these cells. A row of JSON keeps the layout of the {@code old} one. */
  public void add(List<@Nullable Slice> cells, @Nullable StoredRow old)
      throws IOException, InterruptedException {
    write(isText ? asFields(cells) : cells, vectorOfWholeRow < 0 ? null : objectOf(old, cells));
  }

  /** Lets a row of the table stay as it is. */
  public void keep(StoredRow row) throws IOException, InterruptedException {
    if (!deletesById) {
      write(row.cells(), row.object());
    }
  }

  /** Removes the table's row with this id. A table that is written whole just goes without it. */
  public void remove(long id) throws IOException, InterruptedException {
    if (deletesById) {
      output.delete(id);
    }
  }

  private void write(List<@Nullable Slice> cells, @Nullable Slice object)
      throws IOException, InterruptedException {
    for (int vector = 0; vector < columns.length; vector++) {
      rows.column(vector)
          .add(
              vector == vectorOfWholeRow
                  ? object
                  : columns[vector] < 0 ? null : cells.get(columns[vector]));
    }
    endRow();
  }

  private void endRow() throws IOException, InterruptedException {
    if (rows.endRow()) {
      flush();
    }
  }

  /** Returns the cells with their nulls as delimited text spells them. */
  private List<@Nullable Slice> asFields(List<@Nullable Slice> cells) {
    List<@Nullable Slice> fields = new ArrayList<>(cells);
    int guard = -1;
    boolean isBlank = true;
    for (int index = cells.size() - 1; index >= 0; index--) {
      TextField field = rules.columns().get(index).field();
      if (field == null) {
        continue;
      }
      Slice spelled = cells.get(index) == null ? field.spellNull() : cells.get(index);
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

  /** Returns the old object with its new values. It gains no member for a null. */
  private Slice objectOf(@Nullable StoredRow old, List<@Nullable Slice> cells) {
    Slice object = old == null ? null : old.object();
    Map<String, String> members = JsonParts.members(object == null ? null : object.text());
    for (int index = 0; index < cells.size(); index++) {
      ChangeRules.Column column = rules.columns().get(index);
      Slice cell = cells.get(index);
      if (column.isMember()
          && (cell != null || object == null || members.containsKey(column.name()))) {
        members.put(column.name(), cell == null ? "null" : cell.text());
      }
    }
    return Slice.of(JsonParts.object(members));
  }

  private void flush() throws IOException, InterruptedException {
    if (rows.size() > 0) {
      output.write(rows.build(), row -> lastKey.viewIn(view));
      rows.clear();
    }
  }
}
