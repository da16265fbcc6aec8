package dev.loomloop.samples.migration;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;

import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import java.util.List;

/** Runs the three versions in {@link Totals} on the named baskets, and prints what each gives. */
public final class Migration {
    private Migration() {}

    public static void main(String[] args) {
        List<String> baskets = args.length > 0 ? List.of(args) : List.of("breakfast", "empty", "feast", "picnic");
        EventLoop.run(() -> {
            for (String basket : baskets) {
                System.out.println(basket);
                print("callbacks", Promise.fromCallback(done -> Totals.withCallbacks(basket, done)));
                print("promises", Totals.withPromises(basket));
                print("await", async(() -> Totals.withAwait(basket)));
            }
        });
    }

    private static void print(String style, Promise<Integer> total) {
        String outcome = await(total.then(cents -> cents + " cents").recover(error -> "failed: " + error));
        System.out.printf("  %-10s %s%n", style, outcome);
    }
}
