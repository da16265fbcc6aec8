package dev.loomloop.fs.ops;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.loomloop.fs.FileType;
import dev.loomloop.fs.error.Code;
import dev.loomloop.fs.error.Syscall;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;

/** Makes, follows, moves and removes the names of files. */
public final class Names {
    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

    /** Loaded on first use, since that is slow. */
    private static final class Randomness {
        static final SecureRandom SOURCE = new SecureRandom();
    }

    private Names() {}

    public static void link(Path existing, Path path) {
        new Syscall("link", existing, path).run(() -> Files.createLink(path, existing));
    }

    public static void symlink(Path target, Path path) {
        new Syscall("symlink", target, path).run(() -> Files.createSymbolicLink(path, target));
    }

    public static Path readlink(Path path) {
        return new Syscall("readlink", path).call(() -> Files.readSymbolicLink(path));
    }

    public static Path realpath(Path path) {
        return new Syscall("realpath", path).call(() -> path.toRealPath());
    }

    /** Only an atomic move is a plain rename: any other may copy, or delete the destination first. */
    public static void rename(Path from, Path to) {
        new Syscall("rename", from, to).run(() -> Files.move(from, to, ATOMIC_MOVE));
    }

    public static void unlink(Path path) {
        delete(new Syscall("unlink", path), path, false);
    }

    public static void rmdir(Path path) {
        delete(new Syscall("rmdir", path), path, true);
    }

    /** The JDK has one call for both kinds. */
    private static void delete(Syscall call, Path path, boolean directory) {
        call.run(() -> {
            if ((Metadata.readType(path, NOFOLLOW_LINKS) == FileType.DIRECTORY) != directory) {
                throw call.failure(directory ? Code.ENOTDIR : Code.EISDIR);
            }
            Files.delete(path);
        });
    }

    static String randomSuffix(int length) {
        StringBuilder suffix = new StringBuilder(length);
        for (int i = 0; i < length; i++) {
            suffix.append(ALPHABET.charAt(Randomness.SOURCE.nextInt(ALPHABET.length())));
        }
        return suffix.toString();
    }
}
