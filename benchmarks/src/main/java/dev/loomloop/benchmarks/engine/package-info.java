/** The rest of the engine: combinators, failures, and work that crosses threads. */
@NullMarked
package dev.loomloop.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
