package dev.tagjoin.internal.type;

import java.io.Serializable;

/** A column of a table, or a part of a nested type. */
public record Column(String name, Type type, boolean nullable) implements Serializable {
  public static Column text(String name) {
    return new Column(name, Type.TEXT, true);
  }

  public Column withType(Type other) {
    return new Column(name, other, nullable);
  }

  public Column orNull() {
    return new Column(name, type, true);
  }
}
