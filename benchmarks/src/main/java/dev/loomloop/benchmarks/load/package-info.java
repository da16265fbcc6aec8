/** Memory, growth, start-up, idleness and contention for cores. */
@NullMarked
package dev.loomloop.benchmarks.load;

import org.jspecify.annotations.NullMarked;
