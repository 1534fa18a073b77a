package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Datum;
import dev.tagjoin.internal.connector.scan.PlainColumn;
import dev.tagjoin.internal.type.Type;

/** Shows one of some {@link JsonValue}s to a reader of documents. */
class ScannedValue implements Datum {
  private final ByteBuilder text;
  private final JsonValue[] values;
  private int index;

  ScannedValue(ByteBuilder text, JsonValue... values) {
    this.text = text;
    this.values = values;
  }

  /** Shows the value at an index from now on. */
  final Datum at(int next) {
    index = next;
    return this;
  }

  @Override
  public boolean hasValue() {
    return values[index].token != JsonValue.Token.NULL;
  }

  @Override
  public final Type type() {
    return values[index].token == JsonValue.Token.STRING ? Type.STRING : Type.JSON;
  }

  @Override
  public final Slice cell(Slice view) {
    return view.set(text.array(), values[index].start, values[index].length);
  }

  @Override
  public final long count() {
    JsonValue value = values[index];
    return value.isPlainNumber() && value.scale == 0 ? Math.max(-1, value.digits) : -1;
  }

  @Override
  public final boolean addPlain(PlainColumn column) {
    JsonValue value = values[index];
    if (value.token == JsonValue.Token.STRING) {
      return column.addString(text.array(), value.start, value.length);
    }
    if (value.token == JsonValue.Token.BOOLEAN) {
      return column.is(Type.Kind.BOOLEAN) && column.addBits(value.digits);
    }
    if (!value.isPlainNumber()) {
      return false;
    }
    return column.is(Type.Kind.DOUBLE)
        ? value.isSurelyDouble() && column.addBits(value.doubleBits(text.array()))
        : column.addNumber(value.digits, value.scale);
  }
}
