package dev.tagjoin.internal.data.table;

import java.nio.charset.Charset;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about one table.
 *
 * @param delimiter null to find it
 * @param skipRows the lines above the table; null to find the header by the key columns
 * @param keys names, or numbers from 1
 */
public record TextOptions(
    List<Path> paths,
    List<String> keys,
    @Nullable Byte delimiter,
    boolean header,
    boolean quoting,
    List<String> nullTokens,
    Charset encoding,
    @Nullable Integer skipRows,
    @Nullable String dateFormat) {
  public TextOptions withPaths(List<Path> others) {
    return new TextOptions(
        others, keys, delimiter, header, quoting, nullTokens, encoding, skipRows, dateFormat);
  }
}
