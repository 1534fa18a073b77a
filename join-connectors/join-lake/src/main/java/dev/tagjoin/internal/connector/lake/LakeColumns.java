package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.type.TableSchema;
import java.io.Serializable;
import java.util.List;

/** The columns of a lake table, which all its files share. */
public record LakeColumns(List<LakeField> fields, TableSchema schema) implements Serializable {
  public static LakeColumns of(List<LakeField> fields) {
    return new LakeColumns(fields, LakeField.schemaOf(fields));
  }
}
