package dev.loomloop.workers.clone;

import static java.util.Objects.requireNonNull;

import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How the instances of one class are cloned. Immutable. */
@SuppressWarnings("ReferenceEquality") // Cloning is about identity.
abstract class Shape {
    /** Passed by reference. */
    static final Shape SHARED = new Shape() {
        @Override
        Object copy(Object source, Descent descent) {
            return source;
        }
    };

    /** Makes the copy in one go, with its parts from the descent. Null makes that give up. */
    abstract @Nullable Object copy(Object source, Descent descent) throws Throwable;

    private static Object present(@Nullable Object copy) {
        return requireNonNull(copy, "The cloner gave null");
    }

    /** Cannot be cloned. */
    static final class Refused extends Shape {
        final String problem;

        Refused(String problem) {
            this.problem = problem;
        }

        @Override
        @Nullable
        Object copy(Object source, Descent descent) {
            return null;
        }
    }

    /** Copied in one step, with no parts to visit. */
    static final class Leaf extends Shape {
        private final UnaryOperator<Object> copier;

        private Leaf(UnaryOperator<Object> copier) {
            this.copier = copier;
        }

        /** The shape must be given only to classes that the copier takes. */
        @SuppressWarnings("unchecked")
        static <T> Leaf of(UnaryOperator<T> copier) {
            return new Leaf((UnaryOperator<Object>) copier);
        }

        Object copy(Object source) {
            return present(copier.apply(source));
        }

        @Override
        Object copy(Object source, Descent descent) {
            return copy(source);
        }
    }

    /** Has parts, which are cloned in their turn. */
    abstract static class Composite extends Shape {
        /** A new array of the parts, in which the caller replaces each by its copy. */
        abstract @Nullable Object[] parts(Object source) throws Throwable;

        /** How a path names that part. */
        String step(Object source, int index) {
            return "[" + index + "]";
        }
    }

    /** Its copy exists before the parts do, so a cycle can lead back to it. */
    abstract static class Container extends Composite {
        abstract Object empty(Object source, int parts);

        /** Makes those the parts of a copy that {@link #empty} gave. */
        abstract void fill(Object copy, @Nullable Object[] parts);

        @Override
        @Nullable
        Object copy(Object source, Descent descent) throws Throwable {
            @Nullable Object[] parts = parts(source);
            if (!descent.replaceAll(parts)) {
                return null;
            }
            Object copy = empty(source, parts.length);
            fill(copy, parts);
            return copy;
        }

        /** Whether the place of a part depends on its contents. Such a container can be filled again. */
        boolean isKeyed() {
            return false;
        }
    }

    /** Its copy is made from the finished parts. */
    abstract static class Assembled extends Composite {
        /** @param changed whether any part is a copy; if none is, an unmodifiable source is its own copy */
        abstract Object assemble(Object source, @Nullable Object[] parts, boolean changed) throws Throwable;

        @Override
        @Nullable
        Object copy(Object source, Descent descent) throws Throwable {
            @Nullable Object[] parts = parts(source);
            int mark = descent.mark();
            return descent.replaceAll(parts) ? assemble(source, parts, descent.hasReplacedSince(mark)) : null;
        }

        /** Whether the copy holds the very parts that it was given, and so sees what is added to them later. */
        boolean holds(Object copy, int index, @Nullable Object part) throws Throwable {
            return parts(copy)[index] == part;
        }
    }

    /** An object around one other. */
    static final class Wrapper<T> extends Assembled {
        private final Class<T> type;
        private final String step;
        private final boolean unmodifiable;
        private final Function<? super T, ? extends @Nullable Object> unwrap;
        private final BiFunction<T, @Nullable Object, Object> wrap;

        Wrapper(
                Class<T> type,
                String step,
                boolean unmodifiable,
                Function<? super T, ? extends @Nullable Object> unwrap,
                BiFunction<T, @Nullable Object, Object> wrap) {
            this.type = type;
            this.step = step;
            this.unmodifiable = unmodifiable;
            this.unwrap = unwrap;
            this.wrap = wrap;
        }

        @Override
        @Nullable
        Object[] parts(Object source) {
            return new @Nullable Object[] {unwrap.apply(type.cast(source))};
        }

        @Override
        Object assemble(Object source, @Nullable Object[] parts, boolean changed) {
            return unmodifiable && !changed ? source : present(wrap.apply(type.cast(source), parts[0]));
        }

        @Override
        String step(Object source, int index) {
            return step;
        }
    }
}
