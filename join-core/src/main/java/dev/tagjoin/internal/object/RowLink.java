package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.operator.io.CountingWriter;
import dev.tagjoin.internal.operator.io.InputRow;
import dev.tagjoin.internal.operator.io.RecordLink;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.storage.LineFile;
import dev.tagjoin.result.InvalidJoinException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Extracts a later step's key from the row so far. */
public final class RowLink<R> implements RecordLink {
  private static final long serialVersionUID = 1;

  private final int inputs;
  private final RowDecoder<R> decoder;
  private final Extraction<R> extraction;
  private transient Extraction<R>.@Nullable Filler keys;

  public RowLink(int inputs, RowDecoder<R> decoder, Extraction<R> extraction) {
    this.inputs = inputs;
    this.decoder = decoder;
    this.extraction = extraction;
  }

  @Override
  public int inputs() {
    return inputs;
  }

  @Override
  public void configure(Configuration conf) {
    extraction.configure(conf);
  }

  @Override
  public void read(@Nullable Slice[] rows, InputRow into) throws BadRow {
    if (keys == null) {
      keys = extraction.new Filler();
    }
    R row = null;
    try {
      row = decoder.row(rows, inputs);
      keys.fill(row, into);
    } catch (InvalidJoinException e) {
      throw e;
    } catch (Exception e) {
      throw ChainLink.bad(
              String.valueOf(row), "an extractor threw " + Display.plain(e.toString()), e)
          .ofUsersCode();
    }
  }

  @Override
  public ResultTarget unmatched() {
    return (context, part) -> {
      LineFile file =
          new LineFile(requireNonNull(part), new byte[0], null, context.getConfiguration());
      return new CountingWriter(
          rows -> {
            file.line().write(Display.plain(decoder.row(rows, inputs).toString()).getBytes(UTF_8));
            file.endLine();
          },
          file);
    };
  }
}
