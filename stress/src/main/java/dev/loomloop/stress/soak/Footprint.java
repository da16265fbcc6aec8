package dev.loomloop.stress.soak;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * What the JVM holds at one moment.
 *
 * @param heapKib the heap in use after a full collection
 * @param threads platform and virtual ones, apart from the JDK's carriers, which come and go by themselves
 */
record Footprint(long heapKib, long threads, long descriptors) {
    /** Room for late class loading and pools that fill slowly. A leak of a few bytes per job outgrows it. */
    private static final long HEAP_SLACK_KIB = 2_048;

    /** Room for the JDK's own threads that start on demand, and for the files that they open. */
    private static final long COUNT_SLACK = 4;

    static Footprint measure() throws IOException {
        long threads = countThreads();
        System.gc();
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long heap = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
        return new Footprint(heap / 1024, threads, system.getOpenFileDescriptorCount());
    }

    private static long countThreads() throws IOException {
        Path folder = Files.createTempDirectory("threads");
        Path dump = folder.resolve("dump.txt");
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .dumpThreads(dump.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        try (Stream<String> lines = Files.lines(dump)) {
            return lines.filter(line -> line.startsWith("#") && !line.contains("\"ForkJoinPool-"))
                    .count();
        } finally {
            Files.delete(dump);
            Files.delete(folder);
        }
    }

    void checkFlatSince(Footprint base, Verdict verdict) {
        verdict.check(heapKib <= base.heapKib + HEAP_SLACK_KIB, "the heap grew from " + base + " to " + this);
        verdict.check(threads <= base.threads + COUNT_SLACK, "the threads grew from " + base + " to " + this);
        verdict.check(
                descriptors <= base.descriptors + COUNT_SLACK, "the descriptors grew from " + base + " to " + this);
    }

    @Override
    public String toString() {
        return heapKib + " KiB, " + threads + " threads, " + descriptors + " descriptors";
    }
}
