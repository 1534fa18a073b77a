package dev.tagjoin.internal.connector.sign;

import dev.tagjoin.result.InvalidJoinException;

/** Words the errors for a format or a connector that the class path lacks. */
public final class Artifacts {
  private Artifacts() {}

  /** Returns the error for an artifact that provides no service. */
  public static InvalidJoinException missing(String subject, String artifact) {
    return new InvalidJoinException(
        subject
            + " needs "
            + artifact
            + " on the class path. If you repackage that, merge the files in META-INF/services.");
  }

  /** Returns the error for an artifact whose libraries are absent, or too old. */
  public static InvalidJoinException incomplete(String subject, String artifact, Throwable cause) {
    InvalidJoinException error =
        new InvalidJoinException(
            subject
                + " needs the libraries of "
                + artifact
                + " on the class path, ahead of any older versions such as Hadoop's Avro.");
    error.addSuppressed(cause);
    return error;
  }
}
