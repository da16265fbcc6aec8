package dev.loomloop.samples;

import dev.loomloop.samples.crypto.CryptoAndProcess;
import dev.loomloop.samples.demo.Demo;
import dev.loomloop.samples.http.HttpSample;
import dev.loomloop.samples.migration.Migration;
import dev.loomloop.samples.order.WhyThisOrder;
import dev.loomloop.samples.race.Race;
import dev.loomloop.samples.workers.Cpu;
import dev.loomloop.samples.workers.Duplicates;
import dev.loomloop.samples.workers.SharedMemory;
import java.util.Arrays;
import java.util.List;

/** Runs the sample named by the first argument, passing it the others. */
public final class Launcher {
    private static final List<Sample> SAMPLES = List.of(
            new Sample("demo", Demo::main, "Node's order, phase by phase; then hashes every file in a folder"),
            new Sample("order", WhyThisOrder::main, "why each line prints when it does"),
            new Sample("crypto", CryptoAndProcess::main, "PBKDF2 through compute, and a child process read as lines"),
            new Sample("migration", Migration::main, "one job with callbacks, with promises and with await"),
            new Sample("http", HttpSample::main, "a Reactor Netty server whose handlers await"),
            new Sample("cpu", Cpu::main, "one heavy count done six ways, and how late each makes a timer"),
            new Sample("shared-memory", SharedMemory::main, "workers fill a SharedArrayBuffer, coordinated by Atomics"),
            new Sample("duplicates", Duplicates::main, "finds the duplicate files in a folder, hashing on workers"),
            new Sample("race", Race::main, "seeded exploration finds a check-then-act race across an await"));

    private interface Main {
        void run(String[] args) throws Exception;
    }

    private record Sample(String name, Main main, String summary) {}

    private Launcher() {}

    public static void main(String[] args) throws Exception {
        String name = args.length == 0 ? "" : args[0];
        for (Sample sample : SAMPLES) {
            if (sample.name().equals(name)) {
                sample.main().run(Arrays.copyOfRange(args, 1, args.length));
                return;
            }
        }
        System.err.println("There is no sample called \"" + name + "\". The samples are:");
        SAMPLES.forEach(sample -> System.err.printf("  %-14s %s%n", sample.name(), sample.summary()));
        System.err.println("Run one with: mvn -q -Pdemo package -Dsample=NAME [-Dargs='...']");
        System.exit(2);
    }
}
