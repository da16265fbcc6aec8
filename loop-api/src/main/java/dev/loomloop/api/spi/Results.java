package dev.loomloop.api.spi;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The rules for what a body or block returns. */
public final class Results {
    private static final ResultCheck[] CHECKS =
            ServiceLoader.load(ResultCheck.class, Results.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toArray(ResultCheck[]::new);

    private Results() {}

    /**
     * Returns the result, unless it stands for work that nobody would wait for.
     *
     * @throws IllegalArgumentException for a promise, or what a {@link ResultCheck} refuses
     */
    public static <T extends @Nullable Object> T check(T result) {
        if (result != null) {
            checkNotPromise(result);
            for (ResultCheck check : CHECKS) {
                check.check(result);
            }
        }
        return result;
    }

    /**
     * Returns the value, unless it is a promise: JavaScript would flatten that, and Java's types cannot.
     *
     * @throws IllegalArgumentException for a promise
     */
    public static <T extends @Nullable Object> T checkNotPromise(T value) {
        if (value instanceof Promise) {
            throw new IllegalArgumentException("A Promise cannot be the value of another promise or the result of a"
                    + " body. Use thenCompose instead of then, Deferred.follow instead of resolve, or await it.");
        }
        return value;
    }

    /** The action as a body whose result is null. */
    public static Callable<@Nullable Void> returningNull(Action action) {
        return new NoResult(requireNonNull(action, "body"));
    }

    /** The user's object behind a body. */
    public static Object unwrap(Callable<?> body) {
        return body instanceof NoResult wrapper ? wrapper.action() : body;
    }

    private record NoResult(Action action) implements Callable<@Nullable Void> {
        @Override
        public @Nullable Void call() throws Exception {
            action.run();
            return null;
        }
    }
}
