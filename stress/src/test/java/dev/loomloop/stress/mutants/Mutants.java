package dev.loomloop.stress.mutants;

import dev.loomloop.core.EventLoop;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs each mutant's test in a JVM like this one, with the changed class in front of the class path. */
public final class Mutants {
    /** Most are caught within a second. A window of one instruction opens only when the thread is interrupted in it. */
    private static final long RACE_MILLIS = Long.getLong("race.millis", 60_000);

    private static final long LIMIT_MILLIS = RACE_MILLIS + 30_000;
    private static final String MODE = EventLoop.isCarried() ? "carried" : "portable";

    private Mutants() {}

    /** The arguments are names of mutants, or their beginnings; all by default. */
    public static void main(String[] names) throws Exception {
        for (String name : names) {
            if (Mutant.all().stream().noneMatch(mutant -> mutant.toString().startsWith(name))) {
                throw new IllegalArgumentException("No mutant's name starts with " + name + ": " + Mutant.all());
            }
        }
        boolean allCaught = true;
        for (Mutant mutant : Mutant.all()) {
            boolean chosen = names.length == 0 || Arrays.stream(names).anyMatch(mutant.toString()::startsWith);
            if (chosen && mutant.appliesIn(MODE)) {
                allCaught &= isCaught(mutant);
            }
        }
        System.out.println((allCaught ? "PASSED, " : "FAILED, ") + MODE);
        System.exit(allCaught ? 0 : 1);
    }

    private static boolean isCaught(Mutant mutant) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(Path.of("target", "mutants", MODE, mutant.toString()));
        for (Path old : Source.filesIn(folder, Integer.MAX_VALUE).reversed()) {
            Files.delete(old);
        }
        try {
            mutant.compileInto(folder);
        } catch (IllegalArgumentException | IllegalStateException outdated) {
            return report("OUTDATED", mutant, outdated.getMessage(), false);
        }
        Path failure = folder.resolve("failure.txt");
        Path log = folder.resolve("output.txt");
        long start = System.nanoTime();
        Process trial = new ProcessBuilder(command(mutant.test(), folder, failure))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        boolean ended = trial.waitFor(LIMIT_MILLIS, TimeUnit.MILLISECONDS);
        trial.destroyForcibly();
        String time = "%.1f s".formatted((System.nanoTime() - start) / 1e9);
        if (!Files.exists(failure)) {
            boolean passed = ended && trial.exitValue() == 0;
            return report(passed ? "SURVIVED" : "NO VERDICT", mutant, time + "; see stress/" + log, false);
        }
        String reason = Files.readString(failure).replaceAll("\\s+", " ");
        boolean right = mutant.failure().matcher(reason).find();
        return report(right ? "caught" : "WRONG REASON", mutant, "%s; %.130s".formatted(time, reason), right);
    }

    private static List<String> command(Source test, Path classes, Path failure) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        String classPath = String.join(
                File.pathSeparator,
                classes.toString(),
                System.getProperty("java.class.path"),
                test.module().resolve("target/test-classes").toString());
        command.addAll(List.of("-cp", classPath));
        String testClass = test.className();
        if (testClass.startsWith("dev.loomloop.stress.races.")) {
            // Many mutants end in a hang, and nothing else runs that could stall a sound round for as long.
            command.addAll(List.of(
                    "-Drace=" + testClass.substring(testClass.lastIndexOf('.') + 1),
                    "-Drace.millis=" + RACE_MILLIS,
                    "-Drace.patience=1"));
            testClass = Source.named("RacesTest").className();
        }
        command.addAll(List.of(Trial.class.getName(), testClass, failure.toString()));
        return command;
    }

    private static boolean report(String verdict, Mutant mutant, String detail, boolean caught) {
        System.out.printf("%-12s %-36s %s%n", verdict, mutant, detail);
        return caught;
    }
}
