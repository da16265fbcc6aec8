package dev.loomloop.workers;

/** A body waited to send or to receive on a port that is closed. */
public final class ClosedPortException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    /** With the given message. */
    public ClosedPortException(String message) {
        super(message);
    }
}
