package dev.loomloop.core.fiber;

import dev.loomloop.api.spi.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;

/** Refuses to start a body from a static initialiser: its thread would wait for the class, and the caller for it. */
public final class StaticInitialisers {
    /** Looking at the stack is slow, so it is done until a body's class has been seen to start elsewhere. */
    private static final ClassValue<AtomicBoolean> SEEN_ELSEWHERE = new ClassValue<>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> type) {
            return new AtomicBoolean();
        }
    };

    private StaticInitialisers() {}

    /** For {@code async} in the portable mode. The carried mode finds that the caller is pinned. */
    static void checkCanStart(Callable<?> code) {
        AtomicBoolean seen = SEEN_ELSEWHERE.get(Results.unwrap(code).getClass());
        if (!seen.get()) {
            if (!beingInitialised().isEmpty()) {
                throw Fibers.pinned("async");
            }
            seen.set(true);
        }
    }

    /** For {@code run}, which is safe there unless {@code main} is a lambda of the class being initialised. */
    public static void checkCanRun(Object main) {
        for (String type : beingInitialised()) {
            if (main.getClass().getName().startsWith(type.concat("$$Lambda"))) {
                throw new IllegalStateException("EventLoop.run would deadlock in the static initialiser of " + type
                        + ", because main runs on another thread, which must wait until the class is initialised."
                        + " Call it from a method that runs later, or move main to another class.");
            }
        }
    }

    private static List<String> beingInitialised() {
        List<String> types = new ArrayList<>();
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getMethodName().equals("<clinit>")) {
                types.add(frame.getClassName());
            }
        }
        return types;
    }
}
