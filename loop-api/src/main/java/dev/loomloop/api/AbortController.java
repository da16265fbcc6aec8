package dev.loomloop.api;

import static java.util.Objects.requireNonNull;

/** The owner's side of an {@link AbortSignal}. It belongs to no loop, and is safe from any thread. */
public final class AbortController {
    private final AbortSignal signal = new AbortSignal();

    /** A controller that has not aborted. */
    public AbortController() {}

    /** The signal to hand to operations. */
    public AbortSignal signal() {
        return signal;
    }

    /** Aborts with an {@link AbortException} as the reason. */
    public void abort() {
        abort(new AbortException("The operation was aborted"));
    }

    /** Aborts the signal and calls its listeners. Only the first call counts. */
    public void abort(Throwable reason) {
        signal.abort(requireNonNull(reason, "reason"));
    }
}
