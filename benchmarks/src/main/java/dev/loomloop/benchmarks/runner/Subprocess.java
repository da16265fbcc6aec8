package dev.loomloop.benchmarks.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Runs a command to its end, and shows its error output only if it fails. */
final class Subprocess {
    private static final Duration HUNG_AFTER = Duration.ofSeconds(90);

    private Subprocess() {}

    /** Returns the numbers on the last line of the output, or none if that is empty. */
    static double[] numbers(List<String> command) throws IOException, InterruptedException {
        String line = lastLine(command);
        return line.isEmpty()
                ? new double[0]
                : Stream.of(line.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }

    static String lastLine(List<String> command) throws IOException, InterruptedException {
        Path output = Files.createTempFile("loomloop-benchmark", ".out");
        Path errors = Files.createTempFile("loomloop-benchmark", ".err");
        try {
            Process process = new ProcessBuilder(command)
                    .redirectOutput(output.toFile())
                    .redirectError(errors.toFile())
                    .start();
            if (!process.waitFor(HUNG_AFTER)) {
                process.destroyForcibly();
                throw new IOException("No result after " + HUNG_AFTER.toSeconds() + " s");
            }
            if (process.exitValue() != 0) {
                throw new IOException("Exit code " + process.exitValue() + "\n" + Files.readString(errors));
            }
            List<String> lines = Files.readAllLines(output);
            return lines.isEmpty() ? "" : lines.getLast();
        } finally {
            Files.delete(output);
            Files.delete(errors);
        }
    }
}
