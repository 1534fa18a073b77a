package dev.tagjoin.cli;

import java.io.File;
import java.util.List;
import org.apache.hadoop.fs.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code tagjoin completion}. */
@Command(
    name = "completion",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    description = "Prints a completion script for bash and zsh.",
    footer = "%nTo use it: source <(tagjoin completion)")
final class CompletionCommand implements Runnable {
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @CommandLine.Spec
  private CommandSpec spec;

  @Override
  public void run() {
    CommandSpec root = spec.root();
    // Not println: a script's lines end in LF on every system.
    spec.commandLine()
        .getOut()
        .print(AutoComplete.bash(root.name(), new CommandLine(spelledOut(root))));
    spec.commandLine().getOut().flush();
  }

  // The help hides the options for one side, and picocli would offer choices in capitals.
  private static CommandSpec spelledOut(CommandSpec command) {
    CommandSpec copy = CommandSpec.create().name(command.name());
    for (OptionSpec option : command.options()) {
      List<String> choices = Choices.of(option);
      boolean isFlag = option.arity().max() == 0;
      copy.addOption(
          OptionSpec.builder(option.names())
              // The script keeps an option's choices under its label, so no two may share one.
              .paramLabel(option.longestName())
              .type(
                  isFlag
                      ? boolean.class
                      : option.type() == Path.class
                              || option.longestName().equals(ChainArguments.THEN)
                          ? File.class
                          : String.class)
              .completionCandidates(choices.isEmpty() ? null : choices)
              .build());
    }
    command
        .subcommands()
        .forEach(
            (name, sub) ->
                copy.addSubcommand(
                    name,
                    sub.getCommandSpec().helpCommand()
                        ? new CommandLine(new CommandLine.HelpCommand())
                        : new CommandLine(spelledOut(sub.getCommandSpec()))));
    return copy;
  }
}
