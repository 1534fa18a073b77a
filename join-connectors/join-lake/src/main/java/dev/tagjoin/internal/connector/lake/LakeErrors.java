package dev.tagjoin.internal.connector.lake;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.sign.Artifacts;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.result.InvalidJoinException;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;

/** Words the libraries' failures. */
public final class LakeErrors {
  private static final int SHOWN_CHARACTERS = 400;

  private LakeErrors() {}

  /**
   * Returns the first message of a failure, which names the file, and the last, which says what is
   * wrong.
   */
  public static String reason(Throwable failure) {
    return reason(failure, message -> message);
  }

  /** Returns a failure's reason, with each message edited before it is cut short. */
  public static String reason(Throwable failure, UnaryOperator<String> edit) {
    String outer = messageOf(failure, edit);
    String inner = messageOf(Throwables.getRootCause(failure), edit);
    return outer.contains(inner) ? outer : outer + ": " + inner;
  }

  private static String messageOf(Throwable failure, UnaryOperator<String> edit) {
    String message =
        failure.getMessage() == null ? failure.getClass().getSimpleName() : failure.getMessage();
    return Display.clip(
        CharMatcher.whitespace().trimAndCollapseFrom(edit.apply(message), ' '), SHOWN_CHARACTERS);
  }

  /** Refuses a class path on which one of these classes of an artifact's libraries is missing. */
  @SuppressWarnings("ReturnValueIgnored")
  public static void requireLibraries(
      String kind, String artifact, String clash, String... classes) {
    try {
      for (String needed : classes) {
        // This also fails if the class around it comes from an older version of the library.
        Class.forName(needed, false, LakeErrors.class.getClassLoader()).getDeclaringClass();
      }
      requireOneJackson(kind);
    } catch (ClassNotFoundException | LinkageError e) {
      throw Artifacts.incomplete("A table of " + kind, artifact, clash, e);
    }
  }

  // Both libraries use Jackson, whose jars Maven may take from several dependencies.
  private static void requireOneJackson(String kind) throws ClassNotFoundException {
    try {
      Class.forName("com.fasterxml.jackson.databind.ObjectMapper");
    } catch (LinkageError e) {
      InvalidJoinException mixed =
          Arguments.invalid(
              "%s tables need all of Jackson's jars in one version. Import"
                  + " com.fasterxml.jackson:jackson-bom.",
              kind);
      mixed.addSuppressed(e);
      throw mixed;
    }
  }

  public static BadRow damagedLog(String kind, Path place, RuntimeException failure) {
    return new InputFile(place, 0, 0)
        .damaged("the log of the " + kind + " table cannot be read. " + reason(failure), failure);
  }
}
