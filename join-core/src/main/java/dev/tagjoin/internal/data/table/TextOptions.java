package dev.tagjoin.internal.data.table;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a table's text.
 *
 * @param delimiter null to find it
 * @param skipRows the lines above the table; null to find the header by the key columns
 * @param keys the columns that the join names, which tell which line is the header
 */
public record TextOptions(
    List<String> keys,
    @Nullable Byte delimiter,
    boolean header,
    boolean quoting,
    List<String> nullTokens,
    Charset encoding,
    @Nullable Integer skipRows,
    @Nullable String dateFormat) {
  public TextOptions withKeys(List<String> others) {
    return new TextOptions(
        others, delimiter, header, quoting, nullTokens, encoding, skipRows, dateFormat);
  }
}
