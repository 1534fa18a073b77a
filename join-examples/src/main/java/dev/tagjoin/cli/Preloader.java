package dev.tagjoin.cli;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import org.slf4j.LoggerFactory;

/**
 * Sets up, on another core, the parts of Java that a job needs later, while the call is read and
 * the inputs are sampled.
 */
final class Preloader extends Thread {
  Preloader() {
    setDaemon(true);
  }

  @Override
  public void run() {
    try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
      out.writeObject(List.of(Map.of(), new ArrayList<>(), new HashMap<>()));
      ManagementFactory.getPlatformMBeanServer();
      TransformerFactory.newInstance().newTransformer();
    } catch (IOException | TransformerException e) {
      LoggerFactory.getLogger(Preloader.class).debug("The job will meet this again", e);
    }
  }
}
