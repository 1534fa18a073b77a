package dev.tagjoin.internal.connector.parquet;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** What precedes a page. The numbers of its fields are those of {@code parquet.thrift}. */
final class PageHeader {
  /** The type is null for a kind of page that this version does not know. */
  @Nullable PageType type;

  int plainSize;
  int storedSize;
  @Nullable Integer checksum;

  /** Nulls count too. */
  int values;

  Encoding encoding = Encoding.PLAIN;

  /** Only a data page of version 1 names the encodings of its levels. */
  Encoding definitionEncoding = Encoding.RLE;

  Encoding repetitionEncoding = Encoding.RLE;

  /** Only a data page of version 2 has its levels' sizes, since it does not compress them. */
  int definitionBytes;

  int repetitionBytes;
  boolean compressed = true;

  static PageHeader read(ThriftReader in) throws IOException {
    PageHeader header = new PageHeader();
    for (int id = in.nextField(0); id != ThriftReader.END; id = in.nextField(id)) {
      switch (id) {
        case 1 -> header.type = PageType.findByValue(in.readInt());
        case 2 -> header.plainSize = in.readInt();
        case 3 -> header.storedSize = in.readInt();
        case 4 -> header.checksum = in.readInt();
        case 5, 7 -> header.readVersion1(in);
        case 8 -> header.readVersion2(in);
        default -> in.skip();
      }
    }
    return header;
  }

  // A dictionary's header starts with the same two fields.
  private void readVersion1(ThriftReader in) throws IOException {
    for (int id = in.nextField(0); id != ThriftReader.END; id = in.nextField(id)) {
      if (id == 1) {
        values = in.readInt();
      } else if (id == 2) {
        encoding = readEncoding(in);
      } else if (id == 3 && type == PageType.DATA_PAGE) {
        definitionEncoding = readEncoding(in);
      } else if (id == 4) {
        repetitionEncoding = readEncoding(in);
      } else {
        in.skip();
      }
    }
  }

  private void readVersion2(ThriftReader in) throws IOException {
    for (int id = in.nextField(0); id != ThriftReader.END; id = in.nextField(id)) {
      switch (id) {
        case 1 -> values = in.readInt();
        case 4 -> encoding = readEncoding(in);
        case 5 -> definitionBytes = in.readInt();
        case 6 -> repetitionBytes = in.readInt();
        case 7 -> compressed = in.readBoolean();
        default -> in.skip();
      }
    }
  }

  private static Encoding readEncoding(ThriftReader in) throws IOException {
    return requireNonNull(Encoding.findByValue(in.readInt()), "a page has an unknown encoding");
  }

  /** Writes the header of a dictionary, or of a data page of version 1. */
  void write(ByteBuilder out) {
    boolean dictionary = type == PageType.DICTIONARY_PAGE;
    ThriftWriter header = new ThriftWriter(out).putInt(1, requireNonNull(type).getValue());
    header.putInt(2, plainSize).putInt(3, storedSize).putInt(4, requireNonNull(checksum));
    ThriftWriter details = header.struct(dictionary ? 7 : 5);
    details.putInt(1, values).putInt(2, encoding.getValue());
    if (!dictionary) {
      details.putInt(3, definitionEncoding.getValue()).putInt(4, repetitionEncoding.getValue());
    }
    details.end();
    header.end();
  }
}
