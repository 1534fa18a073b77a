package dev.tagjoin.bench.baseline;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;

/** The tagging schemes by name. */
public enum Baseline {
  TEXT_PREFIX,
  INT_FLAG,
  COMPOSITE_KEY,
  GENERIC,
  GENERIC_ORDERED;

  static final String SETTING = "bench.baseline";

  public TaggingScheme<?, ?> newScheme() {
    return switch (this) {
      case TEXT_PREFIX -> new TextPrefixScheme();
      case INT_FLAG -> new IntFlagScheme();
      case COMPOSITE_KEY -> new CompositeKeyScheme();
      case GENERIC -> new GenericScheme();
      case GENERIC_ORDERED -> new OrderedGenericScheme();
    };
  }

  @SuppressWarnings("unchecked") // A job's keys and values all come from this one scheme.
  static TaggingScheme<WritableComparable<?>, Writable> schemeOf(Configuration conf) {
    return (TaggingScheme<WritableComparable<?>, Writable>) valueOf(conf.get(SETTING)).newScheme();
  }
}
