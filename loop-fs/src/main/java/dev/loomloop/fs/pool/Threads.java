package dev.loomloop.fs.pool;

/** Makes this module's threads, unstarted. They serve every loop, so they inherit nothing from their creator. */
public final class Threads {
    private Threads() {}

    public static Thread platform(String role, Runnable code) {
        return create(Thread.ofPlatform().daemon(), role, code);
    }

    static Thread virtual(String role, Runnable code) {
        return create(Thread.ofVirtual(), role, code);
    }

    private static Thread create(Thread.Builder builder, String role, Runnable code) {
        Thread thread = builder.name("loomloop-fs-".concat(role))
                .inheritInheritableThreadLocals(false)
                .unstarted(code);
        thread.setContextClassLoader(Threads.class.getClassLoader());
        return thread;
    }
}
