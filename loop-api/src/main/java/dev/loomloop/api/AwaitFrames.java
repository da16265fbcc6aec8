package dev.loomloop.api;

import java.util.Arrays;
import java.util.stream.Stream;

/** Shows in a failure's stack trace where it was awaited. */
final class AwaitFrames {
    private static final StackTraceElement MARKER = new StackTraceElement("--- async", "await ---", "awaited here", -1);

    /** Bounds the trace of an exception that is thrown again and again, or passes through very many bodies. */
    private static final int MAX_AWAITS = 8;

    private static final int MAX_FRAMES_PER_AWAIT = 16;

    private AwaitFrames() {}

    static void addTo(Throwable error) {
        StackTraceElement[] own = error.getStackTrace();
        // An exception made without a trace was made to be cheap.
        if (own.length == 0 || Arrays.stream(own).filter(MARKER::equals).count() >= MAX_AWAITS) {
            return;
        }
        Stream<StackTraceElement> awaiting = Arrays.stream(new Throwable().getStackTrace())
                .dropWhile(frame -> isIn(frame, AwaitFrames.class) || isIn(frame, Waiter.class))
                .takeWhile(frame -> !frame.getClassName().startsWith("dev.loomloop.core.fiber."))
                .limit(MAX_FRAMES_PER_AWAIT);
        error.setStackTrace(Stream.concat(Arrays.stream(own), Stream.concat(Stream.of(MARKER), awaiting))
                .toArray(StackTraceElement[]::new));
    }

    private static boolean isIn(StackTraceElement frame, Class<?> type) {
        return frame.getClassName().equals(type.getName());
    }
}
