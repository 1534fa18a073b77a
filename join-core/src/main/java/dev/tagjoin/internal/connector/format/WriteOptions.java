package dev.tagjoin.internal.connector.format;

import org.jspecify.annotations.Nullable;

/**
 * What the user said about a result's files.
 *
 * @param codec a name such as gzip, zstd or none, in lower case; null for the format's default
 * @param delimiter for delimited text, as are the others
 * @param stored the form of the files that these replace; null for a new table
 */
public record WriteOptions(
    @Nullable String codec,
    String delimiter,
    boolean header,
    boolean spreadsheet,
    @Nullable StoredForm stored) {
  public WriteOptions(
      @Nullable String codec, String delimiter, boolean header, boolean spreadsheet) {
    this(codec, delimiter, header, spreadsheet, null);
  }

  /** Returns these options for files that replace others of this form. */
  public WriteOptions in(StoredForm form) {
    return new WriteOptions(codec, delimiter, header, spreadsheet, form);
  }
}
