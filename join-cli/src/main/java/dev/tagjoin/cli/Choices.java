package dev.tagjoin.cli;

import com.google.common.collect.Iterables;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** The words that an option takes, where they are few. */
final class Choices {
  private static final Map<String, List<String>> OF_TEXT =
      Map.of(
          "--expect", List.of("one-to-one", "many-to-one", "one-to-many", "many-to-many"),
          "--compress", List.of("gzip", "bzip2", "zstd", "lz4", "deflate", "snappy", "none"));

  // What other tools call them.
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "outer",
          "full",
          "ndjson",
          "jsonl",
          "tsv",
          "csv",
          "string",
          "text",
          "int",
          "number",
          "integer",
          "number",
          "time",
          "date",
          "timestamp",
          "date");

  private Choices() {}

  /** Empty if it takes any. */
  static List<String> of(OptionSpec option) {
    Object[] constants = option.auxiliaryTypes()[0].getEnumConstants();
    return constants == null
        ? OF_TEXT.getOrDefault(option.longestName(), List.of())
        : Arrays.stream(constants)
            .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
            .toList();
  }

  /** Picocli's message, unless it is about a word that is no choice. */
  static String explain(ParameterException wrong) {
    String value = wrong.getValue();
    if (!(wrong.getArgSpec() instanceof OptionSpec option)
        || value == null
        || !option.auxiliaryTypes()[0].isEnum()
        || wrong instanceof CommandLine.OverwrittenOptionException) {
      return String.valueOf(wrong.getMessage());
    }
    List<String> choices = of(option);
    return option.longestName()
        + " takes "
        + String.join(", ", choices.subList(0, choices.size() - 1))
        + " or "
        + Iterables.getLast(choices)
        + ", not '"
        + value
        + "'."
        + meant(value.toLowerCase(Locale.ROOT), choices)
            .map(choice -> " Did you mean " + choice + "?")
            .orElse("");
  }

  // The last choice that fits, so that left_anti is anti.
  private static Optional<String> meant(String value, List<String> choices) {
    return Optional.ofNullable(SYNONYMS.get(value))
        .filter(choices::contains)
        .or(
            () ->
                choices.stream()
                    .filter(
                        choice ->
                            value.contains(choice)
                                || (!value.isEmpty() && choice.startsWith(value)))
                    .reduce((earlier, later) -> later));
  }
}
