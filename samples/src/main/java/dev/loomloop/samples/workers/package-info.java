/** CPU-bound work off the loop. */
@NullMarked
package dev.loomloop.samples.workers;

import org.jspecify.annotations.NullMarked;
