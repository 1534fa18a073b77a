package dev.tagjoin.internal.connector.sign;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.result.InvalidJoinException;

/** Words the errors for a format or a connector that the class path lacks. */
public final class Artifacts {
  private Artifacts() {}

  /** Returns the error for an artifact that provides no service. */
  public static InvalidJoinException missing(String subject, String artifact) {
    return Arguments.invalid(
        "%s needs %s on the class path. If you repackage that, merge the files in"
            + " META-INF/services.",
        subject, artifact);
  }

  /**
   * Returns the error for an artifact whose libraries are absent, or too old. {@code clash} names
   * those of which Hadoop has an older version.
   */
  public static InvalidJoinException incomplete(
      String subject, String artifact, String clash, Throwable cause) {
    InvalidJoinException error =
        Arguments.invalid(
            "%s needs the libraries of %s on the class path%s.",
            subject, artifact, clash.isEmpty() ? "" : ", with " + clash + " ahead of Hadoop's");
    error.addSuppressed(cause);
    return error;
  }
}
