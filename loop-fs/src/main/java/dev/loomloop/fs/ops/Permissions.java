package dev.loomloop.fs.ops;

import dev.loomloop.fs.Stats;
import dev.loomloop.fs.error.Syscall;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Set;

/** Sets the mode and the owner of files. */
public final class Permissions {
    private Permissions() {}

    public static int checkMode(int mode) {
        if (mode < 0 || mode > 0177777) {
            throw new IllegalArgumentException("Not a file mode: " + mode + ". Write it in octal, such as 0644.");
        }
        return mode & 07777;
    }

    /** The permissions for a new file, to which the umask still applies. */
    public static FileAttribute<?>[] initialMode(Path path, int mode) {
        if (!Metadata.isUnix(path)) {
            return new FileAttribute<?>[0];
        }
        Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
        int bit = 0400;
        for (PosixFilePermission permission : PosixFilePermission.values()) {
            if ((mode & bit) != 0) {
                permissions.add(permission);
            }
            bit >>= 1;
        }
        return new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(permissions)};
    }

    public static void chmod(Path path, int mode) {
        new Syscall("chmod", path).run(() -> Files.setAttribute(path, "unix:mode", mode));
    }

    /** Gives a copy the mode of its source, where there are modes. */
    static void copyMode(Stats source, Path copy) {
        if (source.ino() != 0 && Metadata.isUnix(copy)) {
            chmod(copy, source.permissions());
        }
    }

    public static void chown(Path path, int uid, int gid, LinkOption... links) {
        new Syscall(links.length == 0 ? "chown" : "lchown", path).run(() -> {
            Files.setAttribute(path, "unix:uid", uid, links);
            Files.setAttribute(path, "unix:gid", gid, links);
        });
    }
}
