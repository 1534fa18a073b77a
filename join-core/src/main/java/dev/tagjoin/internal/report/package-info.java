/** Explains a finished join: as an object, a summary, JSON and a page. */
@NullMarked
package dev.tagjoin.internal.report;

import org.jspecify.annotations.NullMarked;
