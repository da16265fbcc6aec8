package dev.loomloop.benchmarks.reactor;

import java.util.function.Supplier;
import kotlin.ResultKt;
import kotlin.Unit;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.CoroutineContext;
import kotlin.coroutines.intrinsics.IntrinsicsKt;
import kotlin.coroutines.jvm.internal.ContinuationImpl;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.reactor.FluxKt;
import kotlinx.coroutines.reactor.MonoKt;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** kotlinx-coroutines-reactor on a serial dispatcher, called from Java so that the build needs no Kotlin compiler. */
final class Coroutines {
    private final CoroutineContext serial = Dispatchers.getDefault().limitedParallelism(1, "serial");

    /** {@code mono(serial) { 1 }} */
    Mono<Integer> one() {
        return MonoKt.mono(serial, (_, _) -> 1);
    }

    /** {@code flux(serial) { repeat(count) { send(it) } }} */
    Flux<Integer> numbers(int count) {
        return FluxKt.<Integer>flux(
                serial, (out, caller) -> new Repeat(count, out::send, Unit.INSTANCE, caller).proceed());
    }

    /** {@code mono(serial) { repeat(count) { source().awaitSingle() }; count }} */
    Mono<Integer> awaitEach(int count, Supplier<Mono<Integer>> source) {
        Step step = (_, frame) -> MonoKt.awaitSingle(source.get(), frame);
        return MonoKt.mono(serial, (_, caller) -> new Repeat(count, step, count, caller).proceed());
    }

    private interface Step {
        @Nullable
        Object run(int index, Continuation<Object> frame);
    }

    /** The state machine that Kotlin's compiler makes of a loop round one suspending call. */
    private static final class Repeat extends ContinuationImpl {
        private final int count;
        private final Step step;
        private final Object result;
        private int index;

        @SuppressWarnings("unchecked")
        Repeat(int count, Step step, Object result, Continuation<?> caller) {
            super((Continuation<Object>) caller);
            this.count = count;
            this.step = step;
            this.result = result;
        }

        @SuppressWarnings("ReferenceEquality")
        Object proceed() {
            Object suspended = IntrinsicsKt.getCOROUTINE_SUSPENDED();
            while (index < count) {
                if (step.run(index++, this) == suspended) {
                    return suspended;
                }
            }
            return result;
        }

        @Override
        protected Object invokeSuspend(Object resumed) {
            ResultKt.throwOnFailure(resumed);
            return proceed();
        }
    }
}
