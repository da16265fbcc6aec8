package dev.loomloop.samples.race;

import static dev.loomloop.api.Async.blocking;

import dev.loomloop.api.sync.AsyncMutex;

/** Sells the seats of one show. Owned by its loop. */
final class BoxOffice {
    private final AsyncMutex till = new AsyncMutex();
    private int seatsLeft;

    BoxOffice(int seats) {
        seatsLeft = seats;
    }

    /** Wrong: while the payment is awaited, another customer can pass the check. */
    boolean sell(String customer) {
        if (seatsLeft == 0) {
            return false;
        }
        callService("charge " + customer);
        seatsLeft--;
        return true;
    }

    /** Right: the check and the act are under one lock. */
    boolean sellInTurn(String customer) {
        try (var _ = till.lock()) {
            return sell(customer);
        }
    }

    /** Stands for a blocking client. */
    static String callService(String request) {
        return blocking(() -> "done: " + request);
    }
}
