package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.operator.io.InputRow;
import dev.tagjoin.internal.operator.io.RowReader;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of one chunk, for one source or for several that share its lines through a tagger. */
final class TypedRows implements RowReader {
  private static final int NOBODY = -1;
  private final RecordStore.Records records;
  private final Chunk chunk;
  private final Owner<?>[] owners;
  private final List<TagClaim> claims;
  private final int ownerOfStrays;

  TypedRows(RecordStore.Records records, Chunk chunk, List<TypedFormat<?>> formats) {
    this.records = records;
    this.chunk = chunk;
    owners = formats.stream().map(Owner::new).toArray(Owner<?>[]::new);
    claims = formats.stream().map(TypedFormat::claim).filter(Objects::nonNull).toList();
    ownerOfStrays = claims.isEmpty() ? 0 : Iterables.indexOf(claims, TagClaim::reportsStrays);
  }

  @Override
  public Step next(InputRow row) throws IOException, InterruptedException {
    int owner = 0;
    try {
      if (!records.next(row.value)) {
        return Step.END;
      }
      owner = claims.isEmpty() ? 0 : ownerOf(row.value.text());
    } catch (BadRow bad) {
      // Every reader of a mixed input meets this line, and one reports it.
      if (ownerOfStrays == NOBODY && bad.content() != null) {
        return Step.FOREIGN;
      }
      row.owner = Math.max(0, ownerOfStrays);
      throw bad;
    }
    if (owner == NOBODY) {
      return Step.FOREIGN;
    }
    row.owner = owner;
    // The row before may have been another source's.
    row.order.length = 0;
    row.end.length = 0;
    return owners[owner].fill(row, records);
  }

  private int ownerOf(String line) throws BadRow {
    int tag;
    try {
      tag = claims.get(0).tagger().tag(line, ((TextChunk) chunk).text().path());
    } catch (Exception e) {
      throw records.bad("the tagger threw " + Display.plain(e.toString()), e).ofUsersCode();
    }
    if (tag < 0) {
      throw records.bad("the tagger gives it to no source.", null);
    }
    for (int owner = 0; owner < owners.length; owner++) {
      if (claims.get(owner).tag() == tag) {
        return owner;
      }
    }
    return NOBODY;
  }

  @Override
  public long consumed() throws IOException, InterruptedException {
    return records.consumed();
  }

  @Override
  public long passedOver(PassedOver kind) {
    return records.passedOver(kind);
  }

  @Override
  public void close() throws IOException {
    records.close();
  }

  /** Runs one source's functions. */
  private static final class Owner<T> {
    private final TypedFormat<T> format;
    private final Extraction<T>.Filler keys;
    private final StoredKey.@Nullable Reader storedKeys;
    private final boolean needsRecord;

    Owner(TypedFormat<T> format) {
      this.format = format;
      Extraction<T> own = format.extraction();
      keys = own.new Filler();
      storedKeys = format.storedKey() == null ? null : format.storedKey().reader();
      needsRecord =
          storedKeys == null
              || !format.filters().isEmpty()
              || own.sort() != null
              || !own.axis().isEmpty();
    }

    Step fill(InputRow row, RecordStore.Records records) throws BadRow {
      T record = needsRecord ? parse(row, records) : null;
      boolean filtering = true;
      try {
        for (int i = 0; record != null && i < format.filters().size(); i++) {
          if (!format.filters().get(i).apply(record)) {
            return Step.FILTERED;
          }
        }
        filtering = false;
        if (record != null) {
          keys.fill(record, row);
        }
        if (storedKeys != null) {
          boolean lacksPlace = record != null && row.nullKey;
          storedKeys.read(row, records);
          row.nullKey |= lacksPlace;
        }
        return Step.ROW;
      } catch (InvalidJoinException | BadRow e) {
        throw e;
      } catch (Exception e) {
        throw records
            .bad(
                (filtering ? "a filter" : "an extractor") + " threw " + Display.plain(e.toString()),
                e)
            .ofUsersCode();
      }
    }

    private T parse(InputRow row, RecordStore.Records records) throws BadRow {
      try {
        return requireNonNull(format.store().decodeLazily(row.value), "the parser returned null");
      } catch (Exception e) {
        throw records.bad(Display.plain(e.toString()), e);
      }
    }
  }
}
