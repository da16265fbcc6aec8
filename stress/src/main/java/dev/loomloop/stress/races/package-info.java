/** One class per cross-thread protocol. jcstress runs them all, and a seeded JUnit test runs them briefly. */
@NullMarked
package dev.loomloop.stress.races;

import org.jspecify.annotations.NullMarked;
