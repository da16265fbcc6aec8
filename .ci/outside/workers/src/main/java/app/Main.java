package app;

import dev.loomloop.core.EventLoop;
import dev.loomloop.workers.Worker;

final class Main {
    record Point(int x, int y) {}

    void main() {
        EventLoop.run(() -> {
            Worker worker = Worker.start(port -> port.onMessage(message -> {
                Point point = (Point) message;
                port.postMessage(new Point(point.y(), point.x()));
            }));
            worker.onMessage(answer -> {
                IO.println(answer);
                worker.terminate();
            });
            worker.postMessage(new Point(1, 2));
        });
    }
}
