package dev.loomloop.workers.clone;

import dev.loomloop.workers.DataCloneException;
import dev.loomloop.workers.Transferable;
import dev.loomloop.workers.port.Endpoint;
import dev.loomloop.workers.port.PortMove;
import java.util.ArrayList;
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
    public static Shipment pack(@Nullable Object value, List<Transferable> transfer) {
        if (transfer.isEmpty()) {
            return new Shipment(List.of(), Cloner.copy(value));
        }
        List<Transferable.Move> moves = new ArrayList<>(transfer.size());
        Copies successors = new Copies();
        try {
            for (Transferable listed : transfer) {
                moves.add(begin(listed, moves.size(), successors));
            }
            return new Shipment(moves, Cloner.copy(value, successors));
        } catch (RuntimeException | Error error) {
            new Shipment(moves, null).rollBack();
            throw error;
        }
    }

    private static Transferable.Move begin(@Nullable Transferable listed, int index, Copies successors) {
        if (listed == null) {
            throw refusal(index, "it is null.");
        }
        int entry = successors.entryFor(listed);
        if (successors.get(entry) != null) {
            throw refusal(index, "it is listed twice.");
        }
        try {
            Transferable.Move move = listed.beginTransfer();
            successors.set(entry, move.successor());
            return move;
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

    /** The ports that it carries: see {@link PortMove}. */
    public List<Endpoint> ports() {
        if (moves.isEmpty()) {
            return List.of();
        }
        List<Endpoint> ports = new ArrayList<>(0);
        for (Transferable.Move move : moves) {
            if (move instanceof PortMove port) {
                ports.add(port.endpoint);
            }
        }
        return List.copyOf(ports);
    }

    public void commit() {
        for (Transferable.Move move : moves) {
            move.commit();
        }
    }

    public void rollBack() {
        for (Transferable.Move move : moves) {
            move.rollBack();
        }
    }
}
