package app;

import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.mono;

import dev.loomloop.core.EventLoop;
import java.time.Duration;
import reactor.core.publisher.Mono;

final class Main {
    void main() {
        try (EventLoop loop = EventLoop.start()) {
            Integer answer = mono(loop, () -> awaitMono(Mono.just(21).delayElement(Duration.ofMillis(1))) * 2)
                    .block();
            String forgotten = loop.submit(() -> Mono.just(1))
                    .handle((_, error) -> error == null ? "accepted" : "refused")
                    .join();
            IO.println(answer + " " + forgotten);
        }
    }
}
