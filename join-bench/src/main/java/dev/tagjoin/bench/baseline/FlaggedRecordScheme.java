package dev.tagjoin.bench.baseline;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;

/** The schemes whose value is one record class for both sources, with an int flag. */
abstract class FlaggedRecordScheme<K extends WritableComparable<?>>
    implements TaggingScheme<K, FlaggedRecordScheme.FlaggedRecord> {
  private final FlaggedRecord record = new FlaggedRecord();

  @Override
  public FlaggedRecord value(Text row, boolean primary) {
    record.source = primary ? 0 : 1;
    record.row = row;
    return record;
  }

  @Override
  public boolean isPrimary(K key, FlaggedRecord value) {
    return value.source == 0;
  }

  @Override
  public Text row(FlaggedRecord value) {
    return value.row;
  }

  static final class FlaggedRecord implements Writable {
    private int source;
    private Text row = new Text();

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(source);
      row.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      source = in.readInt();
      row.readFields(in);
    }
  }
}
