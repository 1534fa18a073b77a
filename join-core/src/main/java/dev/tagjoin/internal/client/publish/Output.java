package dev.tagjoin.internal.client.publish;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** One output on its way to the user. Closing it undoes whatever was not finished. */
interface Output extends Closeable {
  /** Where it is written. */
  Path path();

  /** Puts it in its place, and keeps the old one. */
  void publish() throws IOException;

  /** Lets the old one go. There is no way back from here. */
  void finish() throws IOException;
}
