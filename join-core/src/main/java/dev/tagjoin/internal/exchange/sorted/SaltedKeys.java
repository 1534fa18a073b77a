package dev.tagjoin.internal.exchange.sorted;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.key.KeyPartitioner;
import java.util.HashMap;
import java.util.Map;

/**
 * Lets the {@link KeyPartitioner}, which sees only a key, send the shards of a hot key to different
 * reducers. Where any key is spread, every key ends in a salt. A shard has the least salt that
 * leads to its reducer, and any other key has 0.
 */
final class SaltedKeys {
  static final int SALT_BYTES = Integer.BYTES;

  private final HotKeys hotKeys;
  private final int reducers;
  private final Map<Shard, Integer> salts = new HashMap<>();
  private final ByteBuilder bytes = new ByteBuilder();
  private final Slice view = new Slice();

  private record Shard(ByteKey key, int reducer) {}

  SaltedKeys(Exchange exchange) {
    hotKeys = exchange.hotKeys();
    reducers = exchange.sizes().reducers();
  }

  static boolean areUsed(Exchange exchange) {
    return !exchange.hotKeys().spreads().isEmpty();
  }

  /** Returns a key with its salt, until the next call. The reducer counts only for a spread key. */
  Slice of(Slice key, int reducer) {
    return salted(
        key,
        hotKeys.indexOf(key.hash()) < 0
            ? 0
            : salts.computeIfAbsent(new Shard(new ByteKey(key), reducer), this::search));
  }

  int reducerOf(Slice saltedKey) {
    return Words.place(saltedKey.hash(), reducers);
  }

  private int search(Shard shard) {
    int salt = 0;
    while (reducerOf(salted(shard.key.slice(), salt)) != shard.reducer) {
      salt++;
    }
    return salt;
  }

  private Slice salted(Slice key, int salt) {
    bytes.clear();
    bytes.write(key);
    bytes.writeInt(salt);
    return bytes.viewIn(view);
  }
}
