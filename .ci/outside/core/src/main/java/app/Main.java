package app;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.offload;

import dev.loomloop.core.EventLoop;

final class Main {
    void main() {
        IO.println(EventLoop.run(() -> await(async(() -> await(offload(() -> 21)) * 2))));
    }
}
