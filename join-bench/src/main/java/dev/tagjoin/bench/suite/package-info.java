/** What is measured, and the page that each suite writes. */
@NullMarked
package dev.tagjoin.bench.suite;

import org.jspecify.annotations.NullMarked;
