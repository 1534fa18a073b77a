package dev.tagjoin.cli;

import dev.tagjoin.result.InvalidJoinException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.GenericOptionsParser;

/** Hadoop's own options, which its parser accepts only before all others, taken from anywhere. */
record HadoopArguments(Configuration conf, List<String> rest) {
  private static final Set<String> WITH_VALUE =
      Set.of("-D", "-conf", "-libjars", "-fs", "-jt", "-files", "-archives");

  static HadoopArguments takeFrom(String[] args) throws IOException {
    List<String> own = new ArrayList<>();
    List<String> rest = new ArrayList<>();
    for (int i = 0; i < args.length; i++) {
      if (rest.contains("--") || !(WITH_VALUE.contains(args[i]) || args[i].startsWith("-D"))) {
        rest.add(args[i]);
      } else if (!WITH_VALUE.contains(args[i])) {
        add("-D", args[i].substring(2), own);
      } else if (i + 1 < args.length) {
        add(args[i], args[++i], own);
      } else {
        throw new InvalidJoinException(args[i] + " needs a value.");
      }
    }
    Configuration conf = new Configuration();
    try {
      if (!own.isEmpty()
          && !new GenericOptionsParser(conf, own.toArray(String[]::new)).isParseSuccessful()) {
        throw new InvalidJoinException("Hadoop cannot read its options: " + String.join(" ", own));
      }
    } catch (FileNotFoundException | RuntimeException e) {
      throw new InvalidJoinException("Hadoop cannot use its options: " + e.getMessage());
    }
    return new HadoopArguments(conf, rest);
  }

  // Hadoop would pass over both mistakes in silence.
  private static void add(String option, String value, List<String> own) {
    if (option.equals("-D") && value.indexOf('=') < 1) {
      throw new InvalidJoinException("-D takes NAME=VALUE, not '" + value + "'.");
    }
    if (option.equals("-conf") && !new File(value).isFile()) {
      throw new InvalidJoinException("The -conf file does not exist: " + value);
    }
    own.add(option);
    own.add(value);
  }

  String[] others() {
    return rest.toArray(String[]::new);
  }
}
