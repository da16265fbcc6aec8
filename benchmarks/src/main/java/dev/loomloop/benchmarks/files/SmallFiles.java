package dev.loomloop.benchmarks.files;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.benchmarks.files.Fixtures.SMALL;
import static dev.loomloop.benchmarks.harness.Peers.BUN;
import static dev.loomloop.benchmarks.harness.Peers.FLOOR;
import static dev.loomloop.benchmarks.harness.Peers.NODE;
import static dev.loomloop.benchmarks.harness.Peers.PLAIN_JAVA;
import static dev.loomloop.benchmarks.harness.Peers.VERTX;
import static dev.loomloop.benchmarks.harness.Target.faster;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.loomloop.api.Fn;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Subject;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.CallbackBatch;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import dev.loomloop.benchmarks.runtimes.OnVertx;
import dev.loomloop.benchmarks.runtimes.Window;
import dev.loomloop.fs.Fs;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.ThreadingModel;
import io.vertx.core.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;

/** Operations on one small, cached file, where the trip to the pool is most of the cost. */
final class SmallFiles {
    private static final int IN_FLIGHT = 64;
    private static final byte[] RECORD = new byte[100];

    private SmallFiles() {}

    static List<Workload> workloads() {
        Fn<Path, Boolean> read = file -> await(Fs.readFile(file)).length == SMALL;
        BiFunction<FileSystem, String, Future<Boolean>> vertxRead =
                (fs, file) -> fs.readFile(file).map(content -> content.length() == SMALL);
        return List.of(
                new Workload("read-serial", "await `readFile` of 4 KiB, cached", 1_000)
                        .loomloop(OnLoomloop.prepared(repeat(read)))
                        .peer(VERTX, onVertx(1, vertxRead))
                        .peer(PLAIN_JAVA, repeat(file -> Files.readAllBytes(file).length == SMALL))
                        .targets(faster(2, NODE, BUN, VERTX)),
                new Workload("read-concurrent", "the same from 64 bodies at once", 50 * IN_FLIGHT)
                        .loomloop(OnLoomloop.prepared(resources ->
                                OnLoomloop.concurrently(IN_FLIGHT, repeat(read).open(resources))))
                        .peer(VERTX, onVertx(IN_FLIGHT, vertxRead))
                        .peer(FLOOR, resources -> {
                            Path file = Fixtures.smallFile(resources);
                            return reads -> HandOver.smallReads(file, reads, IN_FLIGHT);
                        })
                        .carried(faster(1, NODE, BUN, VERTX))
                        .portable(faster(1, NODE, VERTX)),
                new Workload("stat", "await `stat`", 1_000)
                        .loomloop(OnLoomloop.prepared(
                                repeat(file -> await(Fs.stat(file)).size() == SMALL)))
                        .peer(VERTX, onVertx(1, (fs, file) -> fs.props(file).map(props -> props.size() == SMALL)))
                        .targets(faster(2, NODE)),
                new Workload("append-small", "await `appendFile` of 100 bytes", 1_000)
                        .loomloop(OnLoomloop.prepared(repeat(file -> await(Fs.appendFile(file, RECORD)) == null)))
                        .peer(
                                PLAIN_JAVA,
                                repeat(file -> Files.write(file, RECORD, APPEND).equals(file)))
                        .targets(faster(2, NODE)),
                new Workload("write-small", "await `writeFile` of 100 bytes over a file of that size", 200)
                        .loomloop(OnLoomloop.prepared(repeat(file -> await(Fs.writeFile(file, RECORD)) == null)))
                        .peer(
                                PLAIN_JAVA,
                                repeat(file -> Files.write(file, RECORD).equals(file)))
                        .targets(faster(2, NODE)));
    }

    private static Subject repeat(Fn<Path, Boolean> operation) {
        return resources -> {
            Path file = Fixtures.smallFile(resources);
            return (Batch) operations -> {
                int completed = 0;
                for (int i = 0; i < operations; i++) {
                    completed += operation.apply(file) ? 1 : 0;
                }
                return completed;
            };
        };
    }

    private static Subject onVertx(int inFlight, BiFunction<FileSystem, String, Future<Boolean>> operation) {
        return resources -> {
            String file = Fixtures.smallFile(resources).toString();
            Context context = OnVertx.start(resources, ThreadingModel.EVENT_LOOP);
            FileSystem fs = context.owner().fileSystem();
            CallbackBatch<Context> batch = (_, operations, done) -> new Window(
                            operations,
                            result -> operation
                                    .apply(fs, file)
                                    .onComplete(right -> result.accept(right ? 1 : 0), done::completeExceptionally),
                            done::complete)
                    .open(inFlight);
            return batch.on(context, task -> context.runOnContext(_ -> task.run()));
        };
    }
}
