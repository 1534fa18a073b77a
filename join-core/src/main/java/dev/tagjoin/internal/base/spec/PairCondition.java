package dev.tagjoin.internal.base.spec;

import dev.tagjoin.internal.base.bytes.Slice;
import java.io.Serializable;

/** A further condition on a left and a right row of one key. */
public interface PairCondition extends Serializable {
  boolean holds(Slice left, Slice right) throws Exception;
}
