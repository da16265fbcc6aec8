package dev.loomloop.api.spi;

import dev.loomloop.api.AbortException;

/**
 * One wait of one body: the base of {@code await}, channels and locks. Owned by the loop.
 *
 * <p>It is either granted or withdrawn, never both. That is what makes an abort lose nothing: hand over an item only if
 * {@link #grant} returns true, and the body is then sure to return from {@link #await}. Its {@code toString} is what a
 * dump says the body waits for.
 */
public abstract class Wait {
    private final AsyncBody body;
    private boolean granted;
    private boolean withdrawn;

    /** A wait of the calling body, which has just passed {@link AsyncBody#checkAbort}. */
    protected Wait(AsyncBody body) {
        this.body = body;
    }

    /** Unlinks this wait from whatever would have granted it. Called once, at the moment of the abort. */
    protected abstract void withdraw();

    /**
     * Gives way until granted, and resumes as a microtask. Returns at once if it already is.
     *
     * @throws AbortException if an abort came first
     */
    public final void await() {
        if (!granted) {
            body.suspend(this);
        }
    }

    /** Ends the wait, unless it is already granted or withdrawn. */
    public final boolean grant() {
        if (granted || withdrawn) {
            return false;
        }
        granted = true;
        body.resume(this);
        return true;
    }

    /** For the engine: withdraws it, unless it is already granted or withdrawn. */
    public final boolean cancel() {
        if (granted || withdrawn) {
            return false;
        }
        withdrawn = true;
        withdraw();
        return true;
    }

    /** Whether an abort came first. */
    public final boolean isWithdrawn() {
        return withdrawn;
    }
}
