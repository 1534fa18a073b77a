package dev.tagjoin;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.data.objects.RecordStore;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the users' records of a join's rows, and finds a source's place by its name. */
final class Decoders implements Serializable {
  private static final long serialVersionUID = 1;

  private final String[] names;
  private final RecordStore<?>[] stores;

  Decoders(List<String> names, List<RecordStore<?>> stores) {
    this.names = names.toArray(String[]::new);
    this.stores = stores.toArray(RecordStore<?>[]::new);
  }

  int indexOf(Source<?> source) {
    for (int index = 0; index < names.length; index++) {
      if (names[index].equals(source.name())) {
        return index;
      }
    }
    throw new IllegalArgumentException("the source " + source.name() + " is not part of this join");
  }

  Object decode(int source, Slice row) throws Exception {
    return stores[source].decode(row);
  }

  /** A row with one source's record alone. */
  Row rowOf(int source, Object record) {
    @Nullable Object[] records = new Object[names.length];
    records[source] = record;
    return new Row(this, records);
  }

  Row row(@Nullable Slice[] rows) throws Exception {
    return row(rows, rows.length);
  }

  /** A row with the records of the first sources. */
  Row row(@Nullable Slice[] rows, int sources) throws Exception {
    @Nullable Object[] records = new Object[names.length];
    for (int source = 0; source < sources; source++) {
      Slice row = rows[source];
      records[source] = row == null ? null : decode(source, row);
    }
    return new Row(this, records);
  }
}
