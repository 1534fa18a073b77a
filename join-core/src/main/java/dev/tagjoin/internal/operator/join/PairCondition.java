package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.bytes.Slice;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A further condition on a left and a right row of one key. */
public interface PairCondition extends Serializable {
  /** It gets the cells of the left row and then those of the right. */
  boolean holds(@Nullable Slice[] cells) throws Exception;
}
