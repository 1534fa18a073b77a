package dev.tagjoin.internal.connector.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.result.BadRowException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A row that cannot be read, with what is needed to report it or to keep it. */
public final class BadRow extends IOException {
  private static final long serialVersionUID = 1;
  private static final int SHOWN_CHARACTERS = 120;

  private final Chunk chunk;
  private final long position;
  private final byte @Nullable [] content;
  private boolean ofUsersCode;

  /** Without {@code content} the row cannot be kept, so it is never skipped. */
  public BadRow(
      Chunk chunk,
      long position,
      byte @Nullable [] content,
      String reason,
      @Nullable Throwable cause) {
    super(reason, cause);
    this.chunk = chunk;
    this.position = position;
    this.content = content;
  }

  public String file() {
    return chunk.file();
  }

  public long position() {
    return position;
  }

  public byte @Nullable [] content() {
    return content;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  /** Notes that the row was read, and that a function of the user then threw. */
  public BadRow ofUsersCode() {
    ofUsersCode = true;
    return this;
  }

  public boolean isOfUsersCode() {
    return ofUsersCode;
  }

  /** Returns this fault as one that may not be skipped. */
  public BadRow withoutContent() {
    return new BadRow(chunk, position, null, reason(), getCause());
  }

  /** Returns a copy that can be shipped, whatever the cause holds. */
  public BadRow withoutCause() {
    return new BadRow(chunk, position, content, reason(), null);
  }

  /** Returns the error for the user; {@code advice} applies to rows that could be skipped. */
  public BadRowException toError(String source, String advice, Configuration conf) {
    return new BadRowException(message(source, advice, conf), source, file(), position, getCause());
  }

  /** Returns the words of {@link #toError}. */
  public String message(String source, String advice, Configuration conf) {
    String message =
        Message.of("Bad row in %s, %t, ", source, file())
            + chunk.describe(position, conf)
            + ": "
            + reason();
    if (content != null) {
      message +=
          "\n  " + Display.clip(new String(content, UTF_8), SHOWN_CHARACTERS) + "\n" + advice;
    }
    return message;
  }

  // Skipped rows can be many, and their reader's stack says nothing.
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
