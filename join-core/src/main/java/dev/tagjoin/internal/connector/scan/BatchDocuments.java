package dev.tagjoin.internal.connector.scan;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.List;

/** Shows the batches of any part as {@link Documents}, whose objects are its structs. */
final class BatchDocuments implements Documents {
  private final BatchReader reader;
  private final Node root;
  private Batch batch = new Batch(0);
  private int row;

  /** {@code reader} gives all columns of the schema. */
  BatchDocuments(BatchReader reader, TableSchema schema) {
    this.reader = reader;
    root = new Node(Type.nested(Type.Kind.STRUCT, schema.columns()), true);
    root.isNull = false;
  }

  @Override
  public Value root() {
    return root;
  }

  @Override
  public boolean nextBlock() throws IOException {
    batch = new Batch(0);
    row = -1;
    Batch next = reader.next();
    batch = requireNonNullElse(next, batch);
    return next != null;
  }

  @Override
  public boolean next() {
    if (row + 1 >= batch.size) {
      return false;
    }
    row++;
    for (int column = 0; column < batch.columns.length; column++) {
      Node own = root.children().get(column);
      own.show(batch.columns[column].cell(row, own.bytes) != null);
    }
    return true;
  }

  @Override
  public int row() {
    return row;
  }

  @Override
  public BadRow bad(int ofRow, String reason) {
    return reader.bad(ofRow, reason, null);
  }

  @Override
  public long consumed() throws IOException {
    return reader.consumed();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private static final class Node implements Value {
    private final Type type;
    private final boolean isString;
    private final boolean isPresent;
    private final Slice bytes = new Slice();
    // A struct is split only once its fields have been asked for.
    private List<Node> children = List.of();
    private boolean isNull = true;

    Node(Type type, boolean isPresent) {
      this.type = type;
      isString = type.equals(Type.STRING);
      this.isPresent = isPresent;
    }

    List<Node> children() {
      if (children.isEmpty() && type.kind() == Type.Kind.STRUCT) {
        children = type.children().stream().map(child -> new Node(child.type(), true)).toList();
      }
      return children;
    }

    /** Notes whether its bytes are a cell of the current row, and finds the cell's fields. */
    void show(boolean hasValue) {
      isNull = !hasValue;
      for (int index = 0, at = bytes.offset; hasValue && index < children.size(); index++) {
        Node child = children.get(index);
        boolean childHasValue = Cells.framed(bytes.bytes, at, child.bytes) != null;
        at = child.bytes.end();
        child.show(childHasValue);
      }
    }

    @Override
    public Value field(String name) {
      int index = children().isEmpty() ? -1 : names().indexOf(name);
      return index < 0 ? new Node(Type.NULL, false) : children.get(index);
    }

    @Override
    public boolean isPresent() {
      return isPresent;
    }

    @Override
    public boolean hasValue() {
      return !isNull;
    }

    @Override
    public boolean isObject() {
      return !isNull && type.kind() == Type.Kind.STRUCT;
    }

    @Override
    public int size() {
      return type.children().size();
    }

    @Override
    public List<String> names() {
      return Lists.transform(type.children(), Column::name);
    }

    @Override
    public Type type() {
      return type;
    }

    @Override
    public boolean isStored() {
      return true;
    }

    @Override
    public Slice cell(Slice view) {
      return view.set(bytes);
    }

    @Override
    public long count() {
      return type.kind() == Type.Kind.INTEGER ? Math.max(-1, Cells.whole(bytes)) : -1;
    }

    @Override
    public boolean addPlain(PlainColumn column) {
      return type.kind() == Type.Kind.INTEGER
          ? column.addNumber(Cells.whole(bytes), 0)
          : isString && column.addString(bytes.bytes, bytes.offset, bytes.length);
    }
  }
}
