package dev.tagjoin.internal.object;

import dev.tagjoin.internal.type.Column;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** A service that describes columns by another library's class of schemas. */
public interface SchemaTranslator {
  /** Returns the schema of rows that have these columns. */
  Object schemaOf(List<Column> columns);

  /** Returns the columns as an object of this class, or null if no service makes one. */
  static @Nullable Object translate(List<Column> columns, Class<?> type) {
    return ServiceLoader.load(SchemaTranslator.class, SchemaTranslator.class.getClassLoader())
        .stream()
        .map(service -> service.get().schemaOf(columns))
        .filter(type::isInstance)
        .findFirst()
        .orElse(null);
  }
}
