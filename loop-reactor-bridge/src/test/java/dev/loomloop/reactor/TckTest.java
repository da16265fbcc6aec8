package dev.loomloop.reactor;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.flux;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.toFlux;
import static dev.loomloop.reactor.ReactorBridge.toMono;
import static dev.loomloop.reactor.ReactorBridge.toPromise;
import static dev.loomloop.reactor.ReactorBridge.toStream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.core.EventLoop;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import org.reactivestreams.tck.PublisherVerification;
import org.reactivestreams.tck.SubscriberBlackboxVerification;
import org.reactivestreams.tck.SubscriberWhiteboxVerification;
import org.reactivestreams.tck.TestEnvironment;
import org.testng.SkipException;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;

/**
 * The Reactive Streams TCK. It is written for TestNG and mostly sleeps, so its methods are called directly, all at once.
 */
class TckTest {
    private static final long SIGNAL_MILLIS = 4_000;
    private static final long SILENCE_MILLIS = 100;
    private static final long POLL_MILLIS = 20;
    private static final long COLLECTION_MILLIS = 2_000;

    private static final EventLoop LOOP = EventLoop.start();
    private static final EventLoop CLOSED = EventLoop.start();
    private static final ExecutorService THREADS = Executors.newCachedThreadPool();

    @BeforeAll
    static void start() {
        CLOSED.close();
        // The TCK breaks the rules on purpose, and leaves subscriptions open.
        Hooks.onErrorDropped(_ -> {});
    }

    @AfterAll
    static void stop() {
        LOOP.close();
        THREADS.shutdownNow();
        Hooks.resetOnErrorDropped();
    }

    @TestFactory
    List<DynamicNode> rules() {
        Function<Publisher<Long>, Object> awaited = source -> awaitMono(Mono.fromDirect(source));
        Function<Publisher<Long>, Object> streamed = source -> toStream(source).toList();
        return List.of(
                publisher("mono", 1, n -> mono(LOOP, () -> n == 0 ? null : n)),
                publisher(
                        "toMono",
                        1,
                        n -> LOOP.submit(() -> List.of(toMono(Promise.resolve(n == 0 ? null : (Long) n))))
                                .join()
                                .getFirst()),
                publisher(
                        "flux",
                        Long.MAX_VALUE - 1,
                        n -> flux(LOOP, out -> numbers(n).forEach(out::emit))),
                publisher("toFlux", Long.MAX_VALUE - 1, n -> toFlux(LOOP, () -> AsyncStream.from(numbers(n)))),
                publisher(
                        "toFlux of an open stream",
                        Long.MAX_VALUE - 1,
                        n -> toFlux(
                                LOOP.submit(() -> AsyncStream.from(numbers(n))).join())),
                verify("awaitMono, black box", () -> new BlackBox(awaited)),
                verify("awaitMono, white box", () -> new WhiteBox(awaited)),
                verify("toPromise, black box", () -> new BlackBox(source -> await(toPromise(Mono.fromDirect(source))))),
                verify("toStream, black box", () -> new BlackBox(streamed)),
                verify("toStream, white box", () -> new WhiteBox(streamed)));
    }

    private static Iterable<Long> numbers(long count) {
        return () -> LongStream.range(0, count).iterator();
    }

    private static TestEnvironment environment() {
        return new TestEnvironment(SIGNAL_MILLIS, SILENCE_MILLIS, POLL_MILLIS);
    }

    private static DynamicNode publisher(String name, long maxElements, LongFunction<Publisher<Long>> create) {
        return verify(name, () -> new PublisherVerification<Long>(environment(), COLLECTION_MILLIS) {
            @Override
            public Publisher<Long> createPublisher(long elements) {
                return create.apply(elements);
            }

            @Override
            public Publisher<Long> createFailedPublisher() {
                return maxElements == 1 ? mono(CLOSED, () -> 1L) : flux(CLOSED, out -> out.emit(1L));
            }

            @Override
            public long maxElementsFromPublisher() {
                return maxElements;
            }
        });
    }

    private static DynamicNode verify(String name, Supplier<Object> verification) {
        List<DynamicTest> tests = Arrays.stream(verification.get().getClass().getMethods())
                .filter(rule -> rule.isAnnotationPresent(org.testng.annotations.Test.class))
                .filter(rule -> !rule.getName().startsWith("untested_"))
                .sorted(Comparator.comparing(Method::getName))
                .map(rule -> {
                    Future<?> outcome = THREADS.submit(() -> rule.invoke(verification.get()));
                    return DynamicTest.dynamicTest(rule.getName(), () -> report(outcome));
                })
                .toList();
        assertThat(tests).isNotEmpty();
        return DynamicContainer.dynamicContainer(name, tests);
    }

    private static void report(Future<?> outcome) throws Throwable {
        try {
            outcome.get(1, TimeUnit.MINUTES);
        } catch (ExecutionException wrapped) {
            Throwable thrown = wrapped.getCause().getCause();
            if (thrown instanceof SkipException) {
                abort(thrown.getMessage());
            }
            throw thrown;
        }
    }

    /** The bridge's own subscriber, caught by giving it a publisher that does nothing else. */
    private record Reader(Subscriber<? super Long> subscriber, Future<?> body) {
        static Reader start(Function<Publisher<Long>, Object> read) {
            var caught = new CompletableFuture<Subscriber<? super Long>>();
            Future<?> body = LOOP.submit(() -> read.apply(new Mono<Long>() {
                @Override
                public void subscribe(CoreSubscriber<? super Long> subscriber) {
                    caught.complete(subscriber);
                }
            }));
            return new Reader(caught.join(), body);
        }
    }

    private static final class BlackBox extends SubscriberBlackboxVerification<Long> {
        private final Function<Publisher<Long>, Object> read;

        BlackBox(Function<Publisher<Long>, Object> read) {
            super(environment());
            this.read = read;
        }

        @Override
        @SuppressWarnings("unchecked")
        public Subscriber<Long> createSubscriber() {
            return (Subscriber<Long>) Reader.start(read).subscriber();
        }

        @Override
        public Long createElement(int element) {
            return (long) element;
        }

        @Override
        public ExecutorService publisherExecutorService() {
            return THREADS;
        }
    }

    private static final class WhiteBox extends SubscriberWhiteboxVerification<Long> {
        private final Function<Publisher<Long>, Object> read;

        WhiteBox(Function<Publisher<Long>, Object> read) {
            super(environment());
            this.read = read;
        }

        @Override
        public Subscriber<Long> createSubscriber(WhiteboxSubscriberProbe<Long> probe) {
            Reader reader = Reader.start(read);
            return new Subscriber<>() {
                @Override
                public void onSubscribe(Subscription subscription) {
                    reader.subscriber().onSubscribe(subscription);
                    probe.registerOnSubscribe(new SubscriberPuppet() {
                        // It has asked ahead already.
                        @Override
                        public void triggerRequest(long elements) {}

                        @Override
                        public void signalCancel() {
                            reader.body().cancel(true);
                        }
                    });
                }

                @Override
                public void onNext(Long item) {
                    reader.subscriber().onNext(item);
                    probe.registerOnNext(item);
                }

                @Override
                public void onError(Throwable error) {
                    reader.subscriber().onError(error);
                    probe.registerOnError(error);
                }

                @Override
                public void onComplete() {
                    reader.subscriber().onComplete();
                    probe.registerOnComplete();
                }
            };
        }

        @Override
        public Long createElement(int element) {
            return (long) element;
        }

        @Override
        public ExecutorService publisherExecutorService() {
            return THREADS;
        }
    }
}
