package dev.loomloop.api;

/** Where a loop is. Ticks, microtasks and resumed bodies count toward the phase of the callback before them. */
public enum Phase {
    /** The main body's first stretch, before the first turn. */
    MAIN,
    /** Work from other threads that did not fit in the last poll. */
    PENDING,
    /** Idle handles. */
    IDLE,
    /** Prepare handles. */
    PREPARE,
    /** File completions, messages and all other work from other threads. The loop sleeps here. */
    POLL,
    /** Check handles, then immediates. */
    CHECK,
    /** Close callbacks. */
    CLOSE,
    /** Timeouts and intervals. */
    TIMERS,
    /** In the browser's model: a timer, or work from another thread. */
    TASK,
    /** In the browser's model: animation frame callbacks. */
    FRAME,
    /** The loop has run out of work, and its hooks may give it more. */
    BEFORE_EXIT,
    /** The loop is ending. */
    EXIT
}
