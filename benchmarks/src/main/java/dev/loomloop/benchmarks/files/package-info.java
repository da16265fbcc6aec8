/** File operations. */
@NullMarked
package dev.loomloop.benchmarks.files;

import org.jspecify.annotations.NullMarked;
