/** Seeded exploration finds a check-then-act race across an await. */
@NullMarked
package dev.loomloop.samples.race;

import org.jspecify.annotations.NullMarked;
