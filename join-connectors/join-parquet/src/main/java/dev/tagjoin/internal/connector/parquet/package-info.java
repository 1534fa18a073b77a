/**
 * Parquet files as tables. The library parses footers and page headers and decodes the rare
 * encodings. Common pages have loops of their own here, since the library's calls for each value
 * take longer than a whole join.
 */
@NullMarked
package dev.tagjoin.internal.connector.parquet;

import org.jspecify.annotations.NullMarked;
