package dev.loomloop.core.log;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.slf4j.helpers.NOPMDCAdapter;

/** The calling thread's SLF4J MDC, where null stands for an empty one. Free when the logging back end has no MDC. */
public final class Mdc {
    private static final boolean PRESENT = Log.HAS_PROVIDER && !(MDC.getMDCAdapter() instanceof NOPMDCAdapter);

    private Mdc() {}

    public static @Nullable Map<String, String> copy() {
        if (!PRESENT) {
            return null;
        }
        Map<String, String> entries = MDC.getCopyOfContextMap();
        return entries == null || entries.isEmpty() ? null : entries;
    }

    public static void set(@Nullable Map<String, String> entries) {
        if (entries != null) {
            MDC.setContextMap(entries);
        } else if (PRESENT && MDC.getCopyOfContextMap() != null) {
            // Looking is far cheaper than clearing.
            MDC.clear();
        }
    }
}
