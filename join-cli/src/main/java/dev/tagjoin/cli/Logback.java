package dev.tagjoin.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.layout.TTLLLayout;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.status.NopStatusListener;

/** Configures logback in code, which starts much faster than its XML. It is found as a service. */
public final class Logback extends ContextAwareBase implements Configurator {
  static final String LEVEL = "tagjoin.log.level";

  @Override
  public void configure(LoggerContext loggers) {
    // Without a listener, logback prepares to print its own status, which loads Java's locale data.
    loggers.getStatusManager().add(new NopStatusListener());
    Logger root = loggers.getLogger("ROOT");
    root.setLevel(Level.toLevel(System.getProperty(LEVEL, "ERROR")));
    if (root.isErrorEnabled()) {
      TTLLLayout layout = new TTLLLayout();
      ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
      layout.setContext(loggers);
      layout.start();
      appender.setContext(loggers);
      appender.setTarget("System.err");
      LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
      encoder.setLayout(layout);
      appender.setEncoder(encoder);
      appender.start();
      root.addAppender(appender);
    }
  }
}
