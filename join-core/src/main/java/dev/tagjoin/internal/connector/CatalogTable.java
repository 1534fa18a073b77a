package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.result.InvalidJoinException;
import java.util.Map;

/**
 * A table of an Iceberg catalog. The properties may hold secrets, so it is not serializable and
 * does not print them.
 */
public record CatalogTable(String name, Map<String, String> properties) {
  public static final String PREFIX = "iceberg:";

  public CatalogTable {
    if (!name.matches("(?s)[^.]+(\\.[^.]+)*")) {
      throw new InvalidJoinException(
          "A table of a catalog is named DB.TABLE, not " + Display.quoted(name) + ".");
    }
    properties = Map.copyOf(properties);
  }

  @Override
  public String toString() {
    return PREFIX + name;
  }
}
