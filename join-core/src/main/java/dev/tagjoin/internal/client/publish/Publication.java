package dev.tagjoin.internal.client.publish;

import com.google.common.io.Closer;
import dev.tagjoin.internal.data.files.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** All that one run writes, to be published together or removed. */
public final class Publication implements Closeable {
  private final Configuration conf;
  private final Map<Stage, Boolean> overwrites = new LinkedHashMap<>();
  private final Closer closer = Closer.create();
  private boolean closed;

  /** A last step that can still fail the run. */
  public interface Delivery {
    void run() throws IOException;
  }

  public Publication(Configuration conf) {
    this.conf = conf;
  }

  /** Returns where to write what is to become {@code target}. */
  public synchronized Path stage(Path target, boolean overwrite) throws IOException {
    Stage.recover(target, conf);
    if (!overwrite && Storage.of(target, conf).exists(target)) {
      throw Targets.exists(target);
    }
    Stage stage = closer.register(new Stage(target, conf));
    overwrites.put(stage, overwrite);
    return stage.path();
  }

  /** Returns a folder that goes with the run, in {@code parent}. */
  public synchronized Path workFolderIn(Path parent) throws IOException {
    Path unused = Storage.child(parent, "tagjoin-work");
    Stage.recover(unused, conf);
    return closer.register(new Stage(unused, conf)).path();
  }

  public synchronized Scratch scratch(@Nullable Path tmpDir) throws IOException {
    return closer.register(new Scratch(tmpDir, conf));
  }

  /**
   * Puts every output in its place and then delivers; if anything fails, the old outputs are back.
   */
  public void publish(Delivery delivery) throws IOException {
    try {
      synchronized (this) {
        if (closed) {
          throw new InterruptedIOException("The run was stopped.");
        }
        for (Map.Entry<Stage, Boolean> stage : overwrites.entrySet()) {
          stage.getKey().publish(stage.getValue());
        }
      }
      delivery.run();
      synchronized (this) {
        overwrites.clear();
      }
    } catch (IOException | RuntimeException e) {
      withdraw();
      throw e;
    }
  }

  private synchronized void withdraw() throws IOException {
    for (Stage stage : overwrites.keySet()) {
      stage.withdraw();
    }
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    try (closer) {
      withdraw();
    }
  }
}
