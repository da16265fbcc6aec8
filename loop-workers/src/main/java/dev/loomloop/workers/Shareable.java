package dev.loomloop.workers;

/**
 * Marks a type whose instances are immutable or thread-safe, so that messages pass them by reference. For a type that
 * you cannot change, use {@link StructuredClone#share}.
 */
public interface Shareable {}
