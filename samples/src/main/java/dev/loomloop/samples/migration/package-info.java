/** One job written with callbacks, with promises and with await. */
@NullMarked
package dev.loomloop.samples.migration;

import org.jspecify.annotations.NullMarked;
