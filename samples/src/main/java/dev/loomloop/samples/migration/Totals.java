package dev.loomloop.samples.migration;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.callbacks.Callbacks.promisify;
import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Callback;
import dev.loomloop.api.Promise;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** The job, three times: fetch a basket, price its products all at once, and add them up. */
final class Totals {
    private static final Function<String, Promise<List<String>>> BASKET = promisify(Shop::basket);
    private static final Function<String, Promise<Integer>> PRICE = promisify(Shop::price);

    private Totals() {}

    /** It must pass on each error, report only the first, allow for an empty basket, and guard what threads share. */
    static void withCallbacks(String basket, Callback<Integer> done) {
        Shop.basket(basket, (error, products) -> {
            if (error != null) {
                done.done(error, null);
            } else if (requireNonNull(products).isEmpty()) {
                done.done(null, 0);
            } else {
                addPrices(products, done);
            }
        });
    }

    private static void addPrices(List<String> products, Callback<Integer> done) {
        AtomicInteger total = new AtomicInteger();
        AtomicInteger pending = new AtomicInteger(products.size());
        AtomicBoolean failed = new AtomicBoolean();
        for (String product : products) {
            Shop.price(product, (error, cents) -> {
                if (error == null) {
                    total.addAndGet(requireNonNull(cents));
                    if (pending.decrementAndGet() == 0) {
                        done.done(null, total.get());
                    }
                } else if (failed.compareAndSet(false, true)) {
                    done.done(error, null);
                }
            });
        }
    }

    /** Errors pass down the chain by themselves, and every step runs on the loop. */
    static Promise<Integer> withPromises(String basket) {
        return BASKET.apply(basket)
                .thenCompose(
                        products -> Promise.all(products.stream().map(PRICE).toList()))
                .then(Totals::sum);
    }

    /** A plain method that returns or throws. Any async body may call it. */
    static int withAwait(String basket) {
        List<String> products = await(BASKET.apply(basket));
        return sum(await(Promise.all(products.stream().map(PRICE).toList())));
    }

    private static int sum(List<Integer> prices) {
        return prices.stream().mapToInt(Integer::intValue).sum();
    }
}
