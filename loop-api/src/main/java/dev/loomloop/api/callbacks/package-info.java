/** Between callback APIs and promises, in both directions. */
package dev.loomloop.api.callbacks;
