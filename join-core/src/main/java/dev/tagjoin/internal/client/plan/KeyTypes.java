package dev.tagjoin.internal.client.plan;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.base.bytes.ByteKey;
import dev.tagjoin.internal.base.keys.KeyCodec;
import dev.tagjoin.internal.base.keys.KeyStyle;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.result.InvalidJoinException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses keys and as-of columns that could never be equal, as far as the samples show. */
final class KeyTypes {
  private KeyTypes() {}

  static void check(JoinSpec join, List<Sample> samples) {
    if (join.keyStyle() == KeyStyle.ENCODED) {
      requireAlike(
          join, "key", samples.stream().map(sample -> shapes(sample.keys().keySet())).toList());
    }
    if (join.rule().asOf() == null) {
      return;
    }
    List<Set<String>> orders =
        samples.stream().map(sample -> shapes(Stream.ofNullable(sample.order()).toList())).toList();
    for (int source = 0; source < orders.size(); source++) {
      if (!Set.of("(whole number)", "(decimal)").containsAll(orders.get(source))) {
        throw new InvalidJoinException(
            "An as-of join compares one ascending number or time, but "
                + join.name(source)
                + " is sorted by "
                + String.join(", ", orders.get(source))
                + ".");
      }
    }
    requireAlike(join, "as-of value", orders);
  }

  private static void requireAlike(JoinSpec join, String what, List<Set<String>> shapes) {
    int first = -1;
    for (int source = 0; source < shapes.size(); source++) {
      if (shapes.get(source).isEmpty()) {
        continue;
      }
      first = first < 0 ? source : first;
      if (Collections.disjoint(shapes.get(first), shapes.get(source))) {
        throw new InvalidJoinException(
            "The "
                + what
                + " of "
                + join.name(first)
                + " is "
                + shapes.get(first).iterator().next()
                + ", but that of "
                + join.name(source)
                + " is "
                + shapes.get(source).iterator().next()
                + ", so no rows could match. Extract the same types from both.");
      }
    }
  }

  private static Set<String> shapes(Collection<ByteKey> keys) {
    Set<String> shapes = new TreeSet<>();
    for (ByteKey key : Iterables.limit(keys, 100)) {
      List<@Nullable Object> parts = KeyCodec.decode(key.slice());
      if (!parts.contains(null)) {
        shapes.add(
            (KeyCodec.startsInverted(key.slice()) ? "descending " : "")
                + parts.stream().map(KeyTypes::typeOf).collect(Collectors.joining(", ", "(", ")")));
      }
    }
    return shapes;
  }

  private static String typeOf(@Nullable Object part) {
    return part instanceof Long
        ? "whole number"
        : part instanceof String ? "text" : part instanceof BigDecimal ? "decimal" : "bytes";
  }
}
