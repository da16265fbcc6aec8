package dev.loomloop.core.handle;

import dev.loomloop.api.Action;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Request;
import dev.loomloop.core.util.Bag;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Things outside the loop that it waits for. Owned by the loop. */
public final class Holds extends HandleGroup {
    private final class Hold extends LoopHandle<Holds> implements Request, Bag.Member {
        private final String description;
        private final Predicate<Action> delivery;
        private int slot;

        Hold(String description, Predicate<Action> delivery) {
            super(Holds.this);
            this.description = description;
            this.delivery = delivery;
        }

        @Override
        public boolean complete(Action action) {
            return delivery.test(() -> {
                cancel();
                action.run();
            });
        }

        @Override
        public void cancel() {
            checkOwner();
            if (setActive(false)) {
                holds.remove(this);
            }
        }

        @Override
        public int slot() {
            return slot;
        }

        @Override
        public void slot(int slot) {
            this.slot = slot;
        }
    }

    private final Bag<Hold> holds = new Bag<>();

    public Holds(Engine engine) {
        super(engine);
    }

    /** The delivery takes a completion to the loop from any thread, as {@link Engine#post} does */
    public Request add(String description, Predicate<Action> delivery) {
        Hold hold = new Hold(description, delivery);
        holds.add(hold);
        hold.setActive(true);
        return hold;
    }

    /** How many there are of each description. From another thread it is approximate. */
    public Map<String, Integer> census(boolean onlyRefed) {
        Map<String, Integer> counts = new TreeMap<>();
        for (Hold hold : holds.snapshot()) {
            if (hold.isRefed() || !onlyRefed) {
                counts.merge(hold.description, 1, Integer::sum);
            }
        }
        return counts;
    }
}
