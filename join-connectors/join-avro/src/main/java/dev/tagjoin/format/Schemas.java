package dev.tagjoin.format;

import dev.tagjoin.internal.object.avro.AvroTypes;
import java.util.List;
import org.apache.avro.Schema;

/** Makes the schema of an Avro or Parquet sink from those of its sources. */
public final class Schemas {
  private Schemas() {}

  /**
   * Returns a record with the fields of all these records, in order. Of fields with one name it
   * keeps the first. Every field allows null, as an outer join needs.
   *
   * @param records as {@link dev.tagjoin.Source#schema} gives them
   */
  public static Schema combine(String name, Schema... records) {
    return AvroTypes.combine(name, List.of(records));
  }
}
