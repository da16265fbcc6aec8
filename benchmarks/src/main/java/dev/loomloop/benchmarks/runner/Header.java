package dev.loomloop.benchmarks.runner;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says where and how the figures were taken. */
final class Header {
    private static final Pattern LIBRARY_JAR =
            Pattern.compile("(vertx-core|activej-eventloop|reactor-core|jmh-core)-(\\d[\\w.-]*)\\.jar");

    private Header() {}

    static String markdown(Options options, List<String> scriptVersions) throws InterruptedException {
        var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        List<String> versions = new ArrayList<>(List.of("JDK " + Runtime.version()));
        versions.addAll(scriptVersions);
        Matcher jar = LIBRARY_JAR.matcher(System.getProperty("java.class.path"));
        while (jar.find()) {
            versions.add(jar.group(1) + " " + jar.group(2));
        }
        List<String> settings = new ArrayList<>();
        settings.add("median of " + options.effort.rounds + " rounds");
        if (options.effort == Effort.QUICK) {
            settings.add("short warm-up");
        }
        if (options.pollute) {
            settings.add("polluted call sites");
        }
        settings.addAll(options.jvmArguments);
        return """
        - Machine: %d cores, %s, %d GiB, %s %s
        - Versions: %s
        - Method: %s. Less is better; a speed of 2x is half the peer's figure; \
        ≈ marks rounds that disagree by over 20%%.
        """.formatted(
                        system.getAvailableProcessors(),
                        processor(),
                        Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
                        system.getName(),
                        system.getArch(),
                        String.join(", ", versions),
                        String.join(", ", settings));
    }

    private static String processor() throws InterruptedException {
        String linuxOrMac = "{ LC_ALL=C lscpu || sysctl machdep.cpu.brand_string; }"
                + " | grep -E '^Model name|brand_string' | cut -d: -f2";
        try {
            return Subprocess.lastLine(List.of("sh", "-c", linuxOrMac)).strip();
        } catch (IOException noShell) {
            return "unknown processor";
        }
    }
}
