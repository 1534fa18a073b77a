package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.connector.text.TextCursor;
import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Ships a line as it is and parses it again where it is needed, so records need no codec. */
public record LineStore<T>(TaskFunction<String, ? extends T> parser, String headerLine)
    implements RecordStore<T> {
  @Override
  public Records open(Chunk chunk, TaskAttemptContext context) throws IOException {
    return new TextRecords(new TextCursor((TextChunk) chunk, context.getConfiguration())) {
      @Override
      public boolean next(Slice record) throws IOException {
        if (!text.advance()) {
          return false;
        }
        String fault = text.fault();
        if (fault != null) {
          throw bad(fault, null);
        }
        text.scanner().record(record);
        return true;
      }
    };
  }

  @Override
  public T decode(Slice record) throws Exception {
    return parser.apply(record.text());
  }

  @Override
  public byte[] header() {
    return headerLine.getBytes(UTF_8);
  }

  @Override
  public void print(Slice record, ByteBuilder out) {
    out.write(record);
  }
}
