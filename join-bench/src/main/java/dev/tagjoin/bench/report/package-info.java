/** Markdown tables and the SVG chart. */
@NullMarked
package dev.tagjoin.bench.report;

import org.jspecify.annotations.NullMarked;
