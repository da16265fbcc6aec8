/** A Reactor Netty server whose handlers are async bodies. */
@NullMarked
package dev.loomloop.samples.http;

import org.jspecify.annotations.NullMarked;
