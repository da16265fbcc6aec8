/** Ways to run work from a body: with bounded concurrency, with retries, or in time slices. */
package dev.loomloop.api.task;
