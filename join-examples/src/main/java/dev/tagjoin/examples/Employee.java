package dev.tagjoin.examples;

import org.jspecify.annotations.Nullable;

/** A line {@code id,name,locationId}. */
public record Employee(int id, String name, @Nullable Integer locationId) {
  public static Employee parse(String line) {
    String[] fields = line.split(",", -1);
    return new Employee(
        Integer.parseInt(fields[0].strip()),
        fields[1],
        fields[2].isBlank() ? null : Integer.valueOf(fields[2].strip()));
  }
}
