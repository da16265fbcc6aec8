package dev.loomloop.core.support;

import java.util.List;

/** The mode in which the build is running the tests. */
public final class TestMode {
    private static final String PROPERTY = "loomloop.test.mode";

    private TestMode() {}

    /** Whether this run should be carried. Outside Maven, that follows from the JVM's flags. */
    public static boolean isCarried() {
        String mode = System.getProperty(PROPERTY);
        return mode == null
                ? Thread.class.getModule().isOpen("java.lang", TestMode.class.getModule())
                : mode.equals("carried");
    }

    /** The flags that put another JVM in this mode. */
    public static List<String> jvmFlags() {
        return isCarried()
                ? List.of("-D" + PROPERTY + "=carried", "--add-opens=java.base/java.lang=ALL-UNNAMED")
                : List.of("-D" + PROPERTY + "=portable");
    }
}
