package dev.tagjoin.internal.connector.lake;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An array of longs that are zero until they are set. Only pages that were set take memory. */
final class PagedLongs {
  private static final int PAGE_BITS = 12;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private final DeleteMemory memory;
  private @Nullable ByteBuffer[] pages = {};

  PagedLongs(DeleteMemory memory) {
    this.memory = memory;
  }

  long get(long index) {
    long number = index >>> PAGE_BITS;
    ByteBuffer page = number < pages.length ? pages[(int) number] : null;
    return page == null ? 0 : page.getLong(((int) index & IN_PAGE) * Long.BYTES);
  }

  void set(long index, long value) throws IOException {
    int number = Math.toIntExact(index >>> PAGE_BITS);
    if (number >= pages.length) {
      pages = Arrays.copyOf(pages, Math.max(number + 1, 2 * pages.length));
    }
    ByteBuffer page = pages[number];
    if (page == null) {
      page = memory.allocate(Long.BYTES << PAGE_BITS);
      pages[number] = page;
    }
    page.putLong(((int) index & IN_PAGE) * Long.BYTES, value);
  }
}
