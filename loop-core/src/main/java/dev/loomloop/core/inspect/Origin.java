package dev.loomloop.core.inspect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a callback or body was scheduled, and what led there. Immutable.
 *
 * @param label the library's method and the caller's line, such as {@code setTimeout at App.java:12}; null if the
 *     library acted by itself
 * @param chain the caller's frames, followed by those of earlier origins, each under a marker
 * @param flow the trace's arrow from that point, or 0
 */
public record Origin(@Nullable String label, List<StackTraceElement> chain, long flow) {
    private static final String MARKER_CLASS = "--- async";
    private static final String MARKER_TEXT = "scheduled here";
    private static final int MAX_OWN_FRAMES = 8;

    /** Keeps a timer that sets itself again from building an endless chain. */
    private static final int MAX_CHAIN = 64;

    private static final List<String> OTHER_MODULES =
            List.of("dev.loomloop.api.", "dev.loomloop.fs.", "dev.loomloop.workers.", "dev.loomloop.reactor.");

    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    static Origin here(@Nullable Origin earlier, long flow) {
        List<StackWalker.StackFrame> frames =
                WALKER.walk(all -> all.limit(MAX_CHAIN).toList());
        int caller = 1;
        while (caller < frames.size() && !isUsers(frames.get(caller))) {
            caller++;
        }
        List<StackTraceElement> inherited = earlier == null ? List.of() : earlier.chain;
        if (caller == frames.size()) {
            return new Origin(null, inherited, flow);
        }
        String method = libraryMethodBefore(frames, caller);
        Stream<StackTraceElement> own = frames.stream()
                .filter(Origin::isUsers)
                .limit(MAX_OWN_FRAMES)
                .map(StackWalker.StackFrame::toStackTraceElement);
        List<StackTraceElement> chain = Stream.of(
                        Stream.of(new StackTraceElement(MARKER_CLASS, method + " ---", MARKER_TEXT, -1)),
                        own,
                        inherited.stream())
                .flatMap(part -> part)
                .limit(MAX_CHAIN)
                .toList();
        StackWalker.StackFrame site = frames.get(caller);
        return new Origin(method + " at " + site.getFileName() + ":" + site.getLineNumber(), chain, flow);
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
        ClassLoader loader = type.getClassLoader();
        return loader != null && !loader.equals(ClassLoader.getPlatformClassLoader()) && !isLibrary(type);
    }

    private static boolean isLibrary(Class<?> type) {
        String name = type.getName();
        return OTHER_MODULES.stream().anyMatch(name::startsWith)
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
