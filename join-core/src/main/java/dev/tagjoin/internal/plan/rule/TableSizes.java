package dev.tagjoin.internal.plan.rule;

import dev.tagjoin.internal.plan.Node;

/** What the rules may ask about a scan's table before its files are opened. */
public interface TableSizes {
  /** Returns the stored bytes that no filter rules out. */
  long bytes(Node.Scan scan);

  /** Returns whether files can be left out by their value of this column without opening any. */
  boolean isPartitionedBy(Node.Scan scan, String column);
}
