package dev.loomloop.core.stream;

import static dev.loomloop.api.Async.queueMicrotask;

import dev.loomloop.api.Block;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.util.List;

/** Ways to see when things happen. */
public final class Rounds {
    private Rounds() {}

    /** Adds m1, m2 and so on to the trace, one in each round of microtasks. */
    public static void countRounds(List<String> trace, int rounds) {
        count(trace, 1, rounds);
    }

    private static void count(List<String> trace, int round, int rounds) {
        queueMicrotask(() -> {
            trace.add("m" + round);
            if (round < rounds) {
                count(trace, round + 1, rounds);
            }
        });
    }

    public static void onVirtualTime(Block<Exception> main) throws Exception {
        EventLoop.builder().clock(new VirtualClock()).run(main);
    }
}
