package dev.tagjoin.internal.connector.iceberg;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.tagjoin.internal.connector.lake.LakeErrors;
import dev.tagjoin.result.JoinException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps the values of a catalog's properties out of errors. Drivers and servers quote them. */
final class Secrets {
  private static final String HIDDEN = "***";
  private static final Set<String> OPEN =
      Set.of("type", "name", "catalog-impl", "io-impl", "lock-impl");
  private static final Set<String> PLACES = Set.of("uri", "warehouse");

  /** A URI's user and password, and each of its parameters. */
  private static final Pattern IN_URI =
      Pattern.compile("(?://|:thin:)([^@]*)@|[?&;][^=&;]*=([^&;]+)");

  private final List<String> values = new ArrayList<>();

  Secrets(Map<String, String> properties) {
    properties.forEach(
        (name, value) -> {
          if (PLACES.contains(name)) {
            IN_URI
                .matcher(value)
                .results()
                .forEach(part -> add(requireNonNullElse(part.group(1), part.group(2))));
          } else if (!OPEN.contains(name)) {
            add(value);
          }
        });
    values.sort(Comparator.comparingInt(String::length).reversed());
  }

  // A credential is an id and a secret, and a header is a scheme and a token.
  private void add(String value) {
    Stream.concat(Stream.of(value), Splitter.onPattern("[:/ ]").splitToList(value).stream())
        .filter(part -> !part.isEmpty())
        .forEach(values::add);
  }

  String hideIn(String text) {
    String hidden = text;
    for (String value : values) {
      // A short value such as 1 would otherwise go from every word that has it.
      String edge = value.length() < 6 ? "\\b" : "";
      hidden = hidden.replaceAll(edge + Pattern.quote(value) + edge, HIDDEN);
    }
    return hidden;
  }

  /** Returns an error that has the failure's stack, and none of its messages as they were. */
  JoinException hideIn(Throwable failure, String start) {
    Throwable copy = null;
    for (Throwable cause : Lists.reverse(Throwables.getCausalChain(failure))) {
      copy = new RuntimeException(hideIn(cause.toString()), copy);
      copy.setStackTrace(cause.getStackTrace());
    }
    return new JoinException(start + LakeErrors.reason(failure, this::hideIn), copy);
  }
}
