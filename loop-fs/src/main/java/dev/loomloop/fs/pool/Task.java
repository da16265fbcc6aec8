package dev.loomloop.fs.pool;

/** Work for the pool. Neither method throws. */
public interface Task {
    /** Does the work, which may block for ever. */
    void perform();

    /** Passes the outcome on, without blocking. The runner already counts as free, so a follow-up wakes no other. */
    void deliver();
}
