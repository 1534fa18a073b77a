package dev.tagjoin;

import dev.tagjoin.internal.base.keys.KeyStyle;
import dev.tagjoin.internal.base.rows.Listing;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.base.spec.Request;
import dev.tagjoin.internal.base.spec.SourceSpec;
import dev.tagjoin.internal.data.objects.RecordStore;
import dev.tagjoin.internal.data.objects.TypedOutput;
import dev.tagjoin.key.KeyWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The sources of a typed join, listed and checked. */
final class TypedInputs {
  private final List<SourceSpec> specs = new ArrayList<>();
  private final List<Listing> listings = new ArrayList<>();
  private final List<RecordStore<?>> stores = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Set<List<Path>> mixedInputs = new HashSet<>();
  private final JoinSettings<?> settings;
  private final Configuration conf;

  TypedInputs(JoinSettings<?> settings, Configuration conf) {
    this.settings = settings;
    this.conf = conf;
  }

  /** Adds a source to a builder's list. */
  static void append(Source<?> source, List<Source<?>> sources) {
    Arguments.require(
        sources.size() < JoinSpec.MAX_SOURCES,
        "A join has at most " + JoinSpec.MAX_SOURCES + " sources.");
    Arguments.require(
        sources.stream().noneMatch(other -> other.name().equals(source.name())),
        "Two sources are named "
            + source.name()
            + ". For a self join, make two sources with different names over the same path.");
    sources.add(source);
  }

  <T> void open(Source<T> source, boolean required, boolean asOf)
      throws IOException, InterruptedException {
    Source.Opened<T> opened = source.open(conf);
    boolean reportsStrays = source.isTagged() && mixedInputs.add(source.paths);
    specs.add(source.spec(opened.store(), required, settings.nullsMatch, asOf, reportsStrays));
    listings.add(opened.listing());
    stores.add(opened.store());
    notes.addAll(opened.notes());
  }

  Decoders decoders() {
    return new Decoders(specs.stream().map(SourceSpec::name).toList(), stores);
  }

  <R> Request request(
      MatchRule rule, List<Integer> primary, Sink<? super R> sink, TypedOutput.Producer<R> producer)
      throws IOException {
    JoinSpec join =
        new JoinSpec(
            specs,
            rule,
            KeyStyle.ENCODED,
            settings.checks(),
            new TypedOutput<R>(sink.open(conf), producer));
    return new Request(
        join,
        listings,
        settings.tuning(primary, TypedInputs::encodeKey),
        sink.destination(conf),
        settings.handling(),
        notes);
  }

  private static byte[] encodeKey(List<Object> parts) {
    KeyWriter key = new KeyWriter();
    for (Object part : parts) {
      if (part instanceof Integer || part instanceof Long) {
        key.putLong(((Number) part).longValue());
      } else if (part instanceof String text) {
        key.putText(text);
      } else if (part instanceof BigDecimal decimal) {
        key.putDecimal(decimal);
      } else {
        Arguments.require(
            part instanceof byte[],
            "A hot key's part is an Integer, Long, String, BigDecimal or byte[], not a "
                + part.getClass().getName()
                + ".");
        key.putBytes((byte[]) part);
      }
    }
    return Arrays.copyOf(key.getBytes(), key.getLength());
  }
}
