/** The list of suites. Each suite has a package of its own below this one. */
@NullMarked
package dev.loomloop.benchmarks;

import org.jspecify.annotations.NullMarked;
