/** Bytes that move between workers without a copy, or that they share, with typed views and atomic operations. */
package dev.loomloop.workers.memory;
