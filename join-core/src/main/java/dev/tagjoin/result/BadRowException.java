package dev.tagjoin.result;

import org.jspecify.annotations.Nullable;

/** An input row could not be read. The cause is the parser's exception, if there was one. */
public class BadRowException extends JoinException {
  private static final long serialVersionUID = 1;

  /** The source's name. */
  private final String source;

  /** The file. */
  private final String file;

  /** The place in the file. */
  private final long position;

  /** Creates the exception. */
  public BadRowException(
      String message, String source, String file, long position, @Nullable Throwable cause) {
    super(message, cause);
    this.source = source;
    this.file = file;
    this.position = position;
  }

  /** Returns the name of the row's source. */
  public String source() {
    return source;
  }

  /** Returns the row's file, or a description of its split where the format has no files. */
  public String file() {
    return file;
  }

  /**
   * Returns the row's byte offset in the file's uncompressed UTF-8 text, or for other formats its
   * number in its split, from 1.
   */
  public long position() {
    return position;
  }
}
