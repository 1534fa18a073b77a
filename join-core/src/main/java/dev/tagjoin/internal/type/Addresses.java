package dev.tagjoin.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.key.Ordinals;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Reads IP addresses and CIDR blocks as numbers. Every IPv6 address is greater than every IPv4 one,
 * and one that only wraps an IPv4 address, like {@code ::ffff:10.0.0.1}, is that address.
 */
public final class Addresses {
  private static final int IPV6_BITS = 128;
  private static final BigInteger FIRST_IPV6 = BigInteger.ONE.shiftLeft(Integer.SIZE);

  private Addresses() {}

  public static boolean isAddress(String text) {
    return InetAddresses.isInetAddress(text);
  }

  /** Writes the ordinal of an address, or of one end of a block; false if the text is none. */
  static boolean putOrdinal(Slice text, Form form, ByteBuilder out) {
    int slash = Words.indexOf(text.bytes, text.offset, text.end(), '/');
    long ipv4 = ipv4(text.bytes, text.offset, slash);
    if (ipv4 >= 0 && slash == text.end()) {
      Ordinals.put(ipv4, 0, out);
      return true;
    }
    String address = new String(text.bytes, text.offset, slash - text.offset, UTF_8);
    int written = address.contains(":") ? IPV6_BITS : Integer.SIZE;
    Integer prefix =
        slash == text.end()
            ? Integer.valueOf(written)
            : Ints.tryParse(new String(text.bytes, slash + 1, text.end() - slash - 1, UTF_8));
    if (!isAddress(address)
        || prefix == null
        || prefix < 0
        || (form == Form.ADDRESS && slash < text.end())) {
      return false;
    }
    byte[] bytes = InetAddresses.forString(address).getAddress();
    int free = written - prefix;
    if (free < 0 || free > bytes.length * Byte.SIZE) {
      return false;
    }
    BigInteger hosts = BigInteger.ONE.shiftLeft(free).subtract(BigInteger.ONE);
    BigInteger number = new BigInteger(1, bytes);
    number = form == Form.NETWORK_END ? number.or(hosts) : number.andNot(hosts);
    Ordinals.put(
        new BigDecimal(bytes.length == Integer.BYTES ? number : number.add(FIRST_IPV6)), out);
    return true;
  }

  // The usual case, without making an object; -1 for any other text.
  private static long ipv4(byte[] bytes, int from, int to) {
    long address = 0;
    int at = from;
    for (int part = 0; part < Integer.BYTES; part++, at++) {
      int start = at;
      int octet = 0;
      for (; at < to && at - start < 3 && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
        octet = octet * 10 + bytes[at] - '0';
      }
      boolean ends = part == Integer.BYTES - 1 ? at == to : at < to && bytes[at] == '.';
      if (!ends || at == start || octet > 0xFF || (bytes[start] == '0' && at - start > 1)) {
        return -1;
      }
      address = address << Byte.SIZE | octet;
    }
    return address;
  }
}
