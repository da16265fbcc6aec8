package dev.loomloop.benchmarks.harness;

/** The usual column names. A suite may give a JVM peer any other name. */
public final class Peers {
    /** Loomloop itself, which is measured once in each mode. */
    public static final String LOOMLOOP = "Loomloop";

    public static final String NODE = "Node";
    public static final String BUN = "Bun";
    public static final String VERTX = "Vert.x";
    public static final String ACTIVEJ = "ActiveJ";
    public static final String PLAIN_JAVA = "plain Java";

    /** Not a rival: only the steps that no implementation can avoid, on the bare JDK. */
    public static final String FLOOR = "Floor";

    /** A floor that, like the carried mode, may use {@code java.lang}'s internals. */
    public static final String CARRIED_FLOOR = "Carried floor";

    private Peers() {}
}
