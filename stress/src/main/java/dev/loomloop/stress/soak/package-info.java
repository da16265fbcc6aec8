/** Long runs that judge themselves, and exit with a status other than 0 if anything was lost or left behind. */
@NullMarked
package dev.loomloop.stress.soak;

import org.jspecify.annotations.NullMarked;
