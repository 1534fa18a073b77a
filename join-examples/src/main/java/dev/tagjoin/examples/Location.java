package dev.tagjoin.examples;

/** A line {@code id,name}. */
public record Location(int id, String name) {
  public static Location parse(String line) {
    String[] fields = line.split(",", -1);
    return new Location(Integer.parseInt(fields[0].strip()), fields[1]);
  }
}
