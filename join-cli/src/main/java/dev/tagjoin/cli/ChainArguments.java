package dev.tagjoin.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * A call of {@code join}, cut at each {@code --then}. The options that belong to a step stay in it,
 * and all others move to the first, so that each part can be parsed as a call of its own.
 *
 * @param later for each further step, its input and then its options
 */
record ChainArguments(List<String> first, List<List<String>> later) {
  static final String THEN = "--then";

  /** {@code words} follow the command's name. */
  static ChainArguments cut(
      List<String> words, CommandSpec command, Predicate<OptionSpec> belongsToStep) {
    List<String> first = new ArrayList<>();
    List<List<String>> later = new ArrayList<>();
    for (int at = 0; at < words.size(); ) {
      String word = words.get(at);
      String name =
          word.startsWith("--") && word.contains("=") ? word.substring(0, word.indexOf('=')) : word;
      OptionSpec option = command.optionsMap().get(name);
      int end =
          Math.min(
              words.size(),
              word.equals("--")
                  ? words.size()
                  : at + 1 + (option != null && name.equals(word) ? option.arity().min() : 0));
      List<String> phrase = words.subList(at, end);
      if (name.equals(THEN) && (phrase.size() == 2 || !name.equals(word))) {
        later.add(
            new ArrayList<>(
                List.of(
                    THEN, name.equals(word) ? phrase.get(1) : word.substring(name.length() + 1))));
      } else if (!later.isEmpty()
          && (option == null ? !word.startsWith("-") : belongsToStep.test(option))) {
        later.get(later.size() - 1).addAll(phrase);
      } else {
        first.addAll(phrase);
      }
      at = end;
    }
    return new ChainArguments(first, later);
  }
}
