package dev.loomloop.core.context;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.LogCapture;
import dev.loomloop.core.support.Trace;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

class MdcTest {
    private static final String KEY = "request";

    private final Trace trace = new Trace();

    private void logRequest() {
        trace.log(MDC.get(KEY));
    }

    @Test
    void aThousandInterleavedRequestsEachLogTheirOwnId() {
        var log = LoggerFactory.getLogger(MdcTest.class);
        try (var logs = LogCapture.start();
                var loop = EventLoop.start()) {
            var requests = new ArrayList<CompletableFuture<Void>>();
            for (int i = 0; i < 1_000; i++) {
                String id = String.valueOf(i);
                long pause = i % 7;
                try (var _ = MDC.putCloseable(KEY, id)) {
                    requests.add(loop.submit(() -> {
                        log.info(id);
                        sleep(pause);
                        await(async(() -> log.info(id)));
                        blocking(() -> log.info(id));
                        await(compute(() -> log.info(id)));
                    }));
                }
            }
            requests.forEach(CompletableFuture::join);

            assertThat(logs.events())
                    .filteredOn(event -> event.getLoggerName().equals(log.getName()))
                    .hasSize(4_000)
                    .allMatch(event ->
                            event.getMessage().equals(event.getMDCPropertyMap().get(KEY)));
        }
    }

    @Test
    void aBodyCopiesItsStartersOnceAndKeepsIt() {
        assertThat(trace.of(() -> {
                    MDC.put(KEY, "first");
                    async(() -> {
                        sleep(1);
                        logRequest();
                        MDC.put(KEY, "child");
                    });
                    MDC.put(KEY, "second");
                    sleep(2);
                    logRequest();
                }))
                .containsExactly("first", "second");
    }

    @Test
    void aPlainCallbackNeverSeesWhatAnotherLeftBehind() {
        assertThat(trace.of(() -> {
                    setImmediate(() -> MDC.put(KEY, "left behind"));
                    setImmediate(this::logRequest);
                    setImmediate(() -> async(this::logRequest));
                }))
                .containsExactly("null", "null");
    }

    @Test
    void pooledWorkNeverSeesWhatOtherWorkLeftBehind() {
        EventLoop.run(() -> {
            for (int i = 0; i < 20; i++) {
                await(compute(() -> {
                    assertThat(MDC.get(KEY)).isNull();
                    MDC.put(KEY, "left behind");
                }));
            }
        });
    }

    @Test
    void anOptionCarriesItIntoPlainCallbacksAndReactions() {
        trace.builder().mdcInCallbacks(true).run(() -> {
            try (var _ = MDC.putCloseable(KEY, "mine")) {
                nextTick(this::logRequest);
                delay(1).andFinally(this::logRequest);
                setTimeout(this::logRequest, 2);
            }
            setTimeout(this::logRequest, 2);
        });

        assertThat(trace.lines()).containsExactly("mine", "mine", "mine", "null");
    }
}
