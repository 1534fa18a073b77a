package dev.tagjoin.internal.step;

import java.util.List;

/**
 * Which columns a comparison looks at, and which it does not. The key's are in none of the lists.
 */
public record ComparedColumns(
    List<String> compared, List<String> leftOnly, List<String> rightOnly, List<String> ignored) {}
