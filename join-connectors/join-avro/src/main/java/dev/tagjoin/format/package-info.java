/**
 * Avro and Parquet files as sources and sinks. Each class names the dependency that it needs.
 *
 * <p>A source's records hold plain Java values: {@code String} for text, {@code BigDecimal}, {@code
 * UUID}, {@code LocalDate}, {@code LocalTime}, {@code Instant} and {@code LocalDateTime} for the
 * logical types, {@code ByteBuffer}, {@code List}, {@code Map} and nested records. A sink takes
 * those as well as Avro's underlying values.
 */
@NullMarked
package dev.tagjoin.format;

import org.jspecify.annotations.NullMarked;
