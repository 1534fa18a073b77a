package dev.tagjoin.source;

import static java.util.Objects.requireNonNull;

import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A base for extractors with settings. Fields that are not {@code transient} travel to the tasks,
 * so a constructor may take settings; so may the job's {@link #configuration}.
 *
 * @param <T> the record
 */
public abstract class AbstractKeyExtractor<T> implements KeyExtractor<T> {
  private static final long serialVersionUID = 1;

  private transient @Nullable Configuration configuration;

  /** For subclasses. */
  protected AbstractKeyExtractor() {}

  @Override
  public final void configure(Configuration conf) {
    configuration = conf;
    setUp();
  }

  /** Runs once in each task, before any record: the place to fill {@code transient} fields. */
  protected void setUp() {}

  /** Returns the job's configuration, from {@link #setUp} on. */
  protected final Configuration configuration() {
    return requireNonNull(configuration, "The configuration is there from setUp() on.");
  }
}
