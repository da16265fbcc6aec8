/** Node's {@code EventEmitter}, with typed keys. */
package dev.loomloop.api.events;
