/** Measures the chosen suites, each runtime in a fresh process, and prints the table. */
@NullMarked
package dev.loomloop.benchmarks.runner;

import org.jspecify.annotations.NullMarked;
