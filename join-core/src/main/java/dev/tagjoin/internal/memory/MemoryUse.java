package dev.tagjoin.internal.memory;

/**
 * Something that takes a task's memory. Each has a ceiling, past which more would gain it little.
 * What it does not get, it makes up for by spilling or by working in smaller pieces.
 */
public enum MemoryUse {
  /** The pages, dictionaries and deletes of the one open reader. */
  READER(5, 256 << 20),
  WRITER(8, 128 << 20),
  BUILD_SIDE(8, 1 << 30),
  /** The blocks that a mapper fills for the shuffle. */
  BLOCKS(8, 256 << 20),
  /** Hadoop's buffer for a mapper's output. */
  SORT_BUFFER(3, 512 << 20);

  private final int parts;
  private final long most;

  MemoryUse(int parts, long most) {
    this.parts = parts;
    this.most = most;
  }

  /** Returns the most bytes that it asks of a task with this heap. */
  public long ceiling(long heap) {
    return Math.min(most, heap / parts);
  }
}
