package dev.loomloop.workers.pool;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.workers.Transferable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code with} methods of {@link TaskRunner} have set.
 *
 * @param slot the one that must run the task, or {@link #ANY_SLOT}
 */
record TaskOptions(
        int slot, @Nullable Duration timeout, @Nullable AbortSignal signal, List<Transferable> transfer) {
    static final int ANY_SLOT = -1;
    static final TaskOptions NONE = new TaskOptions(ANY_SLOT, null, null, List.of());
}
