package dev.tagjoin.internal.data.objects;

import dev.tagjoin.source.Codec;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** A codec whose schema is in the input, which is known only when the join starts. */
public interface SchemaCodec<T> extends Codec<T> {
  /** Returns the codec for these files, or refuses them. */
  Codec<T> fit(String source, List<FileStatus> files, Configuration conf) throws IOException;
}
