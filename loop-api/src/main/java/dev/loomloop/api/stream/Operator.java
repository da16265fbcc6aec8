package dev.loomloop.api.stream;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Async;
import dev.loomloop.api.Fn;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A stream that is the only reader of another. It has no body and no buffer of its own. Owned by its loop. */
abstract class Operator<T extends @Nullable Object, R extends @Nullable Object> extends AsyncStream<R> {
    final AsyncStream<T> source;

    private Operator(AsyncStream<T> source) {
        source.claim();
        this.source = source;
    }

    @Override
    protected void release() throws Exception {
        source.close();
    }

    static final class Mapped<T extends @Nullable Object, R extends @Nullable Object> extends Operator<T, R> {
        private final Fn<? super T, ? extends R> function;

        Mapped(Fn<? super T, ? extends R> function, AsyncStream<T> source) {
            super(source);
            this.function = function;
        }

        @Override
        protected boolean pull() throws Exception {
            return source.advance() && item(Results.check(function.apply(source.removeItem())));
        }
    }

    static final class Filtered<T extends @Nullable Object> extends Operator<T, T> {
        private final Predicate<? super T> test;

        Filtered(Predicate<? super T> test, AsyncStream<T> source) {
            super(source);
            this.test = test;
        }

        @Override
        protected boolean pull() {
            while (source.advance()) {
                T candidate = source.removeItem();
                if (test.test(candidate)) {
                    return item(candidate);
                }
            }
            return false;
        }
    }

    static final class Limited<T extends @Nullable Object> extends Operator<T, T> {
        private long left;

        Limited(long count, AsyncStream<T> source) {
            super(source);
            left = count;
        }

        @Override
        protected boolean pull() {
            return left-- > 0 && source.advance() && item(source.removeItem());
        }
    }

    static final class Flattened<T extends @Nullable Object, R extends @Nullable Object> extends Operator<T, R> {
        private final Fn<? super T, ? extends Iterable<? extends R>> function;
        private @Nullable AsyncStream<R> inner;
        private boolean released;

        Flattened(Fn<? super T, ? extends Iterable<? extends R>> function, AsyncStream<T> source) {
            super(source);
            this.function = function;
        }

        @Override
        protected boolean pull() throws Exception {
            while (inner == null || !inner.advance()) {
                if (!source.advance()) {
                    return false;
                }
                AsyncStream<R> next =
                        from(requireNonNull(function.apply(source.removeItem()), "flatMap's function returned null"));
                next.claim();
                inner = next;
                if (released) {
                    // Closed while the function waited.
                    next.close();
                }
            }
            return item(inner.removeItem());
        }

        @Override
        protected void release() {
            released = true;
            try (var _ = source) {
                if (inner != null) {
                    inner.close();
                }
            }
        }
    }

    static final class Batched<T extends @Nullable Object> extends Operator<T, List<T>> {
        private final int size;

        /** What the source threw, held back for the items that came before it. */
        private @Nullable Throwable failure;

        Batched(int size, AsyncStream<T> source) {
            super(source);
            this.size = size;
        }

        @Override
        protected boolean pull() {
            if (failure != null) {
                Throwable held = failure;
                failure = null;
                throw Failures.rethrow(held);
            }
            List<T> items = new ArrayList<>();
            try {
                while (items.size() < size && source.advance()) {
                    items.add(source.removeItem());
                }
            } catch (Throwable error) {
                if (items.isEmpty()) {
                    throw error;
                }
                // The reader's own abort comes again from its next wait, but only for as long as it applies.
                boolean readersOwn =
                        Failures.isPlainAbort(error) && Async.currentSignal().isAborted();
                failure = readersOwn ? null : error;
            }
            return !items.isEmpty() && item(items);
        }

        @Override
        protected void release() {
            source.close();
            if (failure != null && !Failures.isPlainAbort(failure)) {
                throw Failures.rethrow(failure);
            }
        }
    }

    static final class Closing<T extends @Nullable Object> extends Operator<T, T> {
        private final AutoCloseable resource;

        Closing(AutoCloseable resource, AsyncStream<T> source) {
            super(source);
            this.resource = resource;
        }

        @Override
        protected boolean pull() {
            return source.advance() && item(source.removeItem());
        }

        @Override
        protected void release() throws Exception {
            try (resource) {
                source.close();
            }
        }
    }
}
