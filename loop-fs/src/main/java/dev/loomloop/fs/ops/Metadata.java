package dev.loomloop.fs.ops;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.loomloop.fs.FileType;
import dev.loomloop.fs.FsException;
import dev.loomloop.fs.StatFs;
import dev.loomloop.fs.Stats;
import dev.loomloop.fs.error.Code;
import dev.loomloop.fs.error.Syscall;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what a file system knows about a file, and sets its times. */
public final class Metadata {
    /** Not {@code unix:*}, which also looks up the names of the owner and the group. */
    private static final String STAT_FIELDS =
            "unix:dev,ino,mode,nlink,uid,gid,rdev,size,lastAccessTime,lastModifiedTime,ctime,creationTime";

    private Metadata() {}

    public static Stats stat(Path path, LinkOption... links) {
        return new Syscall(links.length == 0 ? "stat" : "lstat", path).call(() -> readStats(path, links));
    }

    /** Null for ENOENT. */
    public static @Nullable Stats statIfExists(Path path, LinkOption... links) {
        try {
            return stat(path, links);
        } catch (FsException error) {
            if (Syscall.hasCode(error, Code.ENOENT)) {
                return null;
            }
            throw error;
        }
    }

    /** The stats of a file that has just been opened, or blank ones if its name has already gone. */
    public static Stats identity(Path path) {
        Stats stats = statIfExists(path);
        Instant never = Instant.EPOCH;
        return stats != null ? stats : new Stats(0, 0, 0100000, 0, 0, 0, 0, 0, never, never, never, never);
    }

    static Stats readStats(Path path, LinkOption... links) throws IOException {
        if (!isUnix(path)) {
            return ofBasic(Files.readAttributes(path, BasicFileAttributes.class, links));
        }
        Map<String, Object> fields = Files.readAttributes(path, STAT_FIELDS, links);
        return new Stats(
                number(fields, "dev"),
                number(fields, "ino"),
                (int) number(fields, "mode"),
                (int) number(fields, "nlink"),
                (int) number(fields, "uid"),
                (int) number(fields, "gid"),
                number(fields, "rdev"),
                number(fields, "size"),
                time(fields, "lastAccessTime"),
                time(fields, "lastModifiedTime"),
                time(fields, "ctime"),
                time(fields, "creationTime"));
    }

    private static long number(Map<String, Object> fields, String name) {
        return ((Number) requireNonNull(fields.get(name))).longValue();
    }

    private static Instant time(Map<String, Object> fields, String name) {
        return ((FileTime) requireNonNull(fields.get(name))).toInstant();
    }

    private static Stats ofBasic(BasicFileAttributes basic) {
        Instant read = basic.lastAccessTime().toInstant();
        Instant changed = basic.lastModifiedTime().toInstant();
        Instant born = basic.creationTime().toInstant();
        return new Stats(0, 0, typeBits(basic), 1, 0, 0, 0, basic.size(), read, changed, changed, born);
    }

    private static int typeBits(BasicFileAttributes basic) {
        if (basic.isRegularFile()) {
            return 0100000;
        }
        if (basic.isDirectory()) {
            return 0040000;
        }
        return basic.isSymbolicLink() ? 0120000 : 0;
    }

    /** Cheaper than a whole {@link Stats}. */
    static FileType readType(Path path, LinkOption... links) throws IOException {
        return typeOf(Files.readAttributes(path, BasicFileAttributes.class, links), path, links);
    }

    static FileType typeOf(BasicFileAttributes basic, Path path, LinkOption... links) throws IOException {
        return basic.isOther() ? readStats(path, links).type() : FileType.ofMode(typeBits(basic));
    }

    static boolean isUnix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("unix");
    }

    public static void access(Path path, AccessMode... modes) {
        new Syscall("access", path).run(() -> path.getFileSystem().provider().checkAccess(path, modes));
    }

    public static StatFs statfs(Path path) {
        return new Syscall("statfs", path).call(() -> {
            FileStore store = Files.getFileStore(path.toRealPath());
            long block = store.getBlockSize();
            return new StatFs(
                    store.type(),
                    block,
                    store.getTotalSpace() / block,
                    store.getUnallocatedSpace() / block,
                    store.getUsableSpace() / block);
        });
    }

    public static void utimes(Path path, Instant atime, Instant mtime, LinkOption... links) {
        Syscall utime = new Syscall(links.length == 0 ? "utime" : "lutime", path);
        utime.run(() -> {
            // The JDK opens the file to read, which on a FIFO would wait for a writer.
            try (FileChannel _ = readType(path, links) == FileType.FIFO ? FileChannel.open(path, READ, WRITE) : null) {
                Files.getFileAttributeView(path, BasicFileAttributeView.class, links)
                        .setTimes(FileTime.from(mtime), FileTime.from(atime), null);
            }
        });
    }
}
