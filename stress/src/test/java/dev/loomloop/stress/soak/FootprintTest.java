package dev.loomloop.stress.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.Reference;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A measure that had gone blind, as after a change in the JDK's thread dumps, would let every soak run pass. */
class FootprintTest {
    private static final int LEAKS = 100;
    private static final int KIB_EACH = 100;

    @Test
    void seesLeakedHeapVirtualThreadsAndDescriptors() throws Exception {
        List<byte[]> arrays = new ArrayList<>();
        List<FileChannel> files = new ArrayList<>();
        var release = new CompletableFuture<Void>();
        Footprint base = Footprint.measure();
        for (int i = 0; i < LEAKS; i++) {
            arrays.add(new byte[KIB_EACH * 1024]);
            files.add(FileChannel.open(Path.of("pom.xml")));
            Thread.startVirtualThread(release::join);
        }

        Footprint leaking;
        try {
            leaking = Footprint.measure();
        } finally {
            Reference.reachabilityFence(arrays);
            release.complete(null);
            for (FileChannel file : files) {
                file.close();
            }
        }

        // Half, because what other tests have left may go meanwhile.
        assertThat(leaking.heapKib() - base.heapKib()).isGreaterThan(LEAKS * KIB_EACH / 2);
        assertThat(leaking.threads() - base.threads()).isGreaterThan(LEAKS / 2);
        assertThat(leaking.descriptors() - base.descriptors()).isGreaterThan(LEAKS / 2);
    }
}
