package dev.loomloop.api.spi;

import java.util.Arrays;
import java.util.stream.Stream;

/** Shows in a failure's stack trace where it was awaited. */
public final class AwaitFrames {
    private static final StackTraceElement MARKER = new StackTraceElement("--- async", "await ---", "awaited here", -1);

    /** Bounds the trace of an exception that is thrown again and again, or passes through very many bodies. */
    private static final int MAX_AWAITS = 8;

    private static final int MAX_FRAMES_PER_AWAIT = 16;

    private AwaitFrames() {}

    /** Appends the calling body's frames to the error's stack trace, which stays bounded. */
    public static void addTo(Throwable error) {
        StackTraceElement[] own = error.getStackTrace();
        // An exception made without a trace was made to be cheap.
        if (own.length == 0 || Arrays.stream(own).filter(MARKER::equals).count() >= MAX_AWAITS) {
            return;
        }
        Stream<StackTraceElement> awaiting = Arrays.stream(new Throwable().getStackTrace())
                .takeWhile(frame -> !frame.getClassName().startsWith("dev.loomloop.core.fiber."))
                .filter(frame -> !isPlumbing(frame))
                .limit(MAX_FRAMES_PER_AWAIT);
        error.setStackTrace(Stream.concat(Arrays.stream(own), Stream.concat(Stream.of(MARKER), awaiting))
                .toArray(StackTraceElement[]::new));
    }

    /** Whether the frame is one of those between a user's code and the engine, which say nothing to a reader. */
    public static boolean isPlumbing(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.startsWith("dev.loomloop.api.spi.")
                || type.equals("dev.loomloop.api.Waiter")
                || type.equals("dev.loomloop.api.Block");
    }
}
