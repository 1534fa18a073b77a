package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.connector.text.TextCursor;
import dev.tagjoin.internal.connector.text.TextFile;
import dev.tagjoin.internal.connector.text.TextListing;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import java.util.List;

/** Ships a line as it is and parses it again where it is needed, so its records need no codec. */
public record LineStore<T>(TaskFunction<String, ? extends T> parser, String headerLine)
    implements ByteStore<T> {
  private record Headed(TextFile file, String header) {}

  /**
   * Lists a source's files. If they have headers, each file's first line that is not blank is one.
   */
  public static <T> OpenedSource<T> open(
      SourceDefinition<T> source, TaskFunction<String, ? extends T> parser, RunContext run)
      throws IOException {
    TextListing whole = TextListing.ofLines(run.find(source.name, source.paths), run.conf());
    if (!source.skipsHeader) {
      return new OpenedSource<>(new LineStore<T>(parser, ""), whole);
    }
    List<Headed> parts =
        Parallel.map(
            whole.files(),
            file -> {
              try (TextCursor text = new TextCursor(TextChunk.whole(file), run.conf())) {
                return text.advance()
                    ? new Headed(
                        file.laidOut(file.dialect(), text.scanner().endOffset()),
                        text.scanner().record(new Slice()).text() + "\n")
                    : null;
              }
            });
    return new OpenedSource<>(
        new LineStore<T>(parser, parts.isEmpty() ? "" : parts.get(0).header),
        new TextListing(whole.paths(), parts.stream().map(Headed::file).toList()));
  }

  @Override
  public BatchReader read(Chunk chunk, TaskContext context, Runnable onRow) throws IOException {
    TextCursor text = new TextCursor((TextChunk) chunk, context.getConfiguration());
    return new ByteBatches(chunk) {
      @Override
      long advance(Slice next) throws IOException {
        if (!text.advance()) {
          return -1;
        }
        String fault = text.fault();
        if (fault != null) {
          throw text.bad(fault, null);
        }
        text.scanner().record(next);
        return text.scanner().offset();
      }

      @Override
      byte[] show(Slice bad) {
        return bad.copy();
      }

      @Override
      public long consumed() throws IOException {
        return text.consumed();
      }

      @Override
      public void close() throws IOException {
        text.close();
      }
    };
  }

  @Override
  public T decode(Slice record) throws Exception {
    return parser.apply(record.text());
  }

  @Override
  public ResultTarget unmatched() {
    return LineSink.ofRows(
        headerLine.getBytes(UTF_8),
        (batch, row, line) -> line.write(ByteStore.bytesAt(batch, row)));
  }
}
