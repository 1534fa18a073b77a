package dev.tagjoin.internal.connector.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.connector.format.TextForm;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;

/** How a file of JSON is stored: as lines, or as one array. */
record JsonForm(TextForm text, boolean isArray) implements StoredForm, Serializable {
  /** The form of a new table. */
  static final JsonForm LINES = new JsonForm(TextForm.plain(".jsonl"), false);

  /** Takes objects that each end in a line feed, and writes them in this form. */
  OutputStream around(OutputStream out) throws IOException {
    out.write(text.start());
    return isArray || !text.lineEnd().equals("\n") ? new Framing(out) : out;
  }

  private final class Framing extends FilterOutputStream {
    private final ByteBuilder framed = new ByteBuilder();
    private final byte[] lineEnd = text.lineEnd().getBytes(UTF_8);
    private boolean isEmpty = true;
    private boolean isInLine;
    private boolean isClosed;

    Framing(OutputStream out) {
      super(out);
    }

    @Override
    public void write(int next) throws IOException {
      write(new byte[] {(byte) next}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      framed.clear();
      for (int at = offset; at < offset + length; ) {
        if (isArray && !isInLine) {
          framed.write(isEmpty ? '[' : ',');
          framed.write(lineEnd);
        }
        int end = Words.indexOf(bytes, at, offset + length, '\n');
        framed.write(bytes, at, end - at);
        isEmpty = false;
        isInLine = end == offset + length;
        if (!isArray && !isInLine) {
          framed.write(lineEnd);
        }
        at = end + 1;
      }
      out.write(framed.array(), 0, framed.length());
    }

    @Override
    public void close() throws IOException {
      try (OutputStream file = out) {
        if (isArray && !isClosed) {
          isClosed = true;
          file.write(((isEmpty ? "[" : text.lineEnd()) + "]" + text.lineEnd()).getBytes(UTF_8));
        }
      }
    }
  }
}
