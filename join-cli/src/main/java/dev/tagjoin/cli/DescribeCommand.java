package dev.tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagjoin.FrontEnd;
import dev.tagjoin.Table;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.KeySuggestion;
import dev.tagjoin.result.TableDescription;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tagjoin describe}. */
@Command(
    name = "describe",
    description =
        "Prints a table's format, size, columns and first rows. Given two, it also suggests keys.",
    sortOptions = false,
    customSynopsis = "tagjoin describe INPUT [RIGHT] [--json] [input options]",
    footer = "%nExample: tagjoin describe orders.parquet customers.csv")
final class DescribeCommand implements Runnable {
  private final Console console;

  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @CommandLine.Spec
  private CommandSpec spec;

  @Parameters(arity = "1..2", paramLabel = "INPUT", description = "A table, as for join.")
  private List<String> inputs = new ArrayList<>();

  @Option(names = "--json", description = "Print JSON, for programs.")
  private boolean json;

  @Option(names = "--verbose", hidden = true)
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  private DescribeCommand(Console console) {
    this.console = console;
  }

  static CommandLine create(Console console) {
    return new CommandLine(
        CommandSpec.forAnnotatedObject(new DescribeCommand(console))
            .addMixin(TableCommand.INPUT, InputOptions.declare()));
  }

  @Override
  public void run() {
    if (inputs.size() == 2 && inputs.contains("-")) {
      throw new InvalidJoinException(
          "Of two inputs, each is read twice, so neither can be standard input.");
    }
    InputOptions reading = new InputOptions(spec, spec, console.conf());
    List<Table> tables =
        IntStream.range(0, inputs.size())
            .mapToObj(index -> reading.alone(inputs.get(index), index == 0))
            .toList();
    List<TableDescription> found =
        tables.stream().map(table -> table.describe(console.conf())).toList();
    List<KeySuggestion> keys =
        tables.size() < 2 ? List.of() : tables.get(0).suggestKeys(tables.get(1), console.conf());
    new PrintStream(console.out(), true, UTF_8)
        .println(
            !json
                ? text(found, keys)
                : found.size() == 1 ? found.get(0).toJson() : json(found, keys));
  }

  private String text(List<TableDescription> found, List<KeySuggestion> keys) {
    List<String> parts = new ArrayList<>();
    found.forEach(
        table ->
            parts.add(
                FrontEnd.printable(inputs.get(parts.size()))
                    + ": "
                    + table.toString(Flags.INSTANCE)));
    if (found.size() == 2) {
      parts.add(
          keys.isEmpty()
              ? "No columns share values in the samples, so no key is suggested."
              : keys.stream()
                  .map(DescribeCommand::line)
                  .collect(Collectors.joining("\n", "Keys that the samples suggest:\n", "")));
    }
    return String.join("\n\n", parts);
  }

  private static String line(KeySuggestion key) {
    String unique =
        key.isLeftUnique()
            ? (key.isRightUnique() ? "both sides" : "the left")
            : key.isRightUnique() ? "the right" : "neither side";
    return "  --on "
        + FrontEnd.printable(Flags.forShell(on(key)))
        + "   "
        + String.format(
            Locale.ROOT,
            "%,d of %,d left row%s",
            key.matchedRows(),
            key.sampledRows(),
            key.sampledRows() == 1 ? "" : "s")
        + " match; unique on "
        + unique;
  }

  private static String on(KeySuggestion key) {
    return key.leftColumn()
        + (key.leftColumn().equals(key.rightColumn()) ? "" : "=" + key.rightColumn());
  }

  private static String json(List<TableDescription> found, List<KeySuggestion> keys) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = new JsonFactory().createGenerator(text)) {
      out.writeStartObject();
      out.writeFieldName("left");
      out.writeRawValue(found.get(0).toJson());
      out.writeFieldName("right");
      out.writeRawValue(found.get(1).toJson());
      out.writeArrayFieldStart("keys");
      for (KeySuggestion key : keys) {
        out.writeStartObject();
        out.writeStringField("on", on(key));
        out.writeNumberField("sampled_rows", key.sampledRows());
        out.writeNumberField("matched_rows", key.matchedRows());
        out.writeBooleanField("left_unique", key.isLeftUnique());
        out.writeBooleanField("right_unique", key.isRightUnique());
        out.writeEndObject();
      }
      out.writeEndArray();
      out.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
