package dev.loomloop.core.fiber;

import dev.loomloop.api.spi.Failures;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Executor;

/** The JDK internals that the carried mode uses. Load it only once {@code java.lang} is known to be open. */
final class JdkScheduling {
    private static final MethodHandle NEW_BUILDER;
    private static final Executor DEFAULT_SCHEDULER;
    private static final VarHandle INTERRUPT_HOOK;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(Thread.class, MethodHandles.lookup());
            NEW_BUILDER = lookup.findConstructor(
                            Class.forName("java.lang.ThreadBuilders$VirtualThreadBuilder"),
                            MethodType.methodType(void.class, Executor.class))
                    .asType(MethodType.methodType(Thread.Builder.class, Executor.class));
            DEFAULT_SCHEDULER = (Executor) lookup.findStatic(
                            Class.forName("java.lang.VirtualThread"),
                            "defaultScheduler",
                            MethodType.methodType(Executor.class))
                    .invokeExact();
            INTERRUPT_HOOK = lookup.unreflectVarHandle(Thread.class.getDeclaredField("nioBlocker"));
        } catch (Throwable error) {
            throw new ExceptionInInitializerError(error);
        }
    }

    private JdkScheduling() {}

    /** A builder of virtual threads that the given scheduler runs. */
    static Thread.Builder builder(Executor scheduler) {
        try {
            return (Thread.Builder) NEW_BUILDER.invokeExact(scheduler);
        } catch (Throwable error) {
            throw Failures.rethrow(error);
        }
    }

    /** Whether the calling thread is registered with an interruptible channel. Looking is far cheaper than registering. */
    static boolean hasInterruptHook() {
        return (Object) INTERRUPT_HOOK.get(Thread.currentThread()) != null;
    }

    static Executor defaultScheduler() {
        return DEFAULT_SCHEDULER;
    }
}
