package dev.loomloop.reactor;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.reactor.ReactorBridge.toMono;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Deferred;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Promise;
import dev.loomloop.core.support.Eventually;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class ToMonoTest extends BridgeFixture {
    private final Deferred<String> deferred = onLoop(Promise::withResolvers);
    private final Mono<String> view = toMono(deferred.promise());

    @Test
    void cancellingOneSubscriberLeavesTheOthersAndThePromise() {
        var leaving = subscribe(view, 1);
        var staying = subscribe(view.map(value -> value + " on " + Loop.current()), 1);
        settle();
        leaving.cancel();
        deferred.resolve("value");
        staying.block();
        assertThat(staying.getReceivedOnNext()).containsExactly("value on " + loop);
        assertThat(leaving.getReceivedOnNext()).isEmpty();
        assertThat(onLoop(() -> await(deferred.promise()))).isEqualTo("value");
    }

    @Test
    void aSharedValueIsNeverDiscarded() {
        deferred.resolve("value");
        var leaving = subscribe(view.contextWrite(discarding()), 0);
        settle();
        leaving.cancel();
        assertThat(view.block()).isEqualTo("value");
        assertThat(discarded).isEmpty();
    }

    @Test
    void nullIsEmpty() {
        deferred.resolve(null);
        assertThat(view.hasElement().block()).isFalse();
    }

    @Test
    void aDeliveredRejectionIsHandled() {
        var leaving = subscribe(view, 1);
        var staying = subscribe(view, 1);
        leaving.cancel();
        deferred.reject(failure);
        assertThat(errorOf(staying)).isSameAs(failure);
        assertThat(errorOf(onLoop(() -> subscribe(toMono(Promise.reject(failure)), 1))))
                .isSameAs(failure);
    }

    @Test
    void aRejectionThatReachesNoSubscriberIsUnhandled() {
        var leaving = subscribe(view, 1);
        settle();
        leaving.cancel();
        deferred.reject(failure);
        expectOnly(uncaught, failure);
    }

    @Test
    void aPendingPromiseLetsGoOfACancelledSubscriber() {
        var subscriber = new WeakReference<>(subscribe(view, 1));
        settle();
        subscriber.get().cancel();
        Eventually.collected("the subscriber", subscriber);
    }

    @Test
    void aSettledPromiseOutlivesItsLoop() {
        deferred.resolve("value");
        loop.close();
        assertThat(view.block()).isEqualTo("value");
    }
}
