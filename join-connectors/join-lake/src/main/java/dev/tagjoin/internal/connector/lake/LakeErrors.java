package dev.tagjoin.internal.connector.lake;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import dev.tagjoin.internal.connector.LakeKind;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.storage.InputFile;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;

/** Words the libraries' failures. */
public final class LakeErrors {
  private static final int SHOWN_CHARACTERS = 400;

  private LakeErrors() {}

  /**
   * The first message of a failure, which names the file, and the last, which says what is wrong.
   */
  public static String reason(Throwable failure) {
    return reason(failure, message -> message);
  }

  /** The same with each message edited before it is cut short. */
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

  public static BadRow damagedLog(LakeKind kind, Path place, RuntimeException failure) {
    return new InputFile(place, 0, 0)
        .damaged("the log of the " + kind + " table cannot be read. " + reason(failure), failure);
  }
}
