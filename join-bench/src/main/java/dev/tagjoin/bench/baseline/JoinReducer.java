package dev.tagjoin.bench.baseline;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.Reducer;

/** Holds a key's primary rows, and the others too unless the scheme delivers them last. */
final class JoinReducer extends Reducer<WritableComparable<?>, Writable, NullWritable, Text> {
  private static final byte[] DELIMITER = {'|'};

  private final List<byte[]> primaryRows = new ArrayList<>();
  private final List<byte[]> waitingRows = new ArrayList<>();
  private final Text joined = new Text();

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    TaggingScheme<WritableComparable<?>, Writable> scheme =
        Baseline.schemeOf(context.getConfiguration());
    boolean primaryFirst = scheme.ordering().isPresent();
    while (context.nextKey()) {
      primaryRows.clear();
      waitingRows.clear();
      for (Writable value : context.getValues()) {
        Text row = scheme.row(value);
        if (scheme.isPrimary(context.getCurrentKey(), value)) {
          primaryRows.add(row.copyBytes());
        } else if (primaryFirst) {
          writeMatches(row.getBytes(), row.getLength(), context);
        } else {
          waitingRows.add(row.copyBytes());
        }
      }
      for (byte[] row : waitingRows) {
        writeMatches(row, row.length, context);
      }
    }
  }

  private void writeMatches(byte[] left, int length, Context context)
      throws IOException, InterruptedException {
    for (byte[] right : primaryRows) {
      joined.set(left, 0, length);
      joined.append(DELIMITER, 0, 1);
      joined.append(right, 0, right.length);
      context.write(NullWritable.get(), joined);
    }
  }
}
