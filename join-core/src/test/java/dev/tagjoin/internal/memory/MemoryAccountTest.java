package dev.tagjoin.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.Reference;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MemoryAccountTest {
  private final MemoryAccount account = new MemoryAccount(800);

  @Test
  void laterWritersGetWhatIsLeftAndAtLeastAQuarter() {
    account.charge(450);

    assertThat(LongStream.generate(account::reserveForWriter).limit(4))
        .containsExactly(100L, 100L, 50L, 25L);
  }

  @Test
  void aReaderTakesThePlaceOfTheOneBefore() {
    assertThat(LongStream.generate(account::reserveForReader).limit(9)).containsOnly(160L);
    assertThat(account.reserve(1000)).isEqualTo(540);
  }

  @Test
  void whatTheProgramHoldsIsNotUnused() {
    long before = MemoryAccount.unusedHeap(Long.MAX_VALUE);
    byte[] held = new byte[200 << 20];

    assertThat(before - MemoryAccount.unusedHeap(Long.MAX_VALUE)).isGreaterThan(held.length / 2);
    Reference.reachabilityFence(held);
  }
}
