package dev.tagjoin.internal.type;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Converts a struct's fields, or each element or entry as if it were a struct. */
final class NestedConversion implements Conversion {
  private final int[] sources;
  private final @Nullable Conversion[] conversions;
  private final int[] starts;
  private final Slice part = new Slice();

  /** {@code ofParts} gives null for parts whose bytes stay as they are. */
  NestedConversion(Type from, Type to, BiFunction<Type, Type, @Nullable Conversion> ofParts) {
    sources = new int[to.children().size()];
    conversions = new Conversion[sources.length];
    starts = new int[from.children().size()];
    for (int index = 0; index < sources.length; index++) {
      sources[index] = twin(to, index, from);
      if (sources[index] >= 0) {
        conversions[index] =
            ofParts.apply(
                from.children().get(sources[index]).type(), to.children().get(index).type());
      }
    }
  }

  /** Where a child of one type stands in another: a field by its name. -1 if nowhere. */
  static int twin(Type type, int child, Type other) {
    if (type.kind() != Type.Kind.STRUCT) {
      return child;
    }
    String name = type.children().get(child).name();
    List<String> names = Lists.transform(other.children(), Column::name);
    if (names.contains(name)) {
      return names.indexOf(name);
    }
    // A name in another case serves, unless it has a twin of its own.
    return Iterables.indexOf(
        names,
        each ->
            each.equalsIgnoreCase(name)
                && type.children().stream().noneMatch(own -> own.name().equals(each)));
  }

  @Override
  public boolean apply(Slice cell, ByteBuilder out) {
    int at = cell.offset;
    // A struct without fields has no bytes, and gains nulls.
    for (boolean once = starts.length == 0; once || at < cell.end(); once = false) {
      for (int index = 0; index < starts.length; index++) {
        starts[index] = at;
        Cells.framed(cell.bytes, at, part);
        at = part.end();
      }
      for (int index = 0; index < sources.length; index++) {
        Slice value =
            sources[index] < 0 ? null : Cells.framed(cell.bytes, starts[sources[index]], part);
        Conversion conversion = conversions[index];
        if (value == null || conversion == null) {
          Cells.putFramed(value, out);
        } else {
          // The frame starts as that of a null.
          int start = Cells.begin(out);
          if (conversion.apply(value, out)) {
            Cells.end(start, out);
          }
        }
      }
    }
    return true;
  }
}
