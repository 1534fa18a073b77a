package dev.tagjoin.examples;

import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.source.AbstractKeyExtractor;
import org.jspecify.annotations.Nullable;

/** A subclassed extractor with one setting from its constructor and one from the job. */
public final class WorkplaceKey extends AbstractKeyExtractor<Employee> {
  /** The location of employees who have none; it overrides the constructor's. */
  public static final String DEFAULT_LOCATION = "employees.default.location";

  private static final long serialVersionUID = 1;

  private @Nullable Integer defaultLocation;

  public WorkplaceKey(@Nullable Integer defaultLocation) {
    this.defaultLocation = defaultLocation;
  }

  // snippet: extractor
  @Override
  protected void setUp() {
    if (configuration().get(DEFAULT_LOCATION) != null) {
      defaultLocation = configuration().getInt(DEFAULT_LOCATION, 0);
    }
  }

  @Override
  public void extract(Employee employee, KeyWriter key) {
    Integer location = employee.locationId() == null ? defaultLocation : employee.locationId();
    if (location == null) {
      key.putNull();
    } else {
      key.putLong(location);
    }
  }
  // end
}
