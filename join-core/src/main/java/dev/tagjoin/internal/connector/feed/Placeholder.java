package dev.tagjoin.internal.connector.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Bytes;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Datum;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.JsonParts;
import java.util.Arrays;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Recognizes what Debezium writes for a long value that an update has left alone, and that the
 * database's log therefore lacks. Each type of column has a spelling of its own.
 */
final class Placeholder {
  private static final String TEXT = "__debezium_unavailable_value";
  private static final byte[] BYTES = TEXT.getBytes(UTF_8);

  private static final Slice[] SPELLINGS = spellings();
  private static final int LONGEST =
      Arrays.stream(SPELLINGS).mapToInt(own -> own.length).max().orElse(0);

  // This tells, for each length up to the longest and for one more, whether a spelling has it.
  private static final boolean[] IS_LENGTH = lengths();

  private final ByteBuilder json = new ByteBuilder();
  private final Slice view = new Slice();

  private static Slice[] spellings() {
    String quoted = JsonParts.quote(TEXT);
    String base64 = BaseEncoding.base64().encode(BYTES);
    return Stream.of(
            TEXT,
            base64,
            BaseEncoding.base16().lowerCase().encode(BYTES),
            "[" + quoted + "]",
            "[" + JsonParts.quote(base64) + "]",
            "[" + JsonParts.quote(UUID.nameUUIDFromBytes(BYTES).toString()) + "]",
            JsonParts.array(Lists.transform(Bytes.asList(BYTES), Object::toString)),
            "{" + quoted + ":" + quoted + "}")
        .map(Slice::of)
        .toArray(Slice[]::new);
  }

  private static boolean[] lengths() {
    boolean[] isLength = new boolean[LONGEST + 2];
    for (Slice spelling : SPELLINGS) {
      isLength[spelling.length] = true;
    }
    return isLength;
  }

  /** Returns whether a string of so many bytes could be the placeholder. */
  static boolean hasLength(int length) {
    return IS_LENGTH[Math.min(length, LONGEST + 1)];
  }

  /** Returns whether a value that is not null is the placeholder. */
  boolean is(Datum value) {
    Slice cell = value.cell(view);
    return cell.length >= BYTES.length && cell.length <= LONGEST && isSpelling(value, cell);
  }

  private boolean isSpelling(Datum value, Slice cell) {
    if (value.type().isNested()) {
      json.clear();
      CellText.writeJson(value.type(), cell, json);
      json.viewIn(view);
    }
    for (Slice spelling : SPELLINGS) {
      if (spelling.length == view.length && spelling.compareTo(view) == 0) {
        return true;
      }
    }
    return false;
  }
}
