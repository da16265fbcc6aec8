/** Events, streams, channels and callback adapters. */
@NullMarked
package dev.loomloop.benchmarks.streams;

import org.jspecify.annotations.NullMarked;
