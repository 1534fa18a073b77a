package dev.tagjoin.internal.type;

import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.key.Ordinals;

/** The form that values take to be compared: equal values then have equal bytes. */
public enum Form {
  /** A value's text, or the bytes of a binary one. */
  TEXT(Domain.TEXT),
  /** Bytes that meet no text. */
  BYTES(Domain.TEXT),
  /** A value's text, in the plain spelling wherever it spells a number or a time. */
  TEXT_OR_VALUE(Domain.TEXT),
  /** A value's text, where a JSON object or array is normalized. */
  TEXT_OR_JSON(Domain.TEXT),
  /** Normalized JSON, in which {@code 1} and {@code "1"} differ. */
  JSON(Domain.TEXT),
  /** A list, map or struct as normalized JSON, with each part in its own form. */
  NESTED(Domain.TEXT),
  BOOLEAN(Domain.TEXT),
  UUID(Domain.TEXT),
  /** Bytes as text spells them. */
  BASE64(Domain.TEXT),
  NUMBER(Domain.NUMBER),
  /** A number, where text with a point or an exponent means the nearest float. */
  FLOAT(Domain.NUMBER),
  /** A number, where text with a point or an exponent means the nearest double. */
  DOUBLE(Domain.NUMBER),
  /** What a local clock shows. */
  LOCAL_TIME(Domain.TIME),
  INSTANT(Domain.TIME),
  TIME_OF_DAY(Domain.TIME_OF_DAY),
  DURATION(Domain.DURATION),
  MONTHS(Domain.MONTHS),
  /** An IP address. */
  ADDRESS(Domain.NUMBER),
  /** The first address of a CIDR block. */
  NETWORK_START(Domain.NUMBER),
  /** The last address of a CIDR block. */
  NETWORK_END(Domain.NUMBER);

  private final Domain domain;

  Form(Domain domain) {
    this.domain = domain;
  }

  public Domain domain() {
    return domain;
  }

  /** Returns whether its bytes are {@link Ordinals}, which have an order and distances. */
  public boolean isOrdinal() {
    return domain != Domain.TEXT;
  }

  /** Returns the form in which a type meets text. */
  public static Form of(Type type) {
    return switch (type.kind()) {
      case NULL, TEXT, STRING, INTERVAL -> TEXT;
      case JSON -> TEXT_OR_JSON;
      case BINARY -> BASE64;
      case UUID -> UUID;
      case BOOLEAN -> BOOLEAN;
      case INTEGER, UNSIGNED, DECIMAL -> NUMBER;
      case HALF, FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case DATE, TIMESTAMP -> type.utc() ? INSTANT : LOCAL_TIME;
      case TIME -> TIME_OF_DAY;
      case DURATION -> DURATION;
      case MONTHS -> MONTHS;
      case LIST, MAP, STRUCT -> NESTED;
    };
  }
}
