package dev.tagjoin.cli;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * A call of {@code join}, cut at each {@code --then}, or of {@code match} at each {@code --else}.
 * The options that belong to a step or a rule stay in it, and all others move to the first, so that
 * each part can be parsed on its own.
 *
 * @param later the words of each further part, from the option that starts it
 */
record ChainArguments(List<String> first, List<List<String>> later) {
  static final String THEN = "--then";

  /** Cuts the words that follow the command's name, which the parser has stacked up. */
  static ChainArguments cut(
      List<String> stacked,
      CommandSpec command,
      String starter,
      Predicate<OptionSpec> belongsToPart) {
    List<String> words = Lists.reverse(stacked);
    List<String> first = new ArrayList<>();
    List<List<String>> later = new ArrayList<>();
    for (int at = 0; at < words.size(); ) {
      String word = words.get(at);
      String name =
          word.startsWith("--") && word.contains("=") ? word.substring(0, word.indexOf('=')) : word;
      OptionSpec option = command.optionsMap().get(name);
      int end =
          word.equals("--")
              ? words.size()
              : at + 1 + (option != null && name.equals(word) ? option.arity().min() : 0);
      List<String> phrase = words.subList(at, Math.min(words.size(), end));
      if (name.equals(starter) && end <= words.size()) {
        later.add(
            new ArrayList<>(
                name.equals(word) ? phrase : List.of(name, word.substring(name.length() + 1))));
      } else if (!later.isEmpty()
          && (option == null
              ? starter.equals(THEN) && !word.startsWith("-")
              : belongsToPart.test(option))) {
        later.get(later.size() - 1).addAll(phrase);
      } else {
        first.addAll(phrase);
      }
      at = end;
    }
    return new ChainArguments(first, later);
  }

  /** Leaves the parser only the words of the first part. */
  void keepFirst(List<String> stacked) {
    stacked.clear();
    stacked.addAll(Lists.reverse(first));
  }

  /** Parses a later part, and blames what is wrong with it on the whole command. */
  static void parse(CommandLine parser, List<String> words, CommandLine command) {
    try {
      parser
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExpandAtFiles(false)
          .parseArgs(words.toArray(String[]::new));
    } catch (CommandLine.ParameterException e) {
      throw new CommandLine.ParameterException(command, Choices.explain(e), e);
    }
  }
}
