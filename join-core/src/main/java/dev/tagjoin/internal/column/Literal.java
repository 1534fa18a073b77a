package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.result.InvalidJoinException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Gives every row one value that the user has typed. */
record Literal(String text) implements Expression {
  @Override
  public Evaluator open(ToIntFunction<Carried> places) {
    Vector constant = DictionaryVector.constant(Layout.BYTES, Slice.of(text));
    return (batch, faults) -> constant;
  }

  /** Returns the value of an expression that reads no column, which a setting has given. */
  static byte @Nullable [] valueOf(Expression constant, Setting setting) {
    Batch row = new Batch(0);
    row.size = 1;
    Map<Integer, String> faults = new HashMap<>();
    Slice cell = constant.open(vector -> 0).of(row, faults).cell(0, new Slice());
    if (!faults.isEmpty()) {
      throw new InvalidJoinException(Message.of("In %s, ", setting) + faults.get(0));
    }
    return cell == null ? null : cell.copy();
  }
}
