package dev.tagjoin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.SourceTagger;
import dev.tagjoin.source.TaskFunction;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Results;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a join has taken no longer changes. */
class FrozenInputsTest extends InWorkspace {
  private static Source<Integer> numbers(String name) {
    return Source.of(name, List.of(1, 2, 3)).key(modulo(10));
  }

  private static KeyExtractor<Integer> modulo(int divisor) {
    return KeyExtractor.ofInt(number -> number % divisor);
  }

  @Test
  void aTakenSourceRefusesEveryChange() {
    Source<Integer> taken = numbers("taken");
    Join.inner(taken, numbers("other"));
    List<Runnable> changes =
        List.of(
            () -> taken.key(modulo(2)),
            () -> taken.lineKey(KeyExtractor.ofField(',', 0)),
            () -> taken.sortedBy(modulo(2)),
            () -> taken.filter(number -> true),
            () -> taken.addPath(work.fresh()),
            () -> taken.configure(job -> {}),
            () -> taken.taggedBy(SourceTagger.byFieldCount(',', 2), 0),
            taken::unique,
            taken::reuseRecords,
            taken::skipHeader);
    for (Runnable change : changes) {
      assertThatExceptionOfType(InvalidJoinException.class)
          .isThrownBy(change::run)
          .withMessageContainingAll("the source taken", "copy()");
    }
    assertThat(taken.key(modulo(10))).isSameAs(taken);
  }

  @Test
  void aCopyChangesAloneAndServesAsTheSameHandle() {
    Source<Integer> left = numbers("left").filter(number -> number > 1);
    Source<Integer> right = numbers("right");
    Join first = Join.inner(left, right);
    Join second = Join.inner(left.copy().key(modulo(2)), right);
    TaskFunction<Row, String> pair = row -> row.get(left) + "-" + row.get(right);
    assertThat(Results.of(first, pair).lines()).containsExactlyInAnyOrder("2-2", "3-3");
    assertThat(Results.of(second, pair).lines()).containsExactly("3-1");
  }

  /** Goes by reflection, so that a new setter cannot be forgotten. */
  @Test
  void everySetterOfATableIsGuardedAndCopied() throws ReflectiveOperationException {
    Table plain = table("k\n1\n");
    Table taken = plain.copy();
    Join.inner(Source.table("taken", taken), numbers("other"));
    List<Method> setters =
        Arrays.stream(Table.class.getMethods())
            .filter(method -> method.getReturnType() == Table.class)
            .filter(
                method ->
                    !java.lang.reflect.Modifier.isStatic(method.getModifiers())
                        && !method.getName().equals("copy"))
            .toList();
    assertThat(setters).hasSizeGreaterThan(15);
    for (Method setter : setters) {
      Object[] arguments = argumentsOf(setter);
      assertThatThrownBy(() -> setter.invoke(taken, arguments), setter.getName())
          .cause()
          .hasMessageContainingAll(setter.getName() + "(...) would change a Table", "copy()");
      Table changed = (Table) setter.invoke(taken.copy(), arguments);
      assertThat(settingsOf(changed.copy()))
          .as(setter.getName())
          .isEqualTo(settingsOf(changed))
          .isNotEqualTo(settingsOf(plain));
      changed.freeze();
      assertThat(setter.invoke(changed, arguments)).isSameAs(changed);
    }
    assertThat(settingsOf(taken)).isEqualTo(settingsOf(plain));
  }

  private static List<Object> settingsOf(Table table) {
    return List.of(table.options(), table.isUnique());
  }

  private static Object[] argumentsOf(Method setter) {
    Map<Class<?>, Object> samples =
        Map.of(
            String.class,
            Map.of("where", "k=1", "add", "negate(k)").getOrDefault(setter.getName(), "long"),
            Locale.class,
            Locale.GERMAN,
            ZoneId.class,
            ZoneId.of("Asia/Tokyo"),
            String[].class,
            new String[] {"v"},
            char.class,
            '#',
            int.class,
            2,
            long.class,
            2L,
            Instant.class,
            Instant.EPOCH,
            Charset.class,
            ISO_8859_1);
    return Arrays.stream(setter.getParameterTypes())
        .map(type -> type.isEnum() ? type.getEnumConstants()[0] : samples.get(type))
        .toArray();
  }
}
