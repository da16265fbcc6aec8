package dev.loomloop.samples.migration;

import dev.loomloop.api.Callback;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/** An old client library, which answers through error-first callbacks on threads of its own. */
final class Shop {
    private static final Map<String, List<String>> BASKETS = Map.of(
            "breakfast", List.of("bread", "butter", "tea"),
            "empty", List.of(),
            "feast", List.of("bread", "truffle"));
    private static final Map<String, Integer> CENTS = Map.of("bread", 250, "butter", 199, "tea", 320);

    private Shop() {}

    static void basket(String name, Callback<List<String>> done) {
        lookUp(BASKETS, "basket", name, done);
    }

    static void price(String product, Callback<Integer> done) {
        lookUp(CENTS, "price for", product, done);
    }

    private static <T> void lookUp(Map<String, T> table, String what, String key, Callback<T> done) {
        Thread.startVirtualThread(() -> {
            T found = table.get(key);
            done.done(found == null ? new NoSuchElementException("no " + what + " " + key) : null, found);
        });
    }
}
