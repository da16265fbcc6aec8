/** Puts a workload on Loomloop, Vert.x or ActiveJ. */
@NullMarked
package dev.loomloop.benchmarks.runtimes;

import org.jspecify.annotations.NullMarked;
