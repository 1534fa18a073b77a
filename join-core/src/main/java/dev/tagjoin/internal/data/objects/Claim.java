package dev.tagjoin.internal.data.objects;

import dev.tagjoin.source.SourceTagger;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;

/**
 * The lines of a mixed input that belong to one source.
 *
 * @param reportsStrays whether lines of no source are this one's bad rows; true for one source of
 *     each input
 */
public record Claim(SourceTagger<? super String> tagger, int tag, boolean reportsStrays)
    implements Serializable {

  /** Whether the line is this source's; it throws for a line of no source, if it reports those. */
  boolean covers(String line, Path file) throws Exception {
    int found;
    try {
      found = tagger.tag(line, file);
    } catch (Exception e) {
      if (reportsStrays) {
        throw e;
      }
      return false;
    }
    if (found < 0 && reportsStrays) {
      throw new IllegalArgumentException("the tagger gives it to no source");
    }
    return found == tag;
  }
}
