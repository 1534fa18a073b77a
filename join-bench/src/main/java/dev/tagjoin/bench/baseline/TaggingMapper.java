package dev.tagjoin.bench.baseline;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Mapper;

/** Cuts the key out of a line, without making strings, and tags the row. */
abstract class TaggingMapper extends Mapper<LongWritable, Text, WritableComparable<?>, Writable> {
  static final String LEFT_KEY_COLUMN = "bench.left.key.column";

  /** What the map output would weigh with no tags; the rest is their measured cost. */
  enum Untagged {
    BYTES
  }

  private final boolean primary;

  private TaggingMapper(boolean primary) {
    this.primary = primary;
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    TaggingScheme<?, ?> scheme = Baseline.schemeOf(context.getConfiguration());
    int keyColumn = primary ? 1 : context.getConfiguration().getInt(LEFT_KEY_COLUMN, 1);
    Text key = new Text();
    Text rest = new Text();
    long untaggedBytes = 0;
    while (context.nextKeyValue()) {
      Text row = context.getCurrentValue();
      int start = 0;
      for (int column = 1; column < keyColumn; column++) {
        start = fieldEnd(row, start) + 1;
      }
      int end = fieldEnd(row, start);
      key.set(row.getBytes(), start, end - start);
      if (primary) {
        // The result has no right key, so it need not cross the shuffle twice.
        rest.set(row.getBytes(), end + 1, row.getLength() - end - 1);
        row = rest;
      }
      untaggedBytes += serializedSize(key) + serializedSize(row);
      context.write(scheme.key(key, primary), scheme.value(row, primary));
    }
    context.getCounter(Untagged.BYTES).increment(untaggedBytes);
  }

  private static int fieldEnd(Text row, int start) {
    byte[] bytes = row.getBytes();
    int end = start;
    while (end < row.getLength() && bytes[end] != '|') {
      end++;
    }
    return end;
  }

  private static int serializedSize(Text text) {
    return WritableUtils.getVIntSize(text.getLength()) + text.getLength();
  }

  static final class Left extends TaggingMapper {
    Left() {
      super(false);
    }
  }

  static final class Right extends TaggingMapper {
    Right() {
      super(true);
    }
  }
}
