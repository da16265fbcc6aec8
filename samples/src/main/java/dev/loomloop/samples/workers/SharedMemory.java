package dev.loomloop.samples.workers;

import static dev.loomloop.api.Async.await;

import dev.loomloop.core.EventLoop;
import dev.loomloop.workers.Worker;
import dev.loomloop.workers.memory.Atomics;
import dev.loomloop.workers.memory.Int32Array;
import dev.loomloop.workers.memory.SharedArrayBuffer;
import dev.loomloop.workers.memory.Uint8Array;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/** Workers draw the Mandelbrot set into one shared buffer. Atomics start them, deal out the rows and signal the end. */
public final class SharedMemory {
    private static final int WIDTH = 78;
    private static final int HEIGHT = 25;
    private static final String SHADES = " .,:;=+*%#";

    // The cells of the control array.
    private static final int GO = 0;
    private static final int NEXT_ROW = 1;
    private static final int ROWS_DONE = 2;

    /** Views of shared buffers pass by reference, so every worker gets these very bytes. */
    private record Canvas(Int32Array control, Uint8Array pixels) {}

    private SharedMemory() {}

    public static void main(String[] args) {
        EventLoop.run(() -> draw(4).forEach(System.out::println));
    }

    static List<String> draw(int workers) {
        Int32Array control = new Int32Array(new SharedArrayBuffer(3 * Integer.BYTES));
        Uint8Array pixels = new Uint8Array(new SharedArrayBuffer(WIDTH * HEIGHT));
        for (int i = 0; i < workers; i++) {
            Worker.builder()
                    .data(new Canvas(control, pixels))
                    .start(_ -> paint(Worker.current().data(Canvas.class)));
        }
        Atomics.store(control, GO, 1);
        Atomics.notify(control, GO);

        // The loop must not block, so it waits with a promise. That returns at once if the count has moved on.
        for (int done = 0; done < HEIGHT; done = Atomics.load(control, ROWS_DONE)) {
            await(Atomics.waitAsync(control, ROWS_DONE, done));
        }
        String picture = new String(pixels.buffer().toByteArray(), StandardCharsets.US_ASCII);
        return IntStream.range(0, HEIGHT)
                .mapToObj(row -> picture.substring(row * WIDTH, (row + 1) * WIDTH))
                .toList();
    }

    private static void paint(Canvas canvas) {
        Int32Array control = canvas.control();
        Atomics.wait(control, GO, 0);
        for (int row = Atomics.add(control, NEXT_ROW, 1); row < HEIGHT; row = Atomics.add(control, NEXT_ROW, 1)) {
            for (int column = 0; column < WIDTH; column++) {
                canvas.pixels().set(row * WIDTH + column, shade(column * 3.0 / WIDTH - 2.2, (row - HEIGHT / 2) * 0.1));
            }
            // The atomic write also publishes the plain writes before it.
            Atomics.add(control, ROWS_DONE, 1);
            Atomics.notify(control, ROWS_DONE);
        }
    }

    private static char shade(double real, double imaginary) {
        double x = 0;
        double y = 0;
        int steps = 0;
        for (; x * x + y * y <= 4 && steps < 3 * (SHADES.length() - 1); steps++) {
            double nextX = x * x - y * y + real;
            y = 2 * x * y + imaginary;
            x = nextX;
        }
        return SHADES.charAt(steps / 3);
    }
}
