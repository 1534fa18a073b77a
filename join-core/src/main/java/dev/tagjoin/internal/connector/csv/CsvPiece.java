package dev.tagjoin.internal.connector.csv;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.text.CellStyle;
import dev.tagjoin.internal.connector.text.RecordBlock;
import dev.tagjoin.internal.connector.text.RecordScanner;
import dev.tagjoin.internal.vector.BytesVector;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Some columns of a row of text, as text with the same separator. Whole runs of columns are copied,
 * or only viewed.
 */
final class CsvPiece {
  private final CsvReader reader;
  private final RecordScanner scanner;
  private final CellStyle style;
  private final int located;
  private final int[] columns;
  // The first and last field of each run of neighbours in the file.
  private final int[] runs;
  private final BytesVector[] spans;
  private final ByteBuilder out = new ByteBuilder();

  CsvPiece(int[] columns, CellStyle style, CsvReader reader, int width) {
    this.columns = columns;
    this.style = style;
    this.reader = reader;
    scanner = reader.scanner();
    located = Arrays.stream(columns).max().orElse(0) + 1;
    runs = runsOf(columns);
    spans = Stream.generate(BytesVector::new).limit(runs.length / 2).toArray(BytesVector[]::new);
    for (int i = 0; i < runs.length; i += 2) {
      // The last field's end is the record's, so it needs no locating.
      scanner.locateFields(runs[i + 1] == width - 1 ? runs[i] : runs[i + 1] + 1);
    }
  }

  private static int[] runsOf(int[] columns) {
    int[] bounds = new int[columns.length * 2];
    int size = 0;
    for (int column : columns) {
      if (size == 0 || bounds[size - 1] != column - 1) {
        bounds[size] = column;
        size += 2;
      }
      bounds[size - 1] = column;
    }
    return Arrays.copyOf(bounds, size);
  }

  /** The view holds until the reader moves on. */
  void read(Slice view) {
    if (runs.length == 2 && !scanner.hasQuote() && reader.isWhole()) {
      scanner.span(runs[0], runs[1], view);
      return;
    }
    out.clear();
    if (reader.isWhole() && scanner.isRfc4180()) {
      copyRuns(view);
    } else {
      for (int i = 0; i < columns.length; i++) {
        if (i > 0) {
          style.separate(out);
        }
        style.writeCell(reader.cell(columns[i], true, view), out);
      }
    }
    out.viewIn(view);
  }

  private void copyRuns(Slice view) {
    for (int i = 0; i < runs.length; i += 2) {
      if (i > 0) {
        style.separate(out);
      }
      if (scanner.hasQuote()) {
        scanner.locateFields(located);
        scanner.appendRun(runs[i], runs[i + 1], out);
      } else {
        out.write(scanner.span(runs[i], runs[i + 1], view));
      }
    }
  }

  /** Reads the piece of each row of a block. The vector holds until the next call. */
  void read(RecordBlock block, BytesVector into) {
    if (runs.length == 2) {
      block.span(runs[0], runs[1], into);
      return;
    }
    int size = block.size();
    int total = 0;
    for (int run = 0; run < spans.length; run++) {
      block.span(runs[2 * run], runs[2 * run + 1], spans[run].reserve(size));
      for (int row = 0; row < size; row++) {
        total += spans[run].lengths[row] + 1;
      }
    }
    out.clear();
    style.separate(out);
    byte separator = out.array()[0];
    byte[] bytes = out.reserve(total + Long.BYTES);
    for (int row = 0, at = 0; row < size; row++) {
      into.starts[row] = at;
      for (BytesVector span : spans) {
        Words.copy(span.bytes, span.starts[row], bytes, at, span.lengths[row]);
        at += span.lengths[row];
        bytes[at++] = separator;
      }
      into.lengths[row] = at - 1 - into.starts[row];
    }
    into.bytes = bytes;
  }
}
