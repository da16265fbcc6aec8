/** The one type for items that arrive over time, and its sources: generators, channels and listeners. */
package dev.loomloop.api.stream;
