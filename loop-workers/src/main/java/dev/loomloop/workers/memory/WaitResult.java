package dev.loomloop.workers.memory;

/** How a wait of {@link Atomics} ended. */
public enum WaitResult {
    /** It was notified. */
    OK,
    /** The element was not as expected, so there was no wait. */
    NOT_EQUAL,
    /** The timeout passed first. */
    TIMED_OUT
}
