package dev.loomloop.fs.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A real de_DE locale, compiled into the build folder. It needs Debian's locales and libc-l10n packages. */
public final class German {
    private static final String NAME = "de_DE.UTF-8";

    private German() {}

    /** Skips the test where the locale cannot be had. */
    public static synchronized Map<String, String> environment() throws Exception {
        assumeTrue(
                Files.exists(Path.of("/usr/share/i18n/locales/de_DE"))
                        && Files.exists(Path.of("/usr/share/locale/de/LC_MESSAGES/libc.mo")),
                "needs the C library's German locale and messages");
        Path locales = Files.createDirectories(Path.of("target", "locales")).toAbsolutePath();
        if (!Files.exists(locales.resolve(NAME).resolve("LC_IDENTIFICATION"))) {
            Fixtures.exec(
                    "localedef",
                    "-i",
                    "de_DE",
                    "-f",
                    "UTF-8",
                    locales.resolve(NAME).toString());
        }
        return Map.of("LOCPATH", locales.toString(), "LC_ALL", NAME, "LANGUAGE", "de");
    }
}
