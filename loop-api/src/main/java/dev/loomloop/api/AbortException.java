package dev.loomloop.api;

/** Thrown by a wait that was aborted. Its cause is the reason given for the abort. */
public final class AbortException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** An abort that is its own reason. */
    public AbortException(String message) {
        super(message);
    }

    /** An abort for the given reason. */
    public AbortException(Throwable reason) {
        super(reason instanceof AbortException ? reason.getMessage() : "Aborted: " + reason, reason);
    }

    /** Why it was aborted: the cause if there is one, else this exception. */
    public Throwable reason() {
        Throwable cause = getCause();
        return cause == null ? this : cause;
    }
}
