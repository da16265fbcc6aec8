package dev.loomloop.workers.clone;

import org.jspecify.annotations.Nullable;

/**
 * The quick way of copying: plain recursion through {@link Shape#copy}. Owned by the cloning thread.
 *
 * <p>It gives up at a cycle, a great depth or a failure. From then on it calls no more of the user's code, and what the
 * shapes return is dropped. So {@link Copies} only ever gets copies that are complete.
 */
@SuppressWarnings("ReferenceEquality") // Cloning is about identity.
final class Descent {
    /** Some tens of kilobytes of stack, at worst. */
    private static final int MAX_DEPTH = 48;

    private final Shapes shapes;

    /** An original that is still being copied has an entry with no value. */
    private final Copies copies;

    private int depth;
    private int replacements;
    private boolean givenUp;

    Descent(Shapes shapes, Copies copies) {
        this.shapes = shapes;
        this.copies = copies;
    }

    /** For a value that is not shared. Null if it has given up. */
    @Nullable
    Object copy(Object source, Shape shape) {
        int known = copies.size();
        int entry = copies.entryFor(source);
        Object copy = entry < known ? copies.get(entry) : depth < MAX_DEPTH ? make(source, shape, entry) : null;
        if (copy == null) {
            givenUp = true;
        } else if (copy != source) {
            replacements++;
        }
        return copy;
    }

    private @Nullable Object make(Object source, Shape shape, int entry) {
        Object copy;
        depth++;
        try {
            copy = shape.copy(source, this);
        } catch (Error fatal) {
            throw fatal;
        } catch (Throwable error) {
            // Only a walk knows the path to it.
            copies.set(entry, new Walk.Failure(error));
            return null;
        } finally {
            depth--;
        }
        if (givenUp || copy == null) {
            return null;
        }
        copies.set(entry, copy);
        return copy;
    }

    /** What stands for the part in its holder's copy. */
    @Nullable
    Object copyPart(@Nullable Object part) {
        if (part == null || givenUp) {
            return part;
        }
        Shape shape = shapes.of(part);
        return shape == Shape.SHARED ? part : copy(part, shape);
    }

    /** Replaces one part by its copy. */
    void replace(@Nullable Object[] parts, int index) {
        Object part = parts[index];
        Object copy = copyPart(part);
        if (copy != part) {
            parts[index] = copy;
        }
    }

    /** Replaces each part by its copy. Returns false if it has given up. */
    boolean replaceAll(@Nullable Object[] parts) {
        for (int i = 0; i < parts.length; i++) {
            replace(parts, i);
        }
        return !givenUp;
    }

    boolean isShared(@Nullable Object part) {
        return part == null || shapes.of(part) == Shape.SHARED;
    }

    /** A moment to give to {@link #hasReplacedSince}. */
    int mark() {
        return replacements;
    }

    /** Whether any part has since been replaced by another object, and all of them are complete. */
    boolean hasReplacedSince(int mark) {
        return replacements != mark && !givenUp;
    }
}
