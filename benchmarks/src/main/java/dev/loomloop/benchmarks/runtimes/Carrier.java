package dev.loomloop.benchmarks.runtimes;

import java.lang.reflect.Constructor;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;

/** For carried floors: runs virtual threads in turn on the calling thread, which owns it. */
public final class Carrier {
    private final Queue<Runnable> runnable = new ArrayDeque<>();
    private final Thread.Builder threads;
    private int completed;

    /** Needs {@code java.lang} to be open. */
    public Carrier() throws ReflectiveOperationException {
        Constructor<?> builder =
                Class.forName("java.lang.ThreadBuilders$VirtualThreadBuilder").getDeclaredConstructor(Executor.class);
        builder.setAccessible(true);
        threads =
                ((Thread.Builder) builder.newInstance((Executor) runnable::add)).inheritInheritableThreadLocals(false);
    }

    /** Queues a new thread. */
    public void start(Runnable code) {
        threads.start(code);
    }

    /** Counts one operation. */
    public void complete() {
        completed++;
    }

    /** Runs until no thread can, and returns how many operations were counted meanwhile. */
    public int run() {
        completed = 0;
        for (Runnable next = runnable.poll(); next != null; next = runnable.poll()) {
            next.run();
        }
        return completed;
    }
}
