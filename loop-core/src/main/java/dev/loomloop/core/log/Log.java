package dev.loomloop.core.log;

import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.slf4j.spi.SLF4JServiceProvider;

/** SLF4J if it has a provider, and else standard error: SLF4J alone would discard the errors. */
public final class Log {
    private static final String NAME = "dev.loomloop";

    static final boolean HAS_PROVIDER = System.getProperty(LoggerFactory.PROVIDER_PROPERTY_KEY) != null
            || ServiceLoader.load(SLF4JServiceProvider.class, LoggerFactory.class.getClassLoader()).stream()
                    .findAny()
                    .isPresent();

    private Log() {}

    public static void info(String message) {
        log(Level.INFO, message, null);
    }

    public static void warn(String message, @Nullable Throwable error) {
        log(Level.WARN, message, error);
    }

    public static void error(String message, Throwable error) {
        log(Level.ERROR, message, error);
    }

    private static void log(Level level, String message, @Nullable Throwable error) {
        if (HAS_PROVIDER) {
            // As an argument, so that braces in the message stay text.
            LoggerFactory.getLogger(NAME).atLevel(level).setCause(error).log("{}", message);
            return;
        }
        System.err.println(level + " " + NAME + " - " + message);
        if (error != null) {
            error.printStackTrace();
        }
    }
}
