package dev.tagjoin.cli;

import dev.tagjoin.Table;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options that describe an input: once for all inputs, and once for each side, which wins. */
final class InputOptions {
  private static final List<String> PREFIXES = List.of("--", "--left-", "--right-");

  private final CommandSpec command;

  InputOptions(CommandSpec command) {
    this.command = command;
  }

  /** The options, to be mixed into a command. */
  static CommandSpec declare() {
    CommandSpec options = CommandSpec.create();
    for (String prefix : PREFIXES) {
      Stream.of(
              option(
                      prefix + "delimiter",
                      "C",
                      "The separator, such as ; or tab or \\u0001. By default the header tells.")
                  .type(Character.class)
                  .converters(new Converters.ToDelimiter()),
              option(prefix + "no-header", "", "The first line is data; columns are numbers.")
                  .type(Boolean.class),
              option(prefix + "no-quote", "", "Quotes are plain text.").type(Boolean.class),
              option(prefix + "null", "TOKEN", "A key spelled like this is null. Repeatable.")
                  .type(List.class)
                  .auxiliaryTypes(String.class),
              option(prefix + "encoding", "NAME", "The encoding (UTF-8).")
                  .type(Charset.class)
                  .converters(new Converters.ToCharset()),
              option(prefix + "skip-rows", "N", "The lines above the table in each file.")
                  .type(Integer.class),
              option(
                      prefix + "date-format",
                      "PATTERN",
                      "How dates are spelled, such as dd/MM/yyyy (ISO-8601).")
                  .type(String.class))
          .forEach(option -> options.addOption(option.hidden(!prefix.equals("--")).build()));
    }
    return options;
  }

  private static OptionSpec.Builder option(String name, String label, String description) {
    return OptionSpec.builder(name)
        .paramLabel(label)
        .description(description)
        .arity(label.isEmpty() ? "0" : "1");
  }

  /** Applies the options of one side. */
  Table apply(Table table, boolean left) {
    for (String prefix : List.of("--", left ? "--left-" : "--right-")) {
      value(prefix + "delimiter", Character.class).ifPresent(table::delimiter);
      value(prefix + "no-header", Boolean.class).ifPresent(set -> table.noHeader());
      value(prefix + "no-quote", Boolean.class).ifPresent(set -> table.noQuote());
      command.findOption(prefix + "null").originalStringValues().forEach(table::nullToken);
      value(prefix + "encoding", Charset.class).ifPresent(table::encoding);
      value(prefix + "skip-rows", Integer.class).ifPresent(table::skipRows);
      value(prefix + "date-format", String.class).ifPresent(table::dateFormat);
    }
    return table;
  }

  private <T> Optional<T> value(String name, Class<T> type) {
    return Optional.ofNullable(type.cast(command.findOption(name).getValue()));
  }
}
