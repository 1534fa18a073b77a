package dev.tagjoin.cli;

import dev.tagjoin.FrontEnd;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/**
 * Sets up what every command needs, on several cores at once: Hadoop and the slow parts of the JDK
 * in the background, and picocli on the main thread. Java blocks a thread that needs a class before
 * it is ready.
 */
final class Preloader {
  /** Java spins classes for the first record of each shape that is compared or deserialized. */
  private record Sample(
      Object a, Object b, Object c, Object d, Object e, int number, long size, boolean flag)
      implements Serializable {}

  @CommandLine.Command(mixinStandardHelpOptions = true)
  private static final class Empty {}

  private interface Work {
    void run() throws IOException, ReflectiveOperationException;
  }

  void start() {
    inBackground(FrontEnd::loadHadoop);
    inBackground(Preloader::setUpJava);
    System.setProperty("picocli.converters.excludes", "java.sql.*");
    System.setProperty("picocli.disable.closures", "true");
    new CommandLine(new Empty()).clearExecutionResults();
  }

  private static void inBackground(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException
                  | ReflectiveOperationException
                  | RuntimeException
                  | LinkageError e) {
                LoggerFactory.getLogger(Preloader.class).debug("The job will meet this again", e);
              }
            },
            "tagjoin-preloader");
    thread.setDaemon(true);
    thread.start();
  }

  private static void setUpJava() throws IOException, ReflectiveOperationException {
    copy(new Sample("", List.of(), Map.of(), new ArrayList<>(), new HashMap<>(), 0, 0, false));
    // For the names of columns, of the run's folders and of its scratch folder.
    Normalizer.isNormalized("", Normalizer.Form.NFC);
    InetAddress.getLocalHost();
    new SecureRandom().nextLong();
  }

  private static void copy(Sample sample) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(new HashSet<>(Set.of(sample)));
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      in.readObject();
    }
  }
}
