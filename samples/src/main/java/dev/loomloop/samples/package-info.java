/** Runnable programs. {@link dev.loomloop.samples.Launcher} lists them. */
@NullMarked
package dev.loomloop.samples;

import org.jspecify.annotations.NullMarked;
