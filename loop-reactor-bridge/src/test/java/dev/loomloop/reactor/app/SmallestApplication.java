package dev.loomloop.reactor.app;

import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.mono;

import dev.loomloop.core.EventLoop;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/** Needs nothing but the loop, the bridge and Reactor. It has a package of its own, to run beside them as modules. */
public final class SmallestApplication {
    private SmallestApplication() {}

    static void main() {
        try (var loop = EventLoop.start()) {
            Mono<String> user = Mono.deferContextual(context -> Mono.just(context.get("user")));
            System.out.println(mono(loop, () -> "user " + awaitMono(user))
                    .contextWrite(Context.of("user", "ada"))
                    .block());
            System.out.println(
                    loop.submit(() -> user).handle((_, error) -> error).join());
        }
    }
}
