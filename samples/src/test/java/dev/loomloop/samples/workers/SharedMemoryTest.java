package dev.loomloop.samples.workers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.EventLoop;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedMemoryTest {
    @Test
    void fourWorkersDrawWhatOneDoes() {
        List<String> picture = EventLoop.run(() -> SharedMemory.draw(4));
        assertThat(picture).isEqualTo(EventLoop.run(() -> SharedMemory.draw(1))).isEqualTo(picture.reversed());
        assertThat(String.join("", picture)).contains("########").doesNotContain("\0");
    }
}
