package dev.tagjoin.cli;

import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows how far a long run is: as a bar on a terminal, and as a line now and then elsewhere. */
final class Progress implements DoubleConsumer, AutoCloseable {
  private static final long BAR_AFTER_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long LINE_EVERY_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final int BAR_WIDTH = 60;

  private final PrintStream err;
  // Java cannot tell whether standard error alone is a terminal, so the launcher says.
  private final boolean terminal =
      Boolean.parseBoolean(System.getProperty("tagjoin.terminal", String.valueOf(hasConsole())));
  private long lastShown = System.nanoTime();
  private @Nullable ProgressBar bar;

  Progress(PrintStream err) {
    this.err = err;
  }

  // From Java 22 on there can be a console without a terminal.
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    return Runtime.version().feature() < 22 && System.console() != null;
  }

  @Override
  public void accept(double fraction) {
    long percent = (long) (fraction * 100);
    long waited = System.nanoTime() - lastShown;
    if (terminal && bar == null && waited > BAR_AFTER_NANOS && percent < 100) {
      bar =
          new ProgressBarBuilder()
              .setTaskName("Joining")
              .setInitialMax(100)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(250)
              .setConsumer(
                  new DelegatingProgressBarConsumer(line -> err.print("\r" + line), BAR_WIDTH))
              .build();
    }
    if (bar != null) {
      bar.stepTo(percent);
    } else if (!terminal && waited > LINE_EVERY_NANOS && percent < 100) {
      err.println("Joining: " + percent + "%");
      lastShown = System.nanoTime();
    }
    // The result may follow on the same terminal.
    if (percent == 100) {
      close();
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      bar = null;
      err.print("\r" + " ".repeat(BAR_WIDTH) + "\r");
    }
  }
}
