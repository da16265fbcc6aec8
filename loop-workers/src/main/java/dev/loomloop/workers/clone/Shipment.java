package dev.loomloop.workers.clone;

import dev.loomloop.workers.DataCloneException;
import dev.loomloop.workers.Transferable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cloned message whose transfers can still be taken back. Owned by the sender, who commits or rolls back. */
public final class Shipment {
    private final List<Transferable.Move> moves;
    private final @Nullable Object message;

    private Shipment(List<Transferable.Move> moves, @Nullable Object message) {
        this.moves = moves;
        this.message = message;
    }

    /** If it throws, nothing is detached. */
    public static Shipment pack(@Nullable Object value, Transferable[] transfer) {
        if (transfer.length == 0) {
            return new Shipment(List.of(), Cloner.copy(value));
        }
        List<Transferable.Move> moves = new ArrayList<>(transfer.length);
        IdentityHashMap<Object, Object> successors = new IdentityHashMap<>(8);
        try {
            for (Transferable listed : transfer) {
                Transferable.Move move = begin(listed, moves.size(), successors.containsKey(listed));
                moves.add(move);
                successors.put(listed, move.successor());
            }
            return new Shipment(moves, Cloner.copy(value, successors));
        } catch (RuntimeException | Error error) {
            new Shipment(moves, null).rollBack();
            throw error;
        }
    }

    private static Transferable.Move begin(@Nullable Transferable listed, int index, boolean repeated) {
        if (listed == null || repeated) {
            throw refusal(index, repeated ? "it is listed twice." : "it is null.");
        }
        try {
            return listed.beginTransfer();
        } catch (IllegalStateException unmovable) {
            throw refusal(index, String.valueOf(unmovable.getMessage()));
        }
    }

    /** The error for an entry of a transfer list. */
    public static DataCloneException refusal(int index, String problem) {
        return new DataCloneException("transfer[" + index + "]", problem, null);
    }

    public @Nullable Object message() {
        return message;
    }

    public List<Transferable.Move> moves() {
        return moves;
    }

    public void commit() {
        for (Transferable.Move move : moves) {
            move.commit().run();
        }
    }

    public void rollBack() {
        for (Transferable.Move move : moves) {
            move.rollBack().run();
        }
    }
}
