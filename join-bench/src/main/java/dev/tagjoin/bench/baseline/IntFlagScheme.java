package dev.tagjoin.bench.baseline;

import org.apache.hadoop.io.Text;

/** The flagged record under a plain key, so the reducer must buffer a key's rows. */
final class IntFlagScheme extends FlaggedRecordScheme<Text> {
  @Override
  public Text key(Text joinKey, boolean primary) {
    return joinKey;
  }
}
