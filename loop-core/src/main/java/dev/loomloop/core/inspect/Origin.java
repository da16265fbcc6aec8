package dev.loomloop.core.inspect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a callback or body was scheduled, and what led there. Immutable.
 *
 * @param label the library's method and the caller's line, such as {@code setTimeout at App.java:12}
 * @param chain the caller's frames, followed by those of earlier origins, each under a marker
 * @param flow the trace's arrow from that point, or 0
 */
public record Origin(String label, List<StackTraceElement> chain, long flow) {
    private static final String MARKER_CLASS = "--- async";
    private static final String MARKER_TEXT = "scheduled here";
    private static final int MAX_OWN_FRAMES = 8;

    /** Keeps a timer that sets itself again from building an endless chain. */
    private static final int MAX_CHAIN = 64;

    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    static Origin here(@Nullable Origin earlier, long flow) {
        List<StackWalker.StackFrame> frames =
                WALKER.walk(all -> all.limit(MAX_CHAIN).toList());
        int caller = 1;
        while (caller < frames.size() && !isUsers(frames.get(caller))) {
            caller++;
        }
        boolean byUser = caller < frames.size();
        String method = byUser ? libraryMethodBefore(frames, caller) : "engine";
        Stream<StackTraceElement> own = frames.stream()
                .filter(Origin::isUsers)
                .limit(MAX_OWN_FRAMES)
                .map(StackWalker.StackFrame::toStackTraceElement);
        List<StackTraceElement> chain = Stream.of(
                        Stream.of(new StackTraceElement(MARKER_CLASS, method + " ---", MARKER_TEXT, -1)),
                        own,
                        earlier == null ? Stream.<StackTraceElement>empty() : earlier.chain.stream())
                .flatMap(part -> part)
                .limit(MAX_CHAIN)
                .toList();
        String label = byUser
                ? method + " at " + frames.get(caller).getFileName() + ":"
                        + frames.get(caller).getLineNumber()
                : method;
        return new Origin(label, chain, flow);
    }

    private static String libraryMethodBefore(List<StackWalker.StackFrame> frames, int caller) {
        return frames.subList(0, caller).reversed().stream()
                .filter(frame -> isLibrary(frame.getDeclaringClass()))
                .findFirst()
                .orElseThrow()
                .getMethodName();
    }

    private static boolean isUsers(StackWalker.StackFrame frame) {
        Class<?> type = frame.getDeclaringClass();
        return type.getClassLoader() != null && !isLibrary(type);
    }

    private static boolean isLibrary(Class<?> type) {
        String name = type.getName();
        return name.startsWith("dev.loomloop.api.")
                || (name.startsWith("dev.loomloop.core.")
                        && type.getProtectionDomain().equals(Origin.class.getProtectionDomain()));
    }

    /** Appends the chain to the error's stack trace, unless it already has one. */
    void addTo(Throwable error) {
        StackTraceElement[] own = error.getStackTrace();
        if (Arrays.stream(own).noneMatch(frame -> MARKER_TEXT.equals(frame.getFileName()))) {
            error.setStackTrace(
                    Stream.concat(Arrays.stream(own), chain.stream()).toArray(StackTraceElement[]::new));
        }
    }
}
