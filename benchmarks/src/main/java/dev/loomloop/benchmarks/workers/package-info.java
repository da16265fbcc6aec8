/** Workers, messages, cloning and pools. */
@NullMarked
package dev.loomloop.benchmarks.workers;

import org.jspecify.annotations.NullMarked;
