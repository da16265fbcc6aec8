package dev.loomloop.benchmarks.core;

import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Subject;
import dev.loomloop.benchmarks.runtimes.Pollution;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The allocations and calls of the callback workloads, with no loop, no guard and no error handling. */
final class CallbackFloors {
    private static final int LINKS = 1_000;

    private CallbackFloors() {}

    private static final class Link {
        final UnaryOperator<Integer> step;

        @Nullable
        Link next;

        Integer value = 0;

        Link(UnaryOperator<Integer> step) {
            this.step = step;
        }
    }

    static Subject chains() {
        List<UnaryOperator<Integer>> others = List.of(n -> n - 1, n -> n * 2, n -> n / 2, n -> -n);
        return _ -> {
            Pollution.pass(others, step -> chains(LINKS, step));
            return operations -> chains(operations, value -> value + 1);
        };
    }

    private static int chains(int operations, UnaryOperator<Integer> step) {
        int count = 0;
        for (int chain = 0; chain < operations / LINKS; chain++) {
            Link head = new Link(step);
            Link link = head;
            for (int i = 0; i < LINKS; i++) {
                link.next = new Link(step);
                link = link.next;
            }
            for (link = head; link.next != null; link = link.next) {
                link.next.value = link.next.step.apply(link.value);
            }
            count += link.value;
        }
        return count;
    }

    static Subject ticks() {
        List<Runnable> others = List.of(() -> {}, () -> {}, () -> {}, () -> {});
        return _ -> {
            Ticks ticks = new Ticks();
            Pollution.pass(others, ticks::drainFrom);
            return ticks;
        };
    }

    /** Owned by the thread that runs the batch. */
    private static final class Ticks implements Batch, Runnable {
        private Queue<Runnable> queue = new ArrayDeque<>();
        private int operations;
        private int count;

        @Override
        public int run(int operations) {
            this.operations = operations;
            count = 0;
            // A young queue, whose stores need no memory fence.
            queue = new ArrayDeque<>();
            drainFrom(this);
            return count;
        }

        @Override
        public void run() {
            if (++count < operations) {
                queue.add(this);
            }
        }

        void drainFrom(Runnable first) {
            for (Runnable tick = first; tick != null; tick = queue.poll()) {
                tick.run();
            }
        }
    }
}
