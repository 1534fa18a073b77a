package dev.tagjoin.internal.object;

import dev.tagjoin.internal.operator.io.InputRow;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** A key that is taken from a record's bytes, so that no object is made for it. */
public interface StoredKey extends Serializable {
  /** Called once on each copy, before it reads. */
  default void configure(Configuration conf) {}

  Reader reader();

  /** Reads keys, for one task. */
  interface Reader {
    /** Sets the row's key and whether it is null, from the row's value. */
    void read(InputRow row, RecordStore.Records records) throws Exception;
  }

  /** What the user's extractor makes of a line's text. */
  record OfLine(Extraction<String> extraction) implements StoredKey {
    @Override
    public void configure(Configuration conf) {
      extraction.configure(conf);
    }

    @Override
    public Reader reader() {
      Extraction<String>.Filler keys = extraction.new Filler();
      return (row, records) -> keys.fill(row.value.text(), row);
    }
  }
}
