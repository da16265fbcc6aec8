package dev.loomloop.workers;

import org.jspecify.annotations.Nullable;

/**
 * A message taken from a port without waiting.
 *
 * @param message the message, which is null if null was sent
 */
public record Received<T extends @Nullable Object>(T message) {}
