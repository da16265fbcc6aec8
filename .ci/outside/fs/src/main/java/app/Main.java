package app;

import static dev.loomloop.api.Async.await;

import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.Fs;
import dev.loomloop.fs.FsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

final class Main {
    void main() throws IOException {
        Path file = Files.createTempFile("outside", ".txt");
        EventLoop.run(() -> {
            await(Fs.writeString(file, "cafe"));
            String text = await(Fs.readString(file));
            await(Fs.unlink(file));
            IO.println(text + " " + await(Fs.readString(file).recover(FsException.class, FsException::code)));
        });
    }
}
