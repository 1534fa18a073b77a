package dev.tagjoin.internal.operator.fold;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.RowEncoding;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.type.Type;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a change's value becomes a field of delimited text that is changed in place.
 *
 * @param namesFolders whether the column is a partition
 * @param hasNullToken whether the table's null is other than an empty field
 * @param nullIsBare whether a null is written as an empty field and not as the table's token, as it
 *     is where the change itself had an empty field
 * @param quoted the strings that need quotes to differ from the table's null
 */
public record TextField(
    boolean namesFolders, boolean hasNullToken, boolean nullIsBare, List<String> quoted)
    implements Serializable {
  /** With {@code isCopied}, the values are text that is {@linkplain #readAlike read alike}. */
  public static TextField of(
      InputTable table, boolean namesFolders, boolean isCopied, boolean keepsOnNull) {
    return new TextField(
        namesFolders,
        table.scanner().spellsNullOtherwise(),
        namesFolders || (isCopied && !keepsOnNull),
        isCopied ? List.of() : table.scanner().nullTokens());
  }

  /** Returns whether the changes are delimited text that spells null as the table does. */
  public static boolean readAlike(InputTable table, InputTable changes) {
    return changes.typing() == Typing.NONE
        && changes.options().text().dialect() == null
        && changes.scanner().nullTokens().equals(table.scanner().nullTokens());
  }

  /** Returns a value's field; null for the table's null, which the file's writer spells. */
  @Nullable Slice spell(@Nullable Slice value, RowEncoding encoding) {
    if (value == null) {
      return nullIsBare ? Slice.of(new byte[0]) : null;
    }
    ByteBuilder out = new ByteBuilder();
    encoding.append(Type.TEXT, value, out);
    return !quoted.isEmpty() && out.length() == value.length && quoted.contains(value.text())
        ? Slice.of('"' + value.text() + '"')
        : out.viewIn(new Slice());
  }
}
