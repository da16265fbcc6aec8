package dev.loomloop.samples.crypto;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.compute;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loomloop.api.Promise;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.stream.OverflowPolicy;
import dev.loomloop.core.EventLoop;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Derives a key on the compute pool while it reads a child's output. The arguments, if any, are the command to run. */
public final class CryptoAndProcess {
    private static final int ITERATIONS = 80_000;
    private static final int KEY_BITS = 256;
    private static final int LINES_AHEAD = 64;

    private CryptoAndProcess() {}

    public static void main(String[] args) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = args.length > 0 ? List.of(args) : List.of(java, "--version");
        EventLoop.run(() -> {
            // RFC 7914's test vector. A real password needs a random salt and more iterations.
            Promise<String> key = compute(() -> pbkdf2("Password", "NaCl"));
            System.out.println("exit code " + printOutput(command));
            System.out.println("PBKDF2 " + await(key));
        });
    }

    private static String pbkdf2(String password, String salt) throws GeneralSecurityException {
        var spec = new PBEKeySpec(password.toCharArray(), salt.getBytes(UTF_8), ITERATIONS, KEY_BITS);
        byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(spec)
                .getEncoded();
        return HexFormat.of().formatHex(key);
    }

    private static int printOutput(List<String> command) throws IOException {
        Process child = blocking(
                () -> new ProcessBuilder(command).redirectErrorStream(true).start());
        try (AsyncStream<String> lines = lines(child)) {
            child.getOutputStream().close();
            for (String line : lines) {
                System.out.println("child: " + line);
            }
            return await(child.onExit()).exitValue();
        } finally {
            // After an abort this also ends the reading thread, which no interrupt would get out of a pipe.
            child.destroy();
        }
    }

    /** A full buffer blocks the reading thread, and so in the end the child. */
    private static AsyncStream<String> lines(Process child) {
        return AsyncStream.fromListener(LINES_AHEAD, OverflowPolicy.BLOCK, sink -> {
            Thread.ofPlatform().daemon().start(() -> {
                try (BufferedReader output = child.inputReader()) {
                    output.lines().forEach(sink::push);
                    sink.end();
                } catch (IOException | UncheckedIOException e) {
                    sink.fail(e);
                }
            });
            return () -> {};
        });
    }
}
