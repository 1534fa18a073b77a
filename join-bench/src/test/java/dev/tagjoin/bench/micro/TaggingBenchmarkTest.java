package dev.tagjoin.bench.micro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.bench.run.Runner;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class TaggingBenchmarkTest {
  @ParameterizedTest
  @FieldSource("dev.tagjoin.bench.run.Runner#TAGGING_SCHEMES")
  void everyOperationIsRepeatable(Runner scheme) throws IOException {
    TaggingBenchmark benchmark = new TaggingBenchmark();
    benchmark.scheme = scheme.name();
    benchmark.prepare();

    assertThat(benchmark.write()).isPositive().isEqualTo(benchmark.write());
    assertThat(benchmark.read()).isPositive().isEqualTo(benchmark.read());
    assertThat(benchmark.compare()).isEqualTo(benchmark.compare());
  }
}
