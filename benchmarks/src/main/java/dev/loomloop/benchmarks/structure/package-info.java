/** Scopes, locks, single flight, bounded concurrency, retries and time slices. */
@NullMarked
package dev.loomloop.benchmarks.structure;

import org.jspecify.annotations.NullMarked;
