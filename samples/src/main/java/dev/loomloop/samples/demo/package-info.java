/** The default sample. */
@NullMarked
package dev.loomloop.samples.demo;

import org.jspecify.annotations.NullMarked;
