package dev.tagjoin.internal.memory;

/**
 * The memory of one task. Readers, operators and writers reserve from it, so that many of them
 * together take no more than there is. Only a reader's share is ever given back, when the next
 * reader asks.
 */
public final class MemoryAccount {
  /** Code outside a task is taken to have no larger heap than this. */
  private static final long CLIENT_HEAP = 1 << 30;

  private final long heap;
  private long free;
  private long ofReader;

  public MemoryAccount(long heap) {
    this.heap = heap;
    // The rest is for batches in flight, and gives the collector room.
    free = heap - heap / 8;
  }

  /** Returns a new account for work that the client does outside any job. */
  public static MemoryAccount ofClient() {
    return new MemoryAccount(Math.min(CLIENT_HEAP, Runtime.getRuntime().maxMemory()));
  }

  /** Notes bytes that are taken whatever is free, as Hadoop's buffers and a lookup's are. */
  public synchronized void charge(long bytes) {
    free -= bytes;
  }

  /**
   * Reserves the wanted bytes, or what is free, and returns how many. It grants a quarter of the
   * wanted bytes even if that overdraws the account, since with less the work would crawl.
   */
  public synchronized long reserve(long wanted) {
    long granted = Math.min(wanted, Math.max(free, wanted / 4));
    free -= granted;
    return granted;
  }

  public long reserveForWriter() {
    return reserve(MemoryUse.WRITER.ceiling(heap));
  }

  /** Reserves for a reader, and takes back what the one before had, since a task reads in turn. */
  public synchronized long reserveForReader() {
    free += ofReader;
    ofReader = reserve(MemoryUse.READER.ceiling(heap));
    return ofReader;
  }

  /**
   * Returns the bytes of this process's heap that nothing holds. The program around a join may have
   * taken most of it. Garbage is collected first only if the wanted bytes seem not to be there.
   */
  public static long unusedHeap(long wanted) {
    if (unusedHeap() < wanted) {
      System.gc();
    }
    return unusedHeap();
  }

  private static long unusedHeap() {
    Runtime java = Runtime.getRuntime();
    return java.maxMemory() - java.totalMemory() + java.freeMemory();
  }
}
