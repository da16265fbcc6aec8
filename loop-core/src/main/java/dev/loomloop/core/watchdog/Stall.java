package dev.loomloop.core.watchdog;

import dev.loomloop.core.fiber.Fibers;
import java.util.Arrays;
import java.util.stream.Stream;

/** Why a loop is not turning, and the live stack that shows it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Stall(Cause cause, StackTraceElement[] stack) {
    enum Cause {
        CPU("CPU work. Move it to compute(...) or a Worker, or give way now and then with a TimeSlice."),
        BLOCKING("a blocking call. Wrap it in blocking(...) or offload(...), or await an asynchronous form of it."),
        TICKS("tick starvation: ticks keep queueing ticks, so no phase runs. Use setImmediate instead of nextTick."),
        MICROTASKS("microtask starvation: promise callbacks or awaits of settled promises never let a phase run."
                + " Call await(immediate()) now and then."),
        NO_CARRIER("a lack of carriers: other virtual threads are using all of the JDK's. Move their CPU or file work"
                + " to platform threads, or use the carried mode.");

        final String advice;

        Cause(String advice) {
            this.advice = advice;
        }
    }

    /** @param beating whether small pieces of code are still following each other */
    static Stall of(Fibers fibers, boolean beating) {
        Thread thread = fibers.handoff().running().thread();
        StackTraceElement[] stack = thread.getStackTrace();
        if (beating) {
            StackTraceElement[] phases = thread.equals(fibers.rootThread())
                    ? stack
                    : fibers.rootThread().getStackTrace();
            if (isIn(phases, "runTicks")) {
                return new Stall(Cause.TICKS, stack);
            }
            return new Stall(isIn(phases, "runMicrotasks") ? Cause.MICROTASKS : Cause.CPU, stack);
        }
        if (thread.getState() != Thread.State.RUNNABLE || (stack.length > 0 && isSystemCall(stack[0]))) {
            return new Stall(Cause.BLOCKING, stack);
        }
        boolean unmounted = stack.length == 0 || stack[0].getClassName().equals("java.lang.VirtualThread");
        return new Stall(unmounted && fibers.handoff().sharesCarriers() ? Cause.NO_CARRIER : Cause.CPU, stack);
    }

    private static boolean isIn(StackTraceElement[] stack, String dispatcherMethod) {
        return Arrays.stream(stack)
                .anyMatch(frame -> frame.getClassName().equals("dev.loomloop.core.engine.Dispatcher")
                        && frame.getMethodName().equals(dispatcherMethod));
    }

    /** A thread in native I/O counts as runnable. */
    private static boolean isSystemCall(StackTraceElement top) {
        return top.isNativeMethod()
                && Stream.of("java.io.", "java.net.", "sun.nio.", "java.lang.Process")
                        .anyMatch(top.getClassName()::startsWith);
    }

    Throwable asThrowable() {
        Throwable live = new Throwable("The code that holds the loop");
        live.setStackTrace(stack);
        return live;
    }
}
