/** Publishes a loop's metrics through Micrometer. */
package dev.loomloop.core.micrometer;
