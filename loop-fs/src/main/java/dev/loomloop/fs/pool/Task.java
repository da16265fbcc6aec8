package dev.loomloop.fs.pool;

/** Work for the pool. Neither method throws. */
public interface Task {
    /** Does the work, which may block for ever. */
    void perform();

    /** Passes the outcome on, without blocking. A runner with no more to do already counts as free. */
    void deliver();
}
