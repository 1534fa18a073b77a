package dev.tagjoin.cli;

import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.Vocabulary;
import java.util.List;
import java.util.function.BiConsumer;

/** Spells the library's settings as the command line's options. */
enum Flags implements Vocabulary {
  INSTANCE;

  @Override
  public String spell(String setting, String side, String value) {
    return switch (setting) {
      case "unique" -> "--expect";
      case "many-to-many" -> "--expect many-to-many";
      case "skip-bad-rows" -> "--bad-rows skip";
      case "empty-as-null" -> "--null ''";
      case "iceberg" -> "--output-format iceberg";
      case "delta" -> "--output-format delta";
      case "heap" -> "JAVA_OPTS=-Xmx" + value;
      default ->
          "--"
              + (side.isEmpty() ? "" : side + "-")
              + setting
              + (value.isEmpty() ? "" : " " + forShell(value));
    };
  }

  static String forShell(String value) {
    return value.matches("[\\w,./:=+-]+") ? value : "'" + value.replace("'", "'\\''") + "'";
  }

  /** Calls a setter if its flag is given. */
  static void when(boolean given, Runnable setter) {
    if (given) {
      setter.run();
    }
  }

  /** Hands each NAME=VALUE of an option to a setter. */
  static void eachPair(
      String option, String form, List<String> pairs, BiConsumer<String, String> setter) {
    for (String pair : pairs) {
      if (!pair.matches("(?s)[^=]+=.+")) {
        throw new InvalidJoinException(option + " takes " + form + ", not '" + pair + "'.");
      }
      setter.accept(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
    }
  }
}
