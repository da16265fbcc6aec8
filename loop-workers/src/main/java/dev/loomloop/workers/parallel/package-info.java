/** Blocking tasks in parallel on the JDK's {@code StructuredTaskScope}, as a promise. */
package dev.loomloop.workers.parallel;
