/** Tables in JSON Lines: an object on each line, and a column for each top-level field. */
@NullMarked
package dev.tagjoin.internal.connector.jsonl;

import org.jspecify.annotations.NullMarked;
