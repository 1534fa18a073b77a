package dev.tagjoin.internal.object;

import dev.tagjoin.source.SourceTagger;
import java.io.Serializable;

/**
 * The lines of a mixed input that belong to one source.
 *
 * @param input the same for sources that have the same files and the same tagger
 * @param reportsStrays whether lines of no source are this one's bad rows; true for one source of
 *     each set of files
 */
public record TagClaim(
    SourceTagger<? super String> tagger, int tag, int input, boolean reportsStrays)
    implements Serializable {}
