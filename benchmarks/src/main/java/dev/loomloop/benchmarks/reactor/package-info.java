/** The Reactor bridge, beside hand-written Reactor and Kotlin coroutines. */
@NullMarked
package dev.loomloop.benchmarks.reactor;

import org.jspecify.annotations.NullMarked;
