package dev.loomloop.api.task;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Async;
import dev.loomloop.api.Fn;
import dev.loomloop.api.Handler;
import dev.loomloop.api.spi.Results;
import dev.loomloop.api.stream.AsyncStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a function on many items, each in a body of its own, with a limit on how many run at once. An item is taken only
 * when there is room for it.
 *
 * <p>The bodies are forks of one {@linkplain Async#scope scope}: after a failure or an abort no more start, the rest are
 * aborted, and the first failure is thrown once they have unwound. A source that is a stream is closed at the end. A
 * limit below one is an {@link IllegalArgumentException}.
 */
public final class Concurrently {
    private Concurrently() {}

    /** Waits for all the results, and returns them in the order of the items. */
    @SuppressWarnings("NullAway") // Each null is replaced before the list is returned.
    public static <T extends @Nullable Object, R extends @Nullable Object> List<R> map(
            Collection<? extends T> items, int limit, Fn<? super T, ? extends R> function) {
        requireNonNull(function, "function");
        List<R> results = new ArrayList<>();
        Concurrently.<T>forEach(items, limit, item -> {
            int index = results.size();
            results.add(null);
            results.set(index, Results.check(function.apply(item)));
        });
        return results;
    }

    /** Waits for all the results, and returns them in the order in which they were ready. */
    public static <T extends @Nullable Object, R extends @Nullable Object> List<R> mapUnordered(
            Collection<? extends T> items, int limit, Fn<? super T, ? extends R> function) {
        requireNonNull(function, "function");
        List<R> results = new ArrayList<>();
        Concurrently.<T>forEach(items, limit, item -> results.add(Results.check(function.apply(item))));
        return results;
    }

    /**
     * The results in the order of the items. Work starts with the first read, and a result counts against the limit
     * until it has been read. The results that are ready come before a failure. Closing the stream aborts the work,
     * waits for it to unwind, and throws a failure that the reader has not seen.
     */
    public static <T extends @Nullable Object, R extends @Nullable Object> AsyncStream<R> map(
            AsyncStream<? extends T> items, int limit, Fn<? super T, ? extends R> function) {
        return new ResultPump<T, R>(function, true).resultsOf(items, limit);
    }

    /** {@link #map(AsyncStream, int, Fn)} in the order in which results are ready, so a slow item holds up no other. */
    public static <T extends @Nullable Object, R extends @Nullable Object> AsyncStream<R> mapUnordered(
            AsyncStream<? extends T> items, int limit, Fn<? super T, ? extends R> function) {
        return new ResultPump<T, R>(function, false).resultsOf(items, limit);
    }

    /** Waits until every item of a collection or stream has been handled. It keeps no item that has been. */
    public static <T extends @Nullable Object> void forEach(
            Iterable<? extends T> items, int limit, Handler<? super T> action) {
        requireNonNull(action, "action");
        new FanOut<T>(items, limit).run((item, room) -> {
            action.accept(item);
            room.close();
        });
    }
}
