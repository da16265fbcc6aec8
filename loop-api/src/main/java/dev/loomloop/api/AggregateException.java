package dev.loomloop.api;

import java.util.List;

/** Every alternative failed. */
public final class AggregateException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Throwable[] errors;

    /** Keeps the failures as suppressed exceptions, so that a printed trace shows them. */
    public AggregateException(List<? extends Throwable> errors) {
        super(
                errors.isEmpty()
                        ? "There was no alternative to wait for"
                        : "All " + errors.size() + " alternatives failed");
        this.errors = errors.toArray(Throwable[]::new);
        errors.forEach(this::addSuppressed);
    }

    /** The failures, in the order of the alternatives. */
    public List<Throwable> errors() {
        return List.of(errors);
    }
}
