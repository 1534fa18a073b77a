package dev.tagjoin.bench.baseline;

import org.apache.hadoop.io.GenericWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** A {@link GenericWritable} over one {@link Text} subclass for each source, under a plain key. */
class GenericScheme implements TaggingScheme<Text, GenericScheme.EitherRow> {
  private final Text primaryRow = new PrimaryRow();
  private final Text streamedRow = new StreamedRow();
  private final EitherRow wrapper = new EitherRow();

  @Override
  public Text key(Text joinKey, boolean primary) {
    return joinKey;
  }

  @Override
  public EitherRow value(Text row, boolean primary) {
    Text typed = primary ? primaryRow : streamedRow;
    typed.set(row);
    wrapper.set(typed);
    return wrapper;
  }

  @Override
  public boolean isPrimary(Text key, EitherRow value) {
    return value.get() instanceof PrimaryRow;
  }

  @Override
  public Text row(EitherRow value) {
    return (Text) value.get();
  }

  static final class PrimaryRow extends Text {}

  static final class StreamedRow extends Text {}

  static final class EitherRow extends GenericWritable {
    @SuppressWarnings("unchecked") // Java cannot create an array of a bounded wildcard type.
    private static final Class<? extends Writable>[] TYPES =
        (Class<? extends Writable>[]) new Class<?>[] {PrimaryRow.class, StreamedRow.class};

    @Override
    protected Class<? extends Writable>[] getTypes() {
      return TYPES;
    }
  }
}
