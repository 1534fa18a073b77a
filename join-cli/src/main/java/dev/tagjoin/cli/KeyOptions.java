package dev.tagjoin.cli;

import com.google.common.base.Splitter;
import dev.tagjoin.TableSettings;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.InvalidJoinException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that name a key and say how it is read. */
final class KeyOptions {
  @Option(
      names = "--on",
      paramLabel = "KEY[=RIGHT_KEY]",
      split = ",",
      description = "The key columns, by name or by number from 1.")
  private List<String> keys = new ArrayList<>();

  @Option(names = "--trim", description = "Ignore spaces around keys.")
  private boolean trim;

  @Option(names = "--ignore-case", description = "Ignore the case of keys.")
  private boolean ignoreCase;

  @Option(names = "--normalize", description = "Compare keys in Unicode's normal form NFKC.")
  private boolean normalize;

  @Option(
      names = "--key-types",
      paramLabel = "TYPE",
      split = ",",
      description = "text, number or date, for each key column or for all (as the columns' types).")
  private List<KeyType> keyTypes = new ArrayList<>();

  int width() {
    return keys.size();
  }

  /** The key columns of one input. */
  String[] of(int input, int inputs) {
    return keys.stream().map(key -> columnOf("--on", key, input, inputs)).toArray(String[]::new);
  }

  static String columnOf(String option, String names, int input, int inputs) {
    List<String> sides = Splitter.on('=').splitToList(names);
    if (sides.size() > 2 && sides.size() != inputs) {
      throw new InvalidJoinException(
          option
              + " "
              + names
              + " names "
              + sides.size()
              + " columns for "
              + inputs
              + " inputs. For a name with = or a comma, give the column's number.");
    }
    return sides.get(Math.min(input, sides.size() - 1));
  }

  /** Applies the options to the join's last step. */
  void apply(TableSettings<?> join) {
    Flags.when(trim, join::trim);
    Flags.when(ignoreCase, join::ignoreCase);
    Flags.when(normalize, join::normalize);
    join.keyTypes(keyTypes.toArray(KeyType[]::new));
  }
}
