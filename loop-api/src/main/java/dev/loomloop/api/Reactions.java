package dev.loomloop.api;

import dev.loomloop.api.spi.Engine;
import java.util.ArrayList;
import java.util.function.Predicate;

/**
 * The reactions of a pending promise that has more than one, in order. Owned by the promise's loop.
 *
 * <p>A withdrawn reaction stays in place until half of them are, which makes withdrawing constant time on average.
 */
final class Reactions {
    /** A reaction that can give up before the promise settles. */
    interface Withdrawable extends Action {
        boolean isWithdrawn();
    }

    private final ArrayList<Action> all = new ArrayList<>(4);
    private int withdrawn;
    private int interested;

    Reactions(Action first, boolean firstInterested, Action second) {
        all.add(first);
        interested = firstInterested ? 1 : 0;
        add(second);
    }

    /** A waiting body is granted its turn at once, so that an abort from now on cannot take the outcome from it. */
    static void dispatch(Engine engine, Action reaction) {
        if (reaction instanceof Waiter waiter) {
            waiter.run();
        } else {
            engine.microtask(reaction);
        }
    }

    /** Returns whether any reaction was left to run. */
    boolean dispatch(Engine engine) {
        if (withdrawn > 0) {
            retain(reaction -> true);
        }
        for (Action reaction : all) {
            dispatch(engine, reaction);
        }
        return !all.isEmpty();
    }

    void add(Action reaction) {
        all.add(reaction);
        interested++;
    }

    /** Returns whether any reaction is still interested. */
    boolean noteInterest(boolean gained) {
        interested += gained ? 1 : -1;
        return interested > 0;
    }

    void noteWithdrawn() {
        if (++withdrawn > all.size() / 2) {
            retain(reaction -> true);
        }
    }

    /** Keeps the reactions that match and are not withdrawn. */
    void retain(Predicate<Action> keep) {
        all.removeIf(reaction -> (reaction instanceof Withdrawable it && it.isWithdrawn()) || !keep.test(reaction));
        withdrawn = 0;
    }
}
