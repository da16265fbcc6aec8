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
        if (fibers.handoff().sharesCarriers() && isInHandOver(stack)) {
            return new Stall(Cause.NO_CARRIER, stack);
        }
        boolean blocked = thread.getState() != Thread.State.RUNNABLE || (stack.length > 0 && isWaiting(stack[0]));
        return new Stall(blocked ? Cause.BLOCKING : Cause.CPU, stack);
    }

    /** Whether the thread has yet to start, or to come back from one of the engine's own brief parks. */
    private static boolean isInHandOver(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> !"java.base".equals(frame.getModuleName()))
                .limit(1)
                .allMatch(frame -> frame.getClassName().startsWith(Fibers.class.getPackageName() + "."));
    }

    private static boolean isIn(StackTraceElement[] stack, String dispatcherMethod) {
        return Arrays.stream(stack)
                .anyMatch(frame -> frame.getClassName().equals("dev.loomloop.core.engine.Dispatcher")
                        && frame.getMethodName().equals(dispatcherMethod));
    }

    /** A thread counts as runnable in native I/O, and on its way into and out of a park. */
    private static boolean isWaiting(StackTraceElement top) {
        return top.getClassName().equals("java.lang.VirtualThread")
                || (top.isNativeMethod()
                        && Stream.of("java.io.", "java.net.", "sun.nio.", "java.lang.Process")
                                .anyMatch(top.getClassName()::startsWith));
    }

    Throwable asThrowable() {
        Throwable live = new Throwable("The code that holds the loop");
        live.setStackTrace(stack);
        return live;
    }
}
