/** JMH benchmarks of the tagging schemes. */
@NullMarked
package dev.tagjoin.bench.micro;

import org.jspecify.annotations.NullMarked;
