package dev.tagjoin.bench.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.apache.hadoop.io.Text;

/** Starts each value with {@code fromA} or {@code fromB} and a tab. */
final class TextPrefixScheme implements TaggingScheme<Text, Text> {
  private static final byte[] PRIMARY = "fromA\t".getBytes(UTF_8);
  private static final byte[] STREAMED = "fromB\t".getBytes(UTF_8);

  private final Text buffer = new Text();

  @Override
  public Text key(Text joinKey, boolean primary) {
    return joinKey;
  }

  @Override
  public Text value(Text row, boolean primary) {
    buffer.set(primary ? PRIMARY : STREAMED, 0, PRIMARY.length);
    buffer.append(row.getBytes(), 0, row.getLength());
    return buffer;
  }

  @Override
  public boolean isPrimary(Text key, Text value) {
    return Arrays.equals(value.getBytes(), 0, PRIMARY.length, PRIMARY, 0, PRIMARY.length);
  }

  @Override
  public Text row(Text value) {
    buffer.set(value.getBytes(), PRIMARY.length, value.getLength() - PRIMARY.length);
    return buffer;
  }
}
