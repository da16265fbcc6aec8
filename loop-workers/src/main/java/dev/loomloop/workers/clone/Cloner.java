package dev.loomloop.workers.clone;

import org.jspecify.annotations.Nullable;

/**
 * Makes deep copies. Safe from any thread.
 *
 * <p>Most messages are shallow and have no cycle, and a {@link Descent} copies those fastest. Where it gives up, a
 * {@link Walk} starts again from the top, and reuses every copy that has been finished.
 */
@SuppressWarnings("ReferenceEquality") // Cloning is about identity.
public final class Cloner {
    private Cloner() {}

    public static @Nullable Object copy(@Nullable Object value) {
        return copy(value, null);
    }

    /** @param successors what replaces each object that is transferred, if any is */
    static @Nullable Object copy(@Nullable Object value, @Nullable Copies successors) {
        if (value == null) {
            return null;
        }
        Shapes shapes = Shapes.current();
        Shape shape = shapes.of(value);
        if (shape == Shape.SHARED) {
            return value;
        }
        Copies copies = successors != null ? successors : new Copies();
        Object copy = new Descent(shapes, copies).copy(value, shape);
        return copy != null ? copy : new Walk(shapes, copies).copy(value, shape);
    }
}
