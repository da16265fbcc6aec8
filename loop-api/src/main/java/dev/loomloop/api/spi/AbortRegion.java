package dev.loomloop.api.spi;

import dev.loomloop.api.AbortException;

/** A stretch of one body that can be aborted by itself. Regions nest, and close in reverse order. Owned by the loop. */
public interface AbortRegion extends AutoCloseable {
    /** Makes the waits inside it throw. Does nothing if it is already aborted or closed. */
    void abort(Throwable reason);

    /** Whether the exception comes from this region's own abort, not from one further out. */
    boolean causedAbort(AbortException thrown);

    /** Leaves the region. For the body itself. */
    @Override
    void close();
}
