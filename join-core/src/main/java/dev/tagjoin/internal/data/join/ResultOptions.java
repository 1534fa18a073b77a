package dev.tagjoin.internal.data.join;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about the result's columns and form.
 *
 * @param delimiter null for the left table's
 * @param wholeRows whether unmatched rows are written out as well
 */
public record ResultOptions(
    List<String> select,
    boolean keepKeys,
    boolean indicator,
    @Nullable Byte delimiter,
    boolean spreadsheet,
    boolean wholeRows) {}
