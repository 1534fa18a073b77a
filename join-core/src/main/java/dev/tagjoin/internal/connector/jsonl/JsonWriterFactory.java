package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.storage.Compression;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.LineFile;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Writes a result as JSON Lines. Every line names every column, with null where it has no value.
 */
record JsonWriterFactory(TableSchema schema, JsonForm form, @Nullable String codec, String suffix)
    implements WriterFactory {
  @Override
  public BatchWriter create(OutputStream out, long memory, Configuration conf) throws IOException {
    return new JsonWriter(schema, form.around(Compression.compress(out, codec, conf)));
  }

  @Override
  public BatchWriter createForMerge(OutputStream out, long memory, Configuration conf) {
    return new JsonWriter(schema, out);
  }

  @Override
  public void merge(List<InputFile> parts, OutputStream out, Configuration conf)
      throws IOException {
    // The form's framing goes inside the codec, so the merge itself gets no codec.
    OutputStream framed = form.around(Compression.compressAlone(out, codec, conf));
    LineFile.merge(new byte[0], parts, framed, null, conf);
  }
}
