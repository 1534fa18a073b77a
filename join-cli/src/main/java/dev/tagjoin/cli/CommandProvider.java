package dev.tagjoin.cli;

/** Adds a command from another jar to the command line, which finds it as a service. */
public interface CommandProvider {
  /**
   * Returns the command, an object with picocli's annotations. Its options and parameters may be of
   * Hadoop's type {@code Path}.
   */
  Object create(Console console);
}
