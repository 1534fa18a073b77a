package dev.tagjoin.internal.planner;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinPlan;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A step's plan with its reasons, and what the user should know before it runs. */
public record Decision(
    Exchange exchange, List<String> names, List<String> reasons, List<String> warnings)
    implements JoinPlan {
  public Decision withReasons(List<String> others) {
    return new Decision(exchange, names, others, warnings);
  }

  @Override
  public Strategy strategy() {
    return exchange.strategy();
  }

  @Override
  public List<String> arrivalOrder() {
    return exchange.arrival().stream().map(names::get).toList();
  }

  @Override
  public int reducers() {
    return exchange.sizes().reducers();
  }

  @Override
  public boolean usesBloom() {
    return exchange.filterWords() > 0;
  }

  @Override
  public List<String> spreadKeys() {
    return exchange.hotKeys().spreads().stream().map(HotKeys.Spread::shown).toList();
  }

  @Override
  public String toString() {
    return "Plan: "
        + Display.name(strategy())
        + Stream.concat(reasons.stream(), warnings.stream().map(warning -> "Warning: " + warning))
            .map(reason -> "\n  " + reason)
            .collect(Collectors.joining());
  }
}
