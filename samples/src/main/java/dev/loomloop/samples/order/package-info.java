/** Why each line prints when it does. */
@NullMarked
package dev.loomloop.samples.order;

import org.jspecify.annotations.NullMarked;
