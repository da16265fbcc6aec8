package dev.loomloop.fs.pool;

/**
 * The size of the pool.
 *
 * @param concurrency how many runners work at once while none is stalled
 * @param quickConcurrency how many while tasks are so quick that they need cores, of which the loop needs one too
 * @param virtualThreads how many of them are virtual
 * @param maxThreads the bound on all runners, and so on the descriptors that whole-file operations hold
 * @param maxPending how many operations each loop may have in flight, which bounds the queue
 */
record PoolSettings(int concurrency, int quickConcurrency, int virtualThreads, int maxThreads, int maxPending) {
    static PoolSettings fromSystemProperties() {
        int cores = Runtime.getRuntime().availableProcessors();
        int carriers = Math.min(
                Integer.getInteger("jdk.virtualThreadScheduler.parallelism", cores),
                Integer.getInteger("jdk.virtualThreadScheduler.maxPoolSize", Integer.MAX_VALUE));
        int maxThreads = property("loomloop.fs.maxThreads", 64, 1);
        int concurrency = property("loomloop.fs.concurrency", Math.clamp(cores, 4, 8), 1);
        // File I/O holds its carrier and the JDK adds no spare, so at least one must stay free.
        int virtualThreads = property("loomloop.fs.virtualThreads", Math.min(concurrency, carriers / 2), 0);
        return new PoolSettings(
                concurrency,
                Math.clamp(cores - 1, 1, concurrency),
                Math.min(virtualThreads, carriers - 1),
                maxThreads,
                property("loomloop.fs.maxPending", 1 << 20, 1));
    }

    private static int property(String name, int fallback, int least) {
        String text = System.getProperty(name);
        if (text == null) {
            return fallback;
        }
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least) {
            throw new IllegalArgumentException(
                    "The property " + name + " must be a whole number from " + least + " up, not \"" + text + "\"");
        }
        return Integer.parseInt(text);
    }
}
