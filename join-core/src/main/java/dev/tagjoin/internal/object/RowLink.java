package dev.tagjoin.internal.object;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.result.InvalidJoinException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Extracts a later step's key from the row so far, which keeps the columns of all its sources. */
record RowLink<R>(RowType rowType, RowDecoder<R> decoder, Extraction<R> extraction)
    implements ChainLink {
  @Override
  public RowType resultType() {
    return rowType;
  }

  @Override
  public void configure(Configuration conf) {
    extraction.configure(conf);
  }

  @Override
  public Keyer open() {
    Extraction<R>.Keys keys = extraction.new Keys();
    return (soFar, bad, onRow) -> {
      keys.clear();
      decoder.show(soFar);
      for (int index = 0; index < soFar.size; index++) {
        onRow.run();
        R row = null;
        try {
          row = decoder.row(index);
          keys.extract(row);
          keys.keep(index, false);
        } catch (InvalidJoinException e) {
          throw e;
        } catch (Exception e) {
          String reason = "an extractor threw " + Display.plain(e.toString());
          bad.add(ChainLink.bad(String.valueOf(row), reason, e).ofUsersCode());
        }
      }
      return keys.of(soFar);
    };
  }

  @Override
  public ResultTarget unmatched() {
    return RecordOutput.ofRows(
        new LineSink<>(null), decoder, List.of(), row -> Display.plain(row.toString()));
  }
}
