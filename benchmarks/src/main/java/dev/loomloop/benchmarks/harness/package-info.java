/** What a suite is written with: workloads, probes and their targets. */
@NullMarked
package dev.loomloop.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
