/** The loop's hottest paths: promise chains, ticks, immediates, timers and await. */
@NullMarked
package dev.loomloop.benchmarks.core;

import org.jspecify.annotations.NullMarked;
