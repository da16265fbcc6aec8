package dev.loomloop.samples.race;

import static dev.loomloop.api.Async.runScope;

import dev.loomloop.test.Exploration;
import dev.loomloop.test.FailingSeedError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** Finds the order in which a box office sells its last seat twice, replays it, and checks the fix. */
public final class Race {
    private static final int SEEDS = 200;

    private Race() {}

    public static void main(String[] args) {
        try {
            Exploration.explore(SEEDS, () -> twoCustomers(BoxOffice::sell));
            System.out.println("No seed fails.");
        } catch (FailingSeedError found) {
            System.out.println(found.getMessage());
            replay(found.seed());
        }
        Exploration.explore(SEEDS, () -> twoCustomers(BoxOffice::sellInTurn));
        System.out.println("\nWith an AsyncMutex around the check and the act, " + SEEDS + " seeds pass.");
    }

    private static void replay(long seed) {
        System.out.println("\nSeed " + seed + " again:");
        try {
            Exploration.replay(seed, () -> twoCustomers(BoxOffice::sell));
        } catch (FailingSeedError again) {
            System.out.println(again.getCause());
        }
    }

    /** The guest has more steps to go through, so the member has usually paid before the guest checks. */
    private static void twoCustomers(BiPredicate<BoxOffice, String> sell) {
        BoxOffice office = new BoxOffice(1);
        List<String> seated = new ArrayList<>();
        runScope(scope -> {
            scope.fork(() -> sell.test(office, "member") && seated.add("member"));
            scope.fork(() -> {
                for (String step : List.of("register", "verify address", "verify card")) {
                    BoxOffice.callService(step);
                }
                return sell.test(office, "guest") && seated.add("guest");
            });
        });
        if (seated.size() > 1) {
            throw new AssertionError("One seat was sold to " + seated);
        }
    }
}
