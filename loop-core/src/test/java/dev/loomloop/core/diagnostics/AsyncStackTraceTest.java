package dev.loomloop.core.diagnostics;

import static dev.loomloop.api.Async.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class AsyncStackTraceTest {
    /** The markers and this class's named methods in the trace of what the program throws. */
    private static List<String> frames(boolean debug, Action main) {
        var builder = EventLoop.builder().clock(new VirtualClock()).asyncStackTraces(debug);
        return Arrays.stream(catchThrowable(() -> builder.run(() -> main.run())).getStackTrace())
                .filter(frame -> frame.getClassName().equals("--- async")
                        || frame.getClassName().equals(AsyncStackTraceTest.class.getName()))
                .map(StackTraceElement::getMethodName)
                .filter(name -> !name.startsWith("lambda$"))
                .toList();
    }

    private static void query() throws IOException {
        throw new IOException("refused");
    }

    private static void load() {
        await(offload(AsyncStackTraceTest::query));
    }

    private static void handle() {
        await(async(AsyncStackTraceTest::load));
    }

    @Test
    void aFailureShowsEachPlaceWhereItWasAwaited() {
        assertThat(frames(false, AsyncStackTraceTest::handle))
                .containsExactly("query", "await ---", "load", "await ---", "handle");
    }

    @Test
    void theWaitersOfASharedPromiseDoNotMakeItGrow() {
        assertThat(frames(false, () -> {
                    var shared = offload(AsyncStackTraceTest::query);
                    var waiters = new ArrayList<Promise<Throwable>>();
                    for (int i = 0; i < 1_000; i++) {
                        waiters.add(async(() -> catchThrowable(() -> await(shared))));
                    }
                    await(Promise.all(waiters));
                    await(shared);
                }))
                .containsExactly("query", "await ---");
    }

    private static void accept() {
        async(AsyncStackTraceTest::backOff);
    }

    private static void backOff() {
        sleep(1);
        setTimeout(AsyncStackTraceTest::retry, 10);
    }

    private static void retry() {
        delay(1).thenAccept(_ -> query());
    }

    @Test
    void theDebugOptionAddsTheBodiesTimersAndPromisesThatLedThere() {
        assertThat(frames(true, AsyncStackTraceTest::accept))
                .containsExactly(
                        "query", "thenAccept ---", "retry", "setTimeout ---", "backOff", "async ---", "accept");
        assertThat(frames(false, AsyncStackTraceTest::accept)).containsExactly("query");
    }

    @Test
    void theDebugOptionShowsWhoOffloaded() {
        assertThat(frames(true, AsyncStackTraceTest::handle))
                .startsWith("query", "offload ---", "load", "async ---", "handle");
    }

    private static void again(int times) throws IOException {
        if (times == 0) {
            query();
        }
        setTimeout(() -> again(times - 1), 1);
    }

    @Test
    void anEndlessChainIsCutOff() {
        assertThat(frames(true, () -> again(1_000))).contains("setTimeout ---").hasSizeLessThan(70);
    }
}
