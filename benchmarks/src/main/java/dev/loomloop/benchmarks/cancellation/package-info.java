/** Timeouts, abort signals, direct-style waits and context. */
@NullMarked
package dev.loomloop.benchmarks.cancellation;

import org.jspecify.annotations.NullMarked;
