/** A pool of workers for CPU-bound tasks. */
package dev.loomloop.workers.pool;
